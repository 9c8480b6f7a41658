"""Read a number as people type it, in either script. The text is never evaluated."""

import re
from fractions import Fraction
from typing import NamedTuple

LONGEST = 500

_SIGNS = str.maketrans(
    {"٫": ".", ",": ".", "،": ".", "٪": "%", "÷": "/", "⁄": "/", "−": "-"}
    | dict.fromkeys("\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff", "")
)
# In Python, \d and int() already cover Arabic-Indic and Persian digits.
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_NUMBER = re.compile(
    rf"[=≈~]?\s*(?P<before>%)?\s*(?P<top>[-+]?{_DECIMAL})\s*(?:/\s*(?P<bottom>{_DECIMAL})|(?P<after>%))?"
)
_IN_A_SENTENCE = re.compile(r"\d+(?:\.\d+)?(?:/\d+|\s?%)?|(?<!\w)\.\d+")


class Typed(NamedTuple):
    """A number, and how many decimal places were written; None for a fraction."""

    value: Fraction
    places: int | None

    def as_percentage(self) -> "Typed":
        return Typed(self.value / 100, (self.places or 0) + 2)


def read_number(text: str) -> Typed | None:
    """`0.77`, `0,77`, `٠٫٧٧`, `77%` or `19/30`; None for anything else."""
    found = len(text) <= LONGEST and _NUMBER.fullmatch(text.translate(_SIGNS).strip())
    if not found or (found["before"] and (found["after"] or found["bottom"])):
        return None
    top = Fraction(found["top"])
    if found["bottom"]:
        bottom = Fraction(found["bottom"])
        return Typed(top / bottom, None) if bottom else None
    typed = Typed(top, len(found["top"].partition(".")[2]))
    return typed.as_percentage() if found["before"] or found["after"] else typed


def numbers_in(sentence: str) -> list[Typed]:
    """Every number in running text."""
    found = map(read_number, _IN_A_SENTENCE.findall(sentence.translate(_SIGNS)))
    return [number for number in found if number]
