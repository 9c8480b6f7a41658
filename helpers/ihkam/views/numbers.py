"""Numbers as the course writes them, with Western digits in both languages."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

PLACES = 5

Number = float | Fraction


def rounded(number: Number, places: int = PLACES) -> Fraction:
    """Round as on paper: a half goes away from zero."""
    size = math.floor(abs(_as_written(number)) * 10**places + Fraction(1, 2))
    return Fraction(size if number >= 0 else -size, 10**places)


def decimal(number: Number, places: int = PLACES) -> str:
    """At most `places` decimal places, and no trailing zeros."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "∞"
    text = fixed(number, places)
    return text.rstrip("0").rstrip(".") if places else text


def fixed(number: Number, places: int) -> str:
    """Exactly `places` decimal places."""
    return f"{Decimal(int(rounded(number, places) * 10**places)).scaleb(-places):f}"


def is_short(number: Number) -> bool:
    """Whether `decimal` writes this number without rounding it."""
    return rounded(number) == _as_written(number)


def exactly(number: Fraction) -> str:
    """A short decimal if there is one, else a fraction."""
    return decimal(number) if is_short(number) else str(number)


def equals(number: Number) -> str:
    """`= 0.6`, or `≈ 0.63333` where the decimal is rounded."""
    return f"{'=' if is_short(number) else '≈'} {decimal(number)}"


def _as_written(number: Number) -> Fraction:
    # Twelve places drop the noise that float arithmetic leaves in a value such as 0.1 + 0.2.
    return Fraction(number) if isinstance(number, Rational) else Fraction(f"{number:.12f}")
