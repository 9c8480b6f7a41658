"""What a cell says, apart from how it was typed."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ihkam.wording.typed import DECIMAL_MARKS, INVISIBLE, read_decimal, without_diacritics

_LOOKALIKES = str.maketrans("ىیةکٱ’–", "ييهكا'-", "ء")


class FileRow(NamedTuple):
    """Cells, under the number that an editor or a spreadsheet shows beside them."""

    number: int
    cells: list[str]

    def at(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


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


def words_of(text: str) -> list[str]:
    """The bare words of a name, whether it is written `y_true`, `yTrue` or `Y True`."""
    return re.findall(r"[^\W_]+", bare(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


@lru_cache(maxsize=2**14)
def likeness(name: str) -> Hashable:
    """The same for spellings that a reader might take for one word or number."""
    number = read_decimal(name)
    return (re.sub("[_ ]+", " ", bare(name)).rstrip(".") or name) if number is None else number


def shared(names: Iterable[str], others: Iterable[str]) -> set[Hashable]:
    """The names that are in both, however they are spelled."""
    return set(map(likeness, filter(None, names))).intersection(map(likeness, others))


@lru_cache(maxsize=2**14)
def is_number(cell: str) -> bool:
    """With either decimal mark, and perhaps a percent sign."""
    return any(read_decimal(cell.strip("%٪ "), mark) is not None for mark in DECIMAL_MARKS)


def is_numbering(cells: Sequence[str]) -> bool:
    return any(list(cells) == list(map(str, range(at, at + len(cells)))) for at in (0, 1))


def shown(cell: str) -> str:
    """A cell cut short enough for a message."""
    return cell if len(cell) <= 60 else cell[:60] + "…"
