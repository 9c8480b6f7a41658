"""Numbers and class names as the course writes them, with Western digits in both languages."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import takewhile
from numbers import Rational, Real

import numpy as np

from ihkam.labels.names import Label
from ihkam.wording import listing, say

PLACES = 5
LONGEST_SHOWN = 40
Number = float | Fraction


def fixed(number: Number, places: int, with_sign: bool = False) -> str:
    """Exactly `places` decimal places. What rounds to 0 has no sign."""
    if math.isnan(number):
        return say("common.undefined")
    digits = rounded(number, places)
    return "+" * (with_sign and digits > 0) + f"{digits:f}".replace("-", "−")


def decimal(number: Number, places: int = PLACES) -> str:
    """At most `places` decimal places, and no trailing zeros."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "∞"
    text = f"{rounded(number, places):f}"
    return text.rstrip("0").rstrip(".") if places else text


def rounded(number: Number, places: int = PLACES) -> Decimal:
    """Round as on paper: a half goes away from zero."""
    top, bottom = _as_ratio(number)
    size = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return Decimal(size if top >= 0 else -size).scaleb(-places)


def signed(number: float) -> str:
    """`+0.25` or `−0.25`; what rounds to 0 has no sign."""
    if math.isnan(number) or not rounded(number):
        return decimal(abs(number))
    return f"{'+' if number > 0 else '−'}{decimal(abs(number))}"


def is_short(number: Number) -> bool:
    """Whether `decimal` writes this number without rounding it."""
    return not 10**PLACES % _as_ratio(number)[1]


def exactly(number: Fraction) -> str:
    """A short decimal if there is one, else a fraction."""
    return decimal(number) if is_short(number) else str(number)


def equals(number: Number) -> str:
    """`= 0.6`, or `≈ 0.63333` where the decimal is rounded."""
    return f"{'=' if is_short(number) else '≈'} {decimal(number)}"


def value_text(value: object) -> str:
    """A number as the course writes it; anything else as its own text."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return say("tables.yes" if value else "tables.no")
    if isinstance(value, Fraction) and not is_short(value) and value.denominator < 10_000:
        return f"{value} {equals(value)}"
    if isinstance(value, Real):
        return decimal(value if isinstance(value, int | Fraction) else float(value))
    if isinstance(value, set | frozenset):
        return listing(sorted(value, key=str)) or "∅"
    return listing(list(map(value_text, value))) if isinstance(value, list | tuple) else str(value)


def _as_ratio(number: Number) -> tuple[int, int]:
    """The numerator and the denominator."""
    if isinstance(number, Rational):
        return int(number.numerator), int(number.denominator)
    # Twelve places drop the noise that float arithmetic leaves in a value such as 0.1 + 0.2.
    return Decimal(f"{number:.12f}").as_integer_ratio()


class Name(str):
    """A user's name for something, as it is shown. `whole` is the name before any cut."""

    whole: str

    @classmethod
    def of(cls, whole: str, shown: str) -> "Name":
        name = cls(shown)
        name.whole = whole
        return name


def shortened(label: Label, longest: int = LONGEST_SHOWN) -> Name:
    """A long name loses its middle, since names often differ only at one end."""
    whole, half = str(label), longest // 2
    return Name.of(whole, whole if len(whole) <= longest else f"{whole[:half]}…{whole[1 - half :]}")


def short_names(labels: Iterable[Label], longest: int = LONGEST_SHOWN) -> list[Name]:
    """Names that `shortened` would confuse show the part in which they differ instead."""
    names, head = [shortened(label, longest) for label in labels], longest // 4
    alike: dict[str, dict[int, str]] = defaultdict(dict)
    for at, name in enumerate(names):
        if name != name.whole:
            alike[name][at] = name.whole
    for group in (group for group in alike.values() if len(group) > 1):
        shared = takewhile(lambda each: len(set(each)) == 1, zip(*group.values(), strict=False))
        start = max(head, len(list(shared)) - head)
        end = start + longest - head - 2
        for at, whole in group.items():
            names[at] = Name.of(
                whole, f"{whole[:head]}…{whole[start:end]}{'…' * (end < len(whole))}"
            )
    # Names may differ in several places that lie too far apart to show together.
    repeats = Counter(names)
    return [
        Name.of(name.whole, f"{name} ({number})") if repeats[name] > 1 else name
        for number, name in enumerate(names, start=1)
    ]
