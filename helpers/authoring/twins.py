"""Require the two languages to state the same things, in the same order."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from authoring import arithmetic
from authoring.notation import CLAIM, CODE, MATH, OPTIONAL, blanked, number_claimed
from authoring.source import Cell, Fault, Source

_WORDS_IN_A_FORMULA = re.compile(r"\\text\{[^{}]*\}|\s")


class Statement(NamedTuple):
    position: int
    written: str
    meaning: object


def differences(source: Source, language: str) -> Iterator[Fault]:
    """What this language's prose states, and its twin does not."""
    twins = source.cells(*(code for code in source.languages if code != language))
    for cell, twin in zip(source.cells(language), twins, strict=False):
        ours, theirs = sorted(_statements(cell)), sorted(_statements(twin))
        matcher = SequenceMatcher(
            a=[one.meaning for one in ours], b=[one.meaning for one in theirs]
        )
        for change, start, end, twin_start, twin_end in matcher.get_opcodes():
            if change != "equal":
                here, there = ours[start:end], theirs[twin_start:twin_end]
                line = cell.line_at(here[0].position) if here else cell.line
                twin_line = twin.line_at(there[0].position) if there else twin.line
                yield Fault(
                    line,
                    f"the languages differ: this has {_listed(here)} "
                    f"where line {twin_line} has {_listed(there)}",
                )


def _statements(cell: Cell) -> Iterator[Statement]:
    """Claims, displayed formulas, code with a number in it, and marks of optional sections."""
    for claim in CLAIM.finditer(cell.text):
        number = number_claimed(claim)
        meaning = (number and number.value, claim["expression"].replace(" ", ""))
        yield Statement(claim.start(), claim[0], meaning)
    rest = blanked(cell.text, CLAIM)
    for code in CODE.finditer(rest):
        if numbers := tuple(code[0][start:end] for start, end in arithmetic.runs(code[0])):
            yield Statement(code.start(), code[0], numbers)
    for formula in MATH.finditer(blanked(rest, CODE)):
        if formula[0].startswith("$$"):
            yield Statement(formula.start(), formula[0], _WORDS_IN_A_FORMULA.sub("", formula[0]))
    for mark in OPTIONAL.finditer(cell.text):
        yield Statement(mark.start(), mark[0].strip(), "optional")


def _listed(statements: list[Statement]) -> str:
    return ", ".join(one.written for one in statements) or "nothing"
