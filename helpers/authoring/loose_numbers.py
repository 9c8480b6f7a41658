"""Find numbers that no claim checks, in prose, in backticks and in formulas."""

import re
from collections.abc import Iterator

from authoring import arithmetic
from authoring.notation import ADDRESS, CLAIM, CODE, MATH, blanked
from authoring.source import Cell, Fault

_NOT_RESULTS = re.compile(
    r"^ *\d+\. |(?<![\d.])0/0(?![\d.]\d|\d)"
    r"|(?:[Ll]esson|لدرس) \d(?![.,]?\d)"
    r"|(?<=[ (])(?:19|20)\d\d(?=\))",
    re.MULTILINE,
)
_SQUARE_TABLE = re.compile(r"(\d)×\1")
_SCRIPT = re.compile(r"[_^](?:\{[^{}]*\}|\w)")
_COMMAND = re.compile(r"\\(?!beta)[A-Za-z]+")
_RELATION = re.compile(r"[=≈<>]|\\(?:approx|[lg]eq?)\b")


def loose_numbers(cell: Cell) -> Iterator[Fault]:
    yield from _in_words(cell)
    unclaimed = blanked(cell.text, CLAIM)
    for code in CODE.finditer(unclaimed):
        if _is_figures_only(code[0]) and "[" not in code[0]:
            advice = f"write it as [{code[0]}]{{expression}}"
            yield Fault(cell.line_at(code.start()), f"nothing checks {code[0]}; {advice}")
    for formula in MATH.finditer(blanked(unclaimed, CODE)):
        if _states_a_number(formula[0]):
            advice = "keep it to symbols, and work the numbers in a claim"
            yield Fault(cell.line_at(formula.start()), f"nothing checks {formula[0]}; {advice}")


def _in_words(cell: Cell) -> Iterator[Fault]:
    """A number must be a claim, or part of a true equation that ends in one."""
    pieces = CLAIM.split(blanked(cell.text, CODE, MATH, ADDRESS, _NOT_RESULTS))
    del pieces[2::3]
    text, claim_ends = "", set()
    for index, piece in enumerate(pieces):
        text += piece
        if index % 2:
            claim_ends.add(len(text))
    for start, end in arithmetic.runs(text):
        run, line = text[start:end], cell.line + text.count("\n", 0, start)
        if _SQUARE_TABLE.fullmatch(run.strip("()")):
            continue
        is_equation = bool(re.search("[=≈]", run))
        is_number = bool(re.fullmatch(arithmetic.NUMBER, run.strip("()")))
        ends_in_claim = start + len(run.rstrip(")")) in claim_ends
        if not (ends_in_claim and (is_equation or is_number)):
            yield Fault(line, f"nothing checks {run}; write it as [{run}]{{expression}}")
        elif is_equation and not arithmetic.holds(run):
            yield Fault(line, f"{run} is not true")


def _states_a_number(formula: str) -> bool:
    """A formula in symbols has no figures but single digits, each on a side with a symbol."""
    bare = _SCRIPT.sub("", formula)
    sides = (_COMMAND.sub(" ", side) for side in _RELATION.split(bare))
    return bool(re.search(r"\d(?:[.,٫]|\{[.,]\})?\d", bare)) or any(map(_is_figures_only, sides))


def _is_figures_only(text: str) -> bool:
    text = _NOT_RESULTS.sub("", text)
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
