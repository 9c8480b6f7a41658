"""Numbers and words as people type them, in either script. The text is never evaluated."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import NamedTuple

LONGEST_NUMBER = 500
DECIMAL_MARKS = (".", ",")
FLOAT_NOISE, FEWEST_PLACES = Fraction(1e-9), 2

# Direction marks, and characters of no width, which nobody can see or mean.
INVISIBLE = re.compile("[\0\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
SIGNS = str.maketrans("،٪÷⁄−", ",%//-")
_GROUPING = " ٬'’"
# In Python, \d and Decimal already cover Arabic-Indic and Persian digits.
DECIMALS = {
    mark: re.compile(
        rf"(?P<whole>[+-]?(?:{grouped}\d*))(?:[{marks}٫](?P<part>\d*))?(?P<power>[eE][+-]?\d{{1,3}})?"
    )
    for mark, marks, grouped in (
        (None, ".,", ""),
        (".", ".", rf"(?![0٠۰])\d{{1,3}}(?:[,{_GROUPING}]\d{{3}})+|"),
        (",", ",", rf"(?![0٠۰])\d{{1,3}}(?:[.{_GROUPING}]\d{{3}})+|"),
    )
}
ANSWER = re.compile(r"[=≈~]?\s*(?P<before>%)?(?P<top>[^/%]*)(?:/(?P<bottom>[^-+]*)|(?P<after>%))?")
_IN_A_SENTENCE = re.compile(r"\d+(?:[.,٫]\d+)?(?:/\d+|\s?%)?|(?<!\w)[.٫]\d+")


class Typed(NamedTuple):
    """A number, and how many decimal places were written; None for a fraction."""

    value: Fraction
    places: int | None

    @classmethod
    def of(cls, written: Decimal) -> "Typed":
        return cls(Fraction(written), max(0, -int(written.as_tuple().exponent)))

    def as_percentage(self) -> "Typed":
        return Typed(self.value / 100, (self.places or 0) + 2)

    def stands_for(self, value: float) -> bool:
        """The value itself, or a correct rounding to two places or more. Ties go either way."""
        return not math.isnan(value) and abs(self.value - Fraction(value)) <= reach(self.places)


def reach(places: int | None) -> Fraction:
    """How far from a value an answer with this many decimal places may lie."""
    if places is None:
        return FLOAT_NOISE
    return max(Fraction(1, 2 * 10 ** max(places, FEWEST_PLACES)) + Fraction(1, 10**14), FLOAT_NOISE)


def read_decimal(text: str, mark: str | None = None) -> Decimal | None:
    """`0.77`, `0,77`, `٠٫٧٧` or `7.7e-1`; None for anything else.

    Once the decimal `mark` is known, the other mark or a space may group thousands.
    """
    found = len(text) <= LONGEST_NUMBER and DECIMALS[mark].fullmatch(_plain(text))
    if not found or not (found["whole"].lstrip("+-") or found["part"]):
        return None
    whole = re.sub(r"[^\d-]", "", found["whole"])
    return Decimal(f"{whole}.{found['part'] or ''}{found['power'] or ''}")


def read_number(text: str) -> Typed | None:
    """A decimal, a percentage such as `77%`, or a fraction such as `19/30`; else None."""
    found = ANSWER.fullmatch(_plain(text)) if len(text) <= LONGEST_NUMBER else None
    if not found or (top := read_decimal(found["top"])) is None:
        return None
    if found["bottom"] is not None:
        bottom = None if found["before"] else read_decimal(found["bottom"])
        return Typed(Fraction(top) / Fraction(bottom), None) if bottom else None
    if found["before"] and found["after"]:
        return None
    return Typed.of(top).as_percentage() if found["before"] or found["after"] else Typed.of(top)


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
    # A float32 is best read as it prints itself.
    return Typed.of(Decimal(str(answer))) if math.isfinite(answer) else None


def numbers_in(sentence: str) -> list[Typed]:
    """Every number in running text."""
    return list(filter(None, map(read_number, _IN_A_SENTENCE.findall(_plain(sentence)))))


def without_diacritics(text: str) -> str:
    """The letters without accents, vowel marks, hamzas or stretching, which people often omit."""
    letters = re.sub("[\u0640\u200c\u200d]", "", unicodedata.normalize("NFKD", text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _plain(text: str) -> str:
    return INVISIBLE.sub("", text).translate(SIGNS).strip()
