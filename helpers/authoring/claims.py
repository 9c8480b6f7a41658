"""Check everything that a lesson's prose states against the lesson's own code."""

import re
from collections.abc import Iterator
from typing import Any

from authoring.durations import underived_durations
from authoring.feedback import exercise_faults
from authoring.loose_numbers import loose_numbers
from authoring.naming import Reading, misnamed
from authoring.notation import CLAIM, CODE, GIVEN, blanked, number_claimed
from authoring.source import Cell, Fault, Source
from authoring.subjects import Subjects
from authoring.twins import differences
from authoring.vocabulary import MODEL, Mention, Term, Vocabulary
from authoring.workspace import Workspace
from ihkam.wording import speaking


def false_statements(source: Source, language: str) -> list[str]:
    """Each statement that is wrong, misnamed, unchecked or missing from the other language."""
    with speaking(language):
        workspace = Workspace(source, language)
        subjects = Subjects(workspace)
        faults = list(differences(source, language))
        for cell in source.cells(*source.prose_shown(language)):
            faults += [*_false_claims(cell, workspace, subjects), *loose_numbers(cell)]
            faults += underived_durations(cell)
        faults += () if subjects.models else _unkept_comparisons(source)
        in_exercises = list(exercise_faults(source, language, subjects.models))
    return [source.located(fault) for fault in sorted(set(faults))] + in_exercises


def _false_claims(cell: Cell, workspace: Workspace, subjects: Subjects) -> Iterator[Fault]:
    reading = Reading(cell.text, subjects.vocabulary)
    checked: list[Mention] = []
    for claim in CLAIM.finditer(cell.text):
        text, expression, line = claim["text"], claim["expression"], cell.line_at(claim.start())
        if expression == GIVEN:
            if number_claimed(claim) is None:
                yield Fault(line, f"only a number can be given, and {text} is not one")
            continue
        try:
            value = workspace.evaluate(expression)
            agrees = _agrees(claim, value, subjects.vocabulary)
        except Exception as error:
            yield Fault(line, f"{expression} raised {error!r}")
            continue
        if not agrees:
            shown = value if isinstance(value, str | int) else float(value)
            yield Fault(line, f"the prose says {text}, but {expression} is {shown}")
        said, known = reading.names_for(claim), subjects.of(expression, value)
        if isinstance(value, str):
            said = [one for one in said if one.name.kind not in _kinds(value, subjects)]
        checked += [one for one in said if one.name in known]
        for name, instead in misnamed([one.name for one in said], known):
            actual = " or ".join(one.key for one in instead)
            yield Fault(line, f"the prose gives {text} as {name.key}, but {expression} is {actual}")
    yield from _loose_models(cell, set(reading.unclaimed) - set(checked), subjects.models)


def _agrees(claim: re.Match[str], value: Any, vocabulary: Vocabulary) -> bool:
    if isinstance(value, str):
        names = vocabulary.names(value)
        return vocabulary.names(claim["text"]) == names if names else claim["text"] == value
    number = number_claimed(claim)
    return number is not None and number.stands_for(float(value))


def _kinds(value: str, subjects: Subjects) -> set[str]:
    """A claimed name does not answer to an earlier name of its own kind."""
    return {name.kind for name in subjects.vocabulary.names(value)}


def _loose_models(cell: Cell, unchecked: set[Mention], models: set[str]) -> Iterator[Fault]:
    """Which model leads is a result, so a model is named by a claim or beside its own number."""
    words, compared = blanked(cell.text, CODE), {Term(MODEL, model) for model in models}
    for start, end, name in unchecked:
        if name in compared and words[start:end].strip():
            written = words[start:end]
            advice = f"write it as [{written}]{{expression}}, or reword it if no model is meant"
            yield Fault(cell.line_at(start), f"nothing checks the model {written}; {advice}")


def _unkept_comparisons(source: Source) -> Iterator[Fault]:
    for cell in source.cells("code"):
        if call := re.search(r"\bihkam\.compare\(", cell.text):
            advice = "keep this comparison in a variable, so that its models' names are checked"
            yield Fault(cell.line_at(call.start()), advice)
