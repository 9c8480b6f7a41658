"""What a cell says, apart from how it was typed."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.numbering import numbered_list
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


class Spellings(NamedTuple):
    """A column as its distinct cells, and for each row the position of its cell among them."""

    texts: list[str]
    codes: NDArray[np.integer]

    @classmethod
    def of(cls, cells: list[Any]) -> "Spellings":
        return cls(*numbered_list(cells))

    def first_rows(self, rows: NDArray[np.intp]) -> list[int]:
        first = np.full(len(self.texts), rows[-1])
        np.minimum.at(first, self.codes, rows)
        return list(first.tolist())

    def among(self, names: Collection[str]) -> NDArray[np.bool_]:
        """Which rows hold one of these names."""
        return np.array([clean(text) in names for text in self.texts]).take(self.codes)


class Batch(NamedTuple):
    """The numbers of some rows, and by position some of their columns: Spellings, or floats."""

    rows: NDArray[np.intp]
    columns: dict[int, Any]


class Request(NamedTuple):
    """The columns wanted from rows of `width` cells. Those in `floats` may come as numbers."""

    width: int
    columns: list[int]
    longest: int  # The longest label so far, in bytes.
    floats: list[int]
    decimal: str | None


class Block(ABC):
    """Consecutive rows of a file, which are cut into cells only if someone asks."""

    @abstractmethod
    def rows(self) -> list[FileRow]: ...

    @abstractmethod
    def batch(self, request: Request) -> Batch | None:
        """The columns at once, if that is quicker and every row has the right width."""


class Stored(str):
    """A number that a workbook holds as a number, so its point is surely a decimal point."""


def clean(cell: str) -> str:
    """The text as the eye reads it: no stray spaces or direction marks, and letters composed."""
    if cell.isascii() and cell.isprintable() and " " not in cell:
        return cell
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """The letters alone, without case, hamza or diacritics."""
    return without_diacritics(text).casefold().translate(_LOOKALIKES)


def words(text: str) -> list[str]:
    """The bare words of a name, whether it is written `y_true`, `yTrue` or `Y True`."""
    return re.findall(r"[^\W_]+", bare(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


def shown(cell: str) -> str:
    """A cell cut short enough for a message."""
    return cell if len(cell) <= 60 else cell[:60] + "…"
