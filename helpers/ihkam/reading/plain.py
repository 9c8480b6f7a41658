"""The fast way through a block of CSV in which every line is an ordinary row.

The cells are found with NumPy, and only the few distinct ones ever become Python text. Anything
unusual gives None, and the block is then read row by row.
"""

import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.reading.cells import Column
from ihkam.reading.delimited import Lines

# In bytes. Outside these bounds, reading row by row is no slower.
SMALLEST_BLOCK, LONGEST_CELL = 2**13, 512
_QUOTE, _LINE_END = b'"\n'
_FIRST_BYTES = np.array([256**kept - 1 for kept in range(9)], dtype=np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Plain(NamedTuple):
    """A block, and the position of the separator or line end after each of its cells."""

    content: bytes
    separator: str
    width: int
    ends: NDArray[np.intp]  # Begins with -1, the end of the line before the block.

    @property
    def height(self) -> int:
        return (len(self.ends) - 1) // self.width

    def column(self, at: int) -> Column | None:
        from pandas import factorize

        starts = self.ends[at : -1 : self.width] + 1
        lengths = self.ends[at + 1 :: self.width] - starts
        if (longest := lengths.max()) > LONGEST_CELL:
            return None
        # Each cell is read as numbers, eight bytes at a time, and these are mixed into one key.
        padded = self.content + bytes(longest + 8)
        eights: NDArray[np.uint64] = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
        parts = [
            eights[offset:][starts] & _FIRST_BYTES.take(lengths - offset, mode="clip")
            for offset in range(0, max(longest, 1), 8)
        ]
        keys = parts[0]
        for part in parts[1:]:
            keys = keys * _MIXER + part
        codes, distinct = factorize(keys, size_hint=64)
        examples = np.empty(len(distinct), np.intp)
        examples[codes] = np.arange(len(codes))
        if any((part[examples].take(codes) != part).any() for part in parts[1:]):
            return None  # Two different cells got the same key.
        spans = zip(starts[examples].tolist(), lengths[examples].tolist(), strict=True)
        return Column([_unquoted(padded[start : start + size]) for start, size in spans], codes)

    def numbers(self, at: int, decimal: str) -> NDArray[np.float64] | None:
        """A column of finite numbers that are not negative. Weights seldom repeat."""
        from pandas import read_csv

        try:
            frame = read_csv(
                io.BytesIO(self.content),
                sep=self.separator,
                header=None,
                usecols=[at],
                dtype=float,
                decimal=decimal,
                na_filter=False,
                skip_blank_lines=False,
            )
        except ValueError:
            return None
        values: NDArray[np.float64] = frame[at].to_numpy()
        return values if values.min() >= 0 and values.max() < np.inf else None


def as_plain(block: Lines, width: int) -> Plain | None:
    """The block, if every line has `width` cells and quotes only surround cells of one line."""
    content, separator = block.content, block.table.separator
    if len(content) < SMALLEST_BLOCK or separator not in ",;\t|" or b"\0" in content:
        return None
    characters = np.frombuffer(content, np.uint8)
    is_line_end = characters == _LINE_END
    is_sign = is_line_end | (characters == ord(separator))
    if _QUOTE not in content:
        ends = np.flatnonzero(is_sign)
    else:
        is_sign |= characters == _QUOTE
        signs = np.flatnonzero(is_sign)
        is_quote = characters.take(signs) == _QUOTE
        quotes = signs.compress(is_quote)
        # A quote that opens the block looks back at its last character, which is a line end.
        at_edges = is_sign.take(quotes[::2] - 1).all() and is_sign.take(quotes[1::2] + 1).all()
        if block.table.quotes is False or not at_edges:
            return None
        ends = signs.compress(~(np.logical_xor.accumulate(is_quote) | is_quote))
    if len(ends) != np.count_nonzero(is_line_end) * width:
        return None
    if not is_line_end.take(ends[width - 1 :: width]).all():
        return None
    return Plain(content, separator, width, np.concatenate([[-1], ends]))


def _unquoted(cell: bytes) -> str:
    return (cell[1:-1].replace(b'""', b'"') if cell.startswith(b'"') else cell).decode()
