"""Check every number that the prose states against the lesson's own code.

A source writes a result as `[0.77]{weighted}`: the number that the reader sees, then the Python
that must agree with it. `[0.9]{given}` marks a number that is chosen rather than computed.
"""

import re
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from io import StringIO
from tempfile import TemporaryDirectory
from typing import Any

from authoring import arithmetic
from authoring.source import Source, SourceError
from ihkam.exercises.answers import stands_for
from ihkam.wording import LANGUAGES, speaking

CLAIM = re.compile(r"\[([^\[\]]+)\]\{([^{}]+)\}")
GIVEN = "given"

_AVERAGE = re.compile(r"(?<![a-z])(macro|weighted|micro)(?![a-z])", re.IGNORECASE)
_NOT_RESULTS = re.compile(
    r"```.*?```|`[^`]*`|\]\([^)]*\)|^ *\d+\. |0/0"
    r"|(?:[Ll]esson|لدرس) \d|\d+ (?:minutes|دقيقة|دقائق)|(?<=[ (])(?:19|20)\d\d(?=\))",
    re.DOTALL | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[.?!؟;؛](?:\*\*)? |\n")
_CLAUSE_END = re.compile(r"[.,،?!؟;؛:\n]")


def without_claims(prose: str) -> str:
    """The prose as its reader sees it."""
    return CLAIM.sub(r"\1", prose)


def false_statements(source: Source, language: str) -> list[str]:
    """Each stated number that is wrong, misnamed or unchecked."""
    cells = source.cells(language)
    names = _run([cell.text for cell in cells if cell.kind not in LANGUAGES], language)
    return [
        f"{source.name} ({language}): {fault}"
        for cell in cells
        if cell.kind in LANGUAGES
        for fault in (*_false_claims(cell.text, names), *_loose_numbers(cell.text))
    ]


def _run(code: list[str], language: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        speaking(language),
        redirect_stdout(StringIO()),
    ):
        for cell in code:
            try:
                exec(cell, names)
            except Exception as error:
                raise SourceError(f"{error!r} ({language}) in this cell:\n{cell}") from error
    return names


def _false_claims(prose: str, names: dict[str, Any]) -> Iterator[str]:
    between = CLAIM.split(prose)[::3]
    for index, claim in enumerate(CLAIM.finditer(prose)):
        text, expression = claim.groups()
        if expression == GIVEN:
            continue
        value, number = eval(expression, names), arithmetic.stated(text)
        if number is None or not stands_for(number, float(value)):
            yield f"the prose says {text}, but {expression} is {float(value)}"
        computed = getattr(value, "average", None) or _first_average(expression)
        said = _average_of_table_cell(prose, claim.start()) or _average_named(
            before=between[index], after=between[index + 1]
        )
        if said and computed and said != computed:
            yield f"the prose gives {text} as {said}, but {expression} is {computed}"


def _average_of_table_cell(prose: str, position: int) -> str | None:
    """The average that the column's heading names, or else the cells before it in the row."""
    *above, row = prose[:position].rpartition("\n\n")[2].split("\n")
    if not row.startswith("|"):
        return None
    headings = above[0].split("|") if above else []
    heading = "".join(headings[row.count("|") :][:1])
    return _first_average(heading) or _first_average(without_claims(row))


def _average_named(before: str, after: str) -> str | None:
    """The average that a reader takes a number to be: named before it, or else just after."""
    earlier = _AVERAGE.findall(_SENTENCE_END.split(before)[-1])
    return earlier[-1].lower() if earlier else _first_average(_CLAUSE_END.split(after)[0])


def _first_average(text: str) -> str | None:
    found = _AVERAGE.search(text)
    return found[1].lower() if found else None


def _loose_numbers(prose: str) -> Iterator[str]:
    """A number must be a claim, or part of a true equation that ends in one."""
    pieces = CLAIM.split(_NOT_RESULTS.sub(" ", prose))
    del pieces[2::3]
    text, claim_ends = "", set()
    for index, piece in enumerate(pieces):
        text += piece
        if index % 2:
            claim_ends.add(len(text))
    for start, end in arithmetic.runs(text):
        run = text[start:end]
        is_equation = bool(re.search("[=≈]", run))
        ends_in_claim = start + len(run.rstrip(")")) in claim_ends
        if not ends_in_claim or not (
            is_equation or re.fullmatch(arithmetic.NUMBER, run.strip("()"))
        ):
            yield f"nothing checks {run}; write it as [{run}]{{expression}}"
        elif is_equation and not arithmetic.holds(run):
            yield f"{run} is not true"
