"""Numbers as the course writes them, with Western digits in both languages."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

PLACES = 5

Number = float | Fraction


def rounded(number: Number, places: int = PLACES) -> Fraction:
    return Fraction(_in_last_places(number, places), 10**places)


def decimal(number: Number, places: int = PLACES) -> str:
    """At most `places` decimal places, and no trailing zeros."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "∞"
    text = fixed(number, places)
    return text.rstrip("0").rstrip(".") if places else text


def fixed(number: Number, places: int) -> str:
    """Exactly `places` decimal places."""
    return f"{Decimal(_in_last_places(number, places)).scaleb(-places):f}"


def signed(number: float) -> str:
    """`+0.25` or `−0.25`; what rounds to 0 has no sign."""
    if math.isnan(number) or not rounded(number):
        return decimal(abs(number))
    return f"{'+' if number > 0 else '−'}{decimal(abs(number))}"


def is_short(number: Number) -> bool:
    """Whether `decimal` writes this number without rounding it."""
    return not 10**PLACES % _as_written(number)[1]


def exactly(number: Fraction) -> str:
    """A short decimal if there is one, else a fraction."""
    return decimal(number) if is_short(number) else str(number)


def equals(number: Number) -> str:
    """`= 0.6`, or `≈ 0.63333` where the decimal is rounded."""
    return f"{'=' if is_short(number) else '≈'} {decimal(number)}"


def _in_last_places(number: Number, places: int) -> int:
    """Round as on paper: a half goes away from zero."""
    top, bottom = _as_written(number)
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def _as_written(number: Number) -> tuple[int, int]:
    """The numerator and the denominator."""
    if isinstance(number, Rational):
        return int(number.numerator), int(number.denominator)
    # Twelve places drop the noise that float arithmetic leaves in a value such as 0.1 + 0.2.
    return Decimal(f"{number:.12f}").as_integer_ratio()
