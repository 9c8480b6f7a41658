"""What a cell says, apart from how it was typed."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Direction marks, and characters of no width, which nobody can see or mean as part of a name.
_INVISIBLE = re.compile("[\0\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_MARKS = re.compile("[\u0300-\u036f\u0640\u064b-\u065f\u0670\u200c\u200d]")
_LOOKALIKES = str.maketrans("ىیةکٱ’–", "ييهكا'-", "ء")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_SIGNS = str.maketrans("٫,−", "..-")


class Row(NamedTuple):
    """Cells, under the number that an editor or a spreadsheet shows beside them."""

    number: int
    cells: list[str]

    def cleaned(self) -> "Row":
        return Row(self.number, list(map(clean, self.cells)))

    def at(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Column(NamedTuple):
    """Distinct cells, and for each row the position of its cell among them."""

    spellings: list[str]
    codes: NDArray[np.integer]


class Stored(str):
    """A number that a workbook holds as a number, so its point is surely a decimal point."""


def clean(cell: str) -> str:
    """The text as the eye reads it: no stray spaces or direction marks, and letters composed."""
    if cell.isascii() and (cell.isalnum() or isinstance(cell, Stored)):
        return cell
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def bare(text: str) -> str:
    """The letters alone, without case, hamza or diacritics."""
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LOOKALIKES)


def words(text: str) -> list[str]:
    """The bare words of a name, whether it is written `y_true`, `yTrue` or `Y True`."""
    return re.findall(r"[^\W_]+", bare(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


def as_number(text: str) -> Decimal | None:
    """The exact number that a label spells, in the digits of any script."""
    plain = text.translate(_SIGNS)
    return Decimal(plain) if _NUMBER.fullmatch(plain) else None


def shown(cell: str) -> str:
    """A cell cut short enough for a message."""
    return cell if len(cell) <= 60 else cell[:60] + "…"
