"""pandas splits a large block of CSV, once it is kept from padding and cutting rows.

Anything irregular gives None, and the block is then read row by row.
"""

import csv
import io
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.reading.cells import Spellings

SMALLEST_FOR_PANDAS = 2**13  # In bytes. Below this, the csv module is quicker.
# Every line gets one more cell, which lands in its own column only if the row has the right width.
_END = b"\x01"
_STAND_IN = "\x1f"  # pandas takes only a separator of one byte.


class Split(NamedTuple):
    """Lines are counted from 0."""

    lines: NDArray[np.intp]  # On which each row begins.
    columns: dict[int, Any]
    joined: list[tuple[int, int]]  # The rows whose first and last lines could each be a row.


def occurrences(content: bytes, character: str) -> int:
    """On a large block, several times faster than `bytes.count`."""
    if len(content) < SMALLEST_FOR_PANDAS:
        return content.count(ord(character))
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


def split_at_once(
    content: bytes, separator: str, width: int, wanted: dict[int, str | None], quoted: bool
) -> Split | None:
    from pandas import read_csv

    if any(reserved in content for reserved in (b"\0", _END, _STAND_IN.encode())):
        return None
    divider = separator if separator.isascii() else _STAND_IN
    if divider != separator:
        content = content.replace(separator.encode(), divider.encode())
    characters = np.frombuffer(content, np.uint8)
    ends = np.flatnonzero(characters == ord("\n"))
    is_filled = np.diff(ends, prepend=-1) > 1
    filled = content if is_filled.all() else np.delete(characters, ends[~is_filled]).tobytes()
    added = divider.encode() + _END
    # A first row of text keeps pandas from reading labels as numbers, where 1.10 would be 1.1.
    first_row = divider.encode().join(b"0" if wanted.get(at) else _END for at in range(width))
    try:
        frame = read_csv(
            io.BytesIO(b"\n".join([first_row, filled]).replace(b"\n", added + b"\n")),
            sep=divider,
            names=range(width + 1),
            usecols=[*wanted, width],
            index_col=False,
            dtype={at: float if mark else "category" for at, mark in wanted.items()}
            | {width: "S1"},
            decimal=next(filter(None, wanted.values()), "."),
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            skip_blank_lines=False,
            na_filter=False,
            low_memory=False,
        )
    except ValueError:
        return None
    if not (frame[width].to_numpy("S1").view(np.uint8) == ord(_END)).all():
        return None
    columns = {
        at: frame[at].to_numpy()[1:] if mark else _spellings(frame[at].array, divider, separator)
        for at, mark in wanted.items()
    }
    lines = np.flatnonzero(is_filled)
    if len(lines) == len(frame) - 1:
        return Split(lines, columns, [])
    # Some cells have several lines. Where quotation marks only surround cells, a row ends with
    # the first line after an even number of them.
    quotes = np.flatnonzero(characters == ord('"'))
    outside = characters[np.append(quotes[::2] - 1, quotes[1::2] + 1)]
    lasts = lines[quotes.searchsorted(ends[lines]) % 2 == 0]
    if len(lasts) != len(frame) - 1 or outside.tobytes().strip(b'" \n' + divider.encode()):
        return None
    firsts = np.append(lines[0], lines[lines.searchsorted(lasts[:-1]) + 1])
    dividers = np.flatnonzero(characters == ord(divider))
    is_whole = np.diff(dividers.searchsorted(ends), prepend=0) >= width - 1
    doubtful = (firsts < lasts) & is_whole[firsts] & is_whole[lasts]
    joined = zip(firsts[doubtful].tolist(), lasts[doubtful].tolist(), strict=True)
    return Split(firsts, columns, list(joined))


def _spellings(cells: Any, divider: str, separator: str) -> Spellings:
    """A categorical without what was added to the file."""
    texts, added, codes = cells.categories.tolist(), cells.codes[0], cells.codes[1:]
    del texts[added]
    texts = [
        text.replace(divider + _END.decode(), "").replace(divider, separator) for text in texts
    ]
    return Spellings(texts, codes - (codes > added))
