"""What a cell says, apart from how it was typed."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.wording.typed import INVISIBLE, without_diacritics

_LOOKALIKES = str.maketrans("ىیةکٱ’–", "ييهكا'-", "ء")


class FileRow(NamedTuple):
    """Cells, under the number that an editor or a spreadsheet shows beside them."""

    number: int
    cells: list[str]

    def cleaned(self) -> "FileRow":
        return FileRow(self.number, list(map(clean, self.cells)))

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
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


def bare(text: str) -> str:
    """The letters alone, without case, hamza or diacritics."""
    return without_diacritics(text).casefold().translate(_LOOKALIKES)


def words(text: str) -> list[str]:
    """The bare words of a name, whether it is written `y_true`, `yTrue` or `Y True`."""
    return re.findall(r"[^\W_]+", bare(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


def shown(cell: str) -> str:
    """A cell cut short enough for a message."""
    return cell if len(cell) <= 60 else cell[:60] + "…"
