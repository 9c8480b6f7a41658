"""CSV and TSV: lines of text become rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from typing import Any

from ihkam.reading.cells import FileRow
from ihkam.reading.source import Source
from ihkam.reading.text import LONGEST_ROW, Text
from ihkam.wording import refusal

# In order of preference: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,؛،|"
# In characters. The first block is always read row by row, so it is short.
FIRST_BLOCK, BLOCK = 2**12, 2**19
_PRINTED_ARRAY = re.compile(rb"\s*(?:array\()?\[\s*\[[][\d\s.,e+-]*(?:dtype=\w+)?\)?\s*")


class Delimited:
    """A text file, read once from top to bottom."""

    sheet = None
    sheets: tuple[str, ...] = ()

    def __init__(
        self, source: Source, text: Text, separator: str | None, quotes: bool | None, default: str
    ) -> None:
        if separator is not None and not re.fullmatch(r'[^\n\r"]', str(separator)):
            raise refusal("files.separator.invalid", "separator", given=repr(separator))
        self.source, self.text, self.quotes = source, text, quotes
        self.name = source.name
        self.encoding = None if source.was_text else text.encoding
        self._start = text.read(FIRST_BLOCK)
        if self._start.count(0) * 8 > len(self._start):
            raise refusal("files.encoding.undetected", "encoding")
        if _PRINTED_ARRAY.fullmatch(self._start):
            self._start = _as_rows(self._start + text.read(LONGEST_ROW))
        # Some exports tell Excel their separator on a line of its own.
        if hint := re.match(rb'"?sep=([,;|\t])"?\n', self._start):
            self._start = self._start[hint.end() - 1 :]
        self.separator = separator or (hint[1].decode() if hint else self._likeliest(default))

    def blocks(self) -> Iterator["Lines"]:
        yield Lines(self, 1, self._start)
        first = self.text.line
        while content := self.text.read(BLOCK):
            yield Lines(self, first, content)
            first = self.text.line

    def fraction_read(self, size: int) -> float:
        return self.source.stream.tell() / max(size, 1)

    def reader(self, lines: Any, separator: str, strict: bool = False) -> Any:
        quoting: Any = csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL
        return csv.reader(
            lines, delimiter=separator, skipinitialspace=True, quoting=quoting, strict=strict
        )

    def _likeliest(self, default: str) -> str:
        """The separator that cuts the most rows into the same number of cells."""
        start = self._start.decode()
        lines = [line + "\n" for line in start.split("\n", 200)[:200]]

        def even_rows(separator: str) -> int:
            widths: Counter[int] = Counter()
            with suppress(csv.Error):
                widths.update(map(len, islice(self.reader(lines, separator), 100)))
            return max((rows for width, rows in widths.items() if width > 1), default=0)

        return max((one for one in SEPARATORS if one in start), key=even_rows, default=default)


class Lines:
    """A block of whole lines, which is cut into cells only if someone asks for its rows."""

    def __init__(self, table: Delimited, first: int, content: bytes) -> None:
        self.table, self.first, self.content = table, first, content

    @property
    def is_cut(self) -> bool:
        return "rows" in vars(self)

    @cached_property
    def rows(self) -> list[FileRow]:
        lines = [line + "\n" for line in self.content.decode().split("\n")[:-1]]
        reader = self.table.reader(self._with_overflow(lines), self.table.separator)
        rows, done, in_block = [], 0, len(lines)
        with _long_cells():
            while done < in_block:
                try:
                    cells = next(reader)
                except csv.Error:
                    raise refusal(
                        "files.quotes.unclosed", "quotes", row=self.first + done
                    ) from None
                if reader.line_num > done + 1:
                    self._check_quotes(lines[done : reader.line_num], len(cells), self.first + done)
                rows.append(FileRow(self.first + done, cells))
                done = reader.line_num
        return rows

    def _with_overflow(self, lines: list[str]) -> Iterator[str]:
        """The lines, then those after the block for as long as a quoted cell runs on."""
        yield from lines
        while line := self.table.text.read(0).decode():
            lines.append(line)
            yield line

    def _check_quotes(self, lines: list[str], width: int, row: int) -> None:
        """A cell of several lines may be a stray quote that has swallowed rows."""
        separator = self.table.separator
        try:
            next(self.table.reader(lines, separator, strict=True))
        except csv.Error:
            raise refusal("files.quotes.unclosed", "quotes", row=row) from None
        widths = {line.count(separator) + 1 for line in lines if line.strip()}
        if self.table.quotes is None and len(widths) == 1 and min(widths) >= max(width, 2):
            raise refusal("files.quotes.swallowed", "quotes", row=row, last=row + len(lines) - 1)


def _as_rows(printed: bytes) -> bytes:
    """`[[3 1] [0 2]]`, as Python or NumPy prints it, becomes a line for each row."""
    if not _PRINTED_ARRAY.fullmatch(printed):
        return printed
    rows = re.findall(rb"\[([^][]*)\]", printed)
    return b"".join(b",".join(row.replace(b",", b" ").split()) + b"\n" for row in rows)


@contextmanager
def _long_cells() -> Iterator[None]:
    """A text column may hold whole documents. The limit is global, so it is put back."""
    before = csv.field_size_limit(LONGEST_ROW)
    try:
        yield
    finally:
        csv.field_size_limit(before)
