"""pandas splits a large block of CSV. Anything irregular gives None, to be read row by row."""

import csv
import io
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.numbering import numbered_array
from ihkam.reading.cells import clean

LONGEST_LABEL = 256  # In bytes.
# The first and last lines of each row whose two ends could each be a row of their own.
Spans = list[tuple[int, int]]


class Column(NamedTuple):
    """The distinct cells, and for each row the position of its cell among them."""

    texts: list[str]
    codes: NDArray[np.integer]

    def first_rows(self, rows: NDArray[np.intp]) -> list[int]:
        first = np.full(len(self.texts), rows[-1])
        np.minimum.at(first, self.codes, rows)
        return list(first.tolist())

    def among(self, names: Collection[str]) -> NDArray[np.bool_]:
        return np.array([clean(text) in names for text in self.texts]).take(self.codes)


class Batch(NamedTuple):
    """The numbers of some rows, and by position some of their cells: a Column, or floats."""

    rows: NDArray[np.intp]
    columns: dict[int, Any]


class Request(NamedTuple):
    """The columns wanted from rows of `width` cells. Those in `floats` may come as numbers."""

    width: int
    columns: list[int]
    longest: int  # The longest label so far, in bytes.
    floats: list[int]
    decimal: str | None


def split_at_once(
    content: bytes, lines: int, divider: str, quoted: bool, request: Request
) -> tuple[Batch, Spans] | None:
    """Each row is numbered by the line on which it begins, from 0."""
    from pandas import read_csv

    if b"\0" in content or not divider.isascii() or request.longest > LONGEST_LABEL:
        return None
    # Cells stay bytes, of which only the distinct labels are ever decoded. `usecols` would be no
    # quicker, and would let long rows pass.
    room = f"S{request.longest // 8 * 8 + 8}"
    kinds = dict.fromkeys(range(request.width), "S1") | dict.fromkeys(request.columns, room)
    try:
        frame = read_csv(
            io.BytesIO(content),
            sep=divider,
            header=None,
            dtype=kinds | dict.fromkeys(request.floats, float),
            decimal=request.decimal or ".",
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=divider == " ",
            na_filter=False,
            low_memory=False,
        )
        if frame.shape[1] != request.width:
            return None
        columns: dict[int, Any] = {at: frame[at].to_numpy() for at in request.floats}
        for at in set(request.columns).difference(request.floats):
            values, codes, _ = numbered_array(frame[at].to_numpy(room))
            if max(map(len, values.values())) == int(room[1:]):  # A label may have been cut.
                roomier = request._replace(longest=2 * int(room[1:]))
                return split_at_once(content, lines, divider, quoted, roomier)
            texts = [value.decode() for value in values.values()]
            places = np.empty(max(values) + 1, np.intp)
            places[list(values)] = range(len(values))
            columns[at] = Column(texts, places.take(codes))
            if quoted and any(text[:1] == " " and '"' in text for text in texts):
                return None  # A quotation mark after a space still opens a cell.
    except ValueError:
        return None
    # pandas pads a short row, whose last cell is then empty.
    last = frame[request.width - 1].to_numpy()
    may_be_padded = last.dtype != float and not last.astype("S1").view(np.uint8).all()
    if len(frame) == lines and not may_be_padded:
        return Batch(np.arange(lines), columns), []
    found = _lines_of_rows(content, divider, quoted, request.width, may_be_padded)
    return (Batch(found[0], columns), found[1]) if found and len(found[0]) == len(frame) else None


def _lines_of_rows(
    content: bytes, divider: str, quoted: bool, width: int, may_be_padded: bool
) -> tuple[NDArray[np.intp], Spans] | None:
    """Where quotation marks only surround cells, whatever follows an odd number is in a cell."""
    characters = np.frombuffer(content, np.uint8)
    ends = np.flatnonzero(characters == ord("\n"))
    lines = np.flatnonzero(np.diff(ends, prepend=-1) > 1)
    if not quoted and not may_be_padded:
        return lines, []
    quotes = np.flatnonzero(characters == ord('"')) if quoted else ends[:0]
    dividers = np.flatnonzero(characters == ord(divider))
    outside = characters[np.append(quotes[::2] - 1, quotes[1::2] + 1)]
    if len(quotes) % 2 or outside.tobytes().strip(b'"\n' + divider.encode()):
        return None
    lasts = lines[quotes.searchsorted(ends[lines]) % 2 == 0]
    if may_be_padded:
        in_cells = np.diff(dividers.searchsorted(quotes))[::2].sum()
        if len(dividers) - in_cells != len(lasts) * (width - 1):
            return None
    firsts = np.append(lines[0], lines[lines.searchsorted(lasts[:-1]) + 1])
    spans = np.stack([firsts, lasts])[:, firsts < lasts]
    bounds = np.append(0, ends)
    on_line = dividers.searchsorted(bounds[spans + 1]) - dividers.searchsorted(bounds[spans])
    return firsts, spans.T[(on_line >= width - 1).all(axis=0)].tolist()
