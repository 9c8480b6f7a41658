"""The fast way through a block of CSV in which every line is an ordinary row.

pandas is quick but forgiving: it pads short rows and follows stray quotes. So it is given only
blocks whose shape has been proved here, and everything else is read row by row.
"""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np

from ihkam.files.delimited import Lines

# Below this many bytes, starting pandas costs more than it saves.
SMALLEST_BLOCK = 2**13
_QUOTE, _LINE_END = b'"\n'


def plain_columns(block: Lines, width: int, types: Mapping[int, str], decimal: str) -> Any:
    """The wanted columns as a DataFrame with one row for each line, or None if in any doubt."""
    content, separator = block.content, block.table.separator
    if len(content) < SMALLEST_BLOCK or separator not in ",;\t|" or b"\0" in content:
        return None
    if block.table.quotes is False and _QUOTE in content:
        return None
    if not _is_rectangular(content, ord(separator), width):
        return None
    import pandas as pd

    try:
        return pd.read_csv(
            io.BytesIO(content),
            sep=separator,
            header=None,
            usecols=list(types),
            dtype=types,
            decimal=decimal,
            na_filter=False,
            skip_blank_lines=False,
            low_memory=False,
        )
    except ValueError:
        return None


def _is_rectangular(content: bytes, separator: int, width: int) -> bool:
    """Whether every line has `width` cells, with quotes only around whole cells of one line."""
    signs = bytes([separator, _LINE_END, _QUOTE])
    outline = content.translate(None, delete=bytes(set(range(256)) - set(signs)))
    lines = outline.count(_LINE_END)
    if _QUOTE in outline:
        characters = np.frombuffer(content, np.uint8)
        quotes = np.flatnonzero(characters == _QUOTE)
        # A quote that opens the block looks back at its last character, which is a line end.
        outside = characters[np.concatenate([quotes[::2] - 1, quotes[1::2] + 1])]
        if outside.tobytes().translate(None, delete=signs):
            return False
        marks = np.frombuffer(outline, np.uint8)
        is_quote = marks == _QUOTE
        outline = marks[~(np.logical_xor.accumulate(is_quote) | is_quote)].tobytes()
    return outline == (bytes([separator]) * (width - 1) + b"\n") * lines
