"""Work out what a claim's value is: which metric, which average or class, and which model."""

import ast
import math
from collections.abc import Iterator, Mapping
from typing import Any

import ihkam
from authoring.vocabulary import ACCURACY, AVERAGE, BASELINE, CLASS, METRIC, MODEL, Term, Vocabulary
from authoring.workspace import Workspace, names_assigned
from ihkam.score import Measure

# A value is one class's or an average's, so those two are settled together.
SCOPE = (AVERAGE, CLASS)
_SETTLED_TOGETHER = ((METRIC,), SCOPE, (MODEL,))


class Subjects:
    """A lesson's classes and models, and which of them each value concerns."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        held = list(workspace.held())
        comparisons = [one for one in held if hasattr(one, "matrices")]
        self.models = {str(name) for one in comparisons for name in one.matrices}
        self._results = [(BASELINE, one.baseline) for one in comparisons]
        for table in (*held, *(one.matrices for one in comparisons)):
            if isinstance(table, Mapping):
                self._results += [(Term(MODEL, key), table[key]) for key in self.models & {*table}]
        held += [result for _, result in self._results]
        held += [one.source for one in held if isinstance(one, ihkam.Score)]
        scorable = (ihkam.ConfusionMatrix, ihkam.Multilabel)
        labels = (label for one in held if isinstance(one, scorable) for label in one.labels)
        self._classes = {label for label in labels if isinstance(label, str)}
        self.vocabulary = Vocabulary(self._classes, self.models)

    def of(self, expression: str, value: Any) -> set[Term]:
        """The value speaks first, then its expression, then the code behind that, and so on."""
        known: set[Term] = set()
        for found in (set(self._of_value(value)), *self._layers(expression)):
            for kinds in _SETTLED_TOGETHER:
                if not any(name.kind in kinds for name in known):
                    known |= {name for name in found if name.kind in kinds}
        return known

    def _layers(self, expression: str) -> Iterator[set[Term]]:
        definitions = dict(self._workspace.definitions)
        parts = list(_parts(ast.parse(expression.strip(), mode="eval")))
        while parts:
            yield {name for part in parts for name in self._of_part(part)}
            used = {part.id for part in parts if isinstance(part, ast.Name)} & {*definitions}
            behind = (part for name in used for part in _parts(definitions.pop(name)))
            # The lesson's own calls are not made again: they could be slow, or write a file.
            parts = [part for part in behind if not isinstance(part, ast.Call)]

    def _of_part(self, part: ast.expr) -> Iterator[Term]:
        match part:
            case ast.Name(id=words) | ast.Attribute(attr=words) | ast.Constant(value=str(words)):
                yield from self._score_named(words)
        if isinstance(part, ast.Attribute) and "(" in ast.unparse(part):
            return
        try:
            value = self._workspace.evaluate(ast.unparse(part))
        except Exception:  # A part need not make sense alone, as inside a comprehension.
            return
        yield from self._of_value(value)

    def _score_named(self, words: str) -> list[Term]:
        return [name for name in self.vocabulary.names(words) if name.kind in (METRIC, AVERAGE)]

    def _of_value(self, value: Any) -> Iterator[Term]:
        if isinstance(value, ihkam.Score):
            yield from self.vocabulary.names(value.name)
            if value.average is None:
                yield Term(CLASS, str(value.classes[0]))
            elif _is_accuracy(value):
                yield ACCURACY
            value = value.source
        elif isinstance(value, Measure):
            yield from self._score_named(repr(value))
        if isinstance(value, str):
            yield from [Term(CLASS, value)] if value in self._classes else ()
            yield from [Term(MODEL, value)] if value in self.models else ()
        for model, result in self._results:
            if value is result or (isinstance(value, ihkam.ConfusionMatrix) and value == result):
                yield model


def _parts(tree: ast.AST) -> Iterator[ast.expr]:
    """The names, attributes, constants and calls in some code, apart from its own variables."""
    own = set(names_assigned(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Constant | ast.Call) or (
            isinstance(node, ast.Name) and node.id not in own
        ):
            yield node


def _is_accuracy(score: ihkam.Score) -> bool:
    matrix = score.source
    return isinstance(matrix, ihkam.ConfusionMatrix) and math.isclose(score, matrix.recall("micro"))
