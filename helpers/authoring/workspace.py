"""Run a lesson's code, and keep each name's value and the code that defined it."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import chdir, redirect_stdout
from functools import partial
from io import StringIO
from tempfile import TemporaryDirectory
from traceback import extract_tb
from typing import Any

from authoring import durations
from authoring.source import Cell, Source
from ihkam.course.making import leader


class Workspace:
    """What a claim's expression can use: the lesson's names, `leader` and the durations."""

    def __init__(self, source: Source, language: str) -> None:
        self.values: dict[str, Any] = {
            "leader": _leader,
            "minutes": partial(_minutes, source, optional=False),
            "optional_minutes": partial(_minutes, source, optional=True),
        }
        self.definitions: dict[str, ast.AST] = {}
        with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
            for cell in source.cells("code", "facts"):
                tree = parsed(source, cell, language)
                self._run(source, tree)
                self.definitions.update(definitions(tree))

    def evaluate(self, expression: str) -> Any:
        return eval(expression, self.values)

    def held(self) -> Iterator[Any]:
        """The values of the names, and what the dicts among them hold."""
        for name, value in self.values.items():
            if name in self.definitions:
                yield value
                yield from value.values() if isinstance(value, Mapping) else ()

    def _run(self, source: Source, tree: ast.Module) -> None:
        try:
            exec(compile(tree, source.file, "exec"), self.values)
        except Exception as error:
            frames = [one for one in extract_tb(error.__traceback__) if one.filename == source.file]
            raise source.error(frames[-1].lineno or 1, f"the code raised {error!r}") from error


def parsed(source: Source, cell: Cell, language: str) -> ast.Module:
    try:
        return ast.parse(cell.code_in_place(language) + "\n\n")
    except SyntaxError as error:
        raise source.error(error.lineno or cell.line, f"this is not Python: {error.msg}") from error


def definitions(tree: ast.Module) -> Iterator[tuple[str, ast.stmt]]:
    """Each name that a cell assigns outside any loop, with the statement that does so."""
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            yield statement.name, statement
        elif isinstance(statement, ast.Assign):
            for target in statement.targets:
                yield from ((name, statement) for name in names_assigned(target))


def names_assigned(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg


def _minutes(source: Source, name: str | None = None, *, optional: bool) -> int:
    return durations.minutes(Source.named(name) if name else source, optional=optional)


def _leader(scores: Any) -> str:
    """The model ahead in `{name: score}`, or in a comparison's difference."""
    if not isinstance(scores, Mapping):
        first, second = scores.models
        scores = {first: float(scores), second: 0}
    return leader(scores)
