"""Decide whether an answer stands for a given value."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from ihkam.wording.typed import Typed, read_number

FLOAT_NOISE = 1e-9
FEWEST_PLACES = 2


def is_blank(answer: object) -> bool:
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def as_typed(answer: object) -> Typed | None:
    """Text or a computed number, with the decimal places that it shows. None if it is neither."""
    if isinstance(answer, str):
        return read_number(answer)
    if isinstance(answer, bool) or not isinstance(answer, Real | Decimal):
        return None
    if isinstance(answer, Rational):
        return Typed(Fraction(int(answer.numerator), int(answer.denominator)), None)
    if not math.isfinite(answer):
        return None
    # A float32 is best read as it prints itself.
    return Typed.of(Decimal(str(answer)))


def stands_for(answer: Typed, value: float) -> bool:
    """The value itself, or a correct rounding to two places or more, with ties going either way."""
    if math.isnan(value):
        return False
    return abs(answer.value - Fraction(value)) <= reach(answer.places)


def reach(places: int | None) -> Fraction:
    """How far from a value an answer with this many decimal places may lie."""
    if places is None:
        return Fraction(FLOAT_NOISE)
    rounding = Fraction(1, 2 * 10 ** max(places, FEWEST_PLACES)) + Fraction(1, 10**14)
    return max(rounding, Fraction(FLOAT_NOISE))
