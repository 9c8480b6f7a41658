"""Find arithmetic in prose, and check the equations."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise

from ihkam.wording.typed import Typed, read_number

NUMBER = r"[−-]?\d+(?:,\d{3})*(?:\.\d+)?(?:/\d+)?%?"
_TERM = rf"\(*{NUMBER}\)*"
_RUN = re.compile(rf"(?<![A-Za-z\d.]){_TERM}(?: ?[÷×+−=≈] ?{_TERM})*")
_OPERATORS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def runs(text: str) -> Iterator[tuple[int, int]]:
    """Where each number or sum starts and ends, leaving out the sentence's own brackets."""
    for found in _RUN.finditer(text):
        start, end = found.span()
        while text[start] == "(" and text.count("(", start, end) > text.count(")", start, end):
            start += 1
        while text[end - 1] == ")" and text.count(")", start, end) > text.count("(", start, end):
            end -= 1
        yield start, end


def stated(number: str) -> Typed | None:
    """A number as prose writes it, where a comma groups thousands."""
    return read_number(number.replace(",", ""))


def holds(equation: str) -> bool:
    """`=` must be exact, and `≈` a correct rounding."""
    sides = re.split(r" ?[=≈] ?", equation)
    for sign, (left, right) in zip(re.findall("[=≈]", equation), pairwise(sides), strict=True):
        if sign == "=":
            true = _value(left) == _value(right)
        else:
            rounding = stated(right.strip("()"))
            true = rounding is not None and rounding.stands_for(float(_value(left)))
        if not true:
            return False
    return True


def _value(side: str) -> Fraction:
    # Numbers become strings, so that Python's parser leaves them exact.
    quoted = re.sub(NUMBER.removeprefix("[−-]?"), lambda number: repr(number[0]), side)
    python = quoted.translate(str.maketrans("÷×−", "/*-"))
    return _evaluate(ast.parse(python, mode="eval").body)


def _evaluate(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=str(text)) if number := stated(text):
            return number.value
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand)
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
    raise ValueError(f"not arithmetic: {ast.unparse(node)}")
