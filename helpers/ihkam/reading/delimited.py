"""Lines of text become rows of cells: one by one, or a large block at once with pandas."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.numbering import numbered_array
from ihkam.reading.cells import clean
from ihkam.reading.options import Options, unclear
from ihkam.reading.source import LONGEST_ROW, SAMPLE, TextSource, not_text, occurrences
from ihkam.wording import listing, refusal

# In order of preference: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,؛،|"
# In characters. The top of a file is read row by row, so it comes in small blocks.
SMALL_BLOCK, LARGE_BLOCK = 2**10, 2**21
LONGEST_LABEL = 256  # In bytes. With longer ones, pandas would need too much memory.
_JSON = re.compile(r'\s*(\[\s*)?(\{\s*"[^"]*"\s*:|\[\s*"[^"]*"\s*,)')
FileFacts = tuple[str | None, str | None, str | None, str | None]


class FileRow(NamedTuple):
    """Cells, under the number that an editor or a spreadsheet shows beside them."""

    number: int
    cells: list[str]

    def at(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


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


@contextmanager
def open_table(given: Any, options: Options) -> Iterator["OpenFile"]:
    """Anything that a `TextSource` reads. The caller's file stays open."""
    with ExitStack() as afterwards:
        yield (file := OpenFile(given, options, afterwards))
        file.tell_progress(1.0)


class OpenFile(TextSource):
    """The table in a text file, or in one sheet of a workbook, which has no `separator`."""

    def __init__(self, given: Any, options: Options, afterwards: ExitStack) -> None:
        super().__init__(given, options, afterwards)
        self._quotes = True if self.sheet else options.quotes
        self.separator = None if self.sheet else self._find_separator(options.separator)
        self._divider = self.separator or ","
        self.facts = self.path and Path(self.path).name, self.sheet, self.encoding, self.separator

    def require_one_sheet(self) -> None:
        if len(self.sheets) > 1:
            names = {"sheets": listing(self.sheets), "example": repr(self.sheets[0])}
            raise unclear("files.sheet.several", "sheet", self.sheets, **names)

    def top(self, most: int) -> list[FileRow]:
        """The first rows that hold anything and are not to be skipped, cleaned."""
        rows = (row for block in self.blocks(repeat(SMALL_BLOCK)) for row in self.rows(*block))
        cleaned = (FileRow(number, list(map(clean, cells))) for number, cells in rows)
        wanted = (row for row in cleaned if row.filled and row.number not in self.options.skipped)
        if not (found := list(islice(wanted, most))):
            raise refusal("files.source.empty")
        return found

    def blocks(self, sizes: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        """From the top, about so many characters at a time, each with its first line's number."""
        for number, size in enumerate(sizes):
            first = self._line if number else 1
            if not (content := self._read(size, from_top=first == 1)):
                return
            # A few more lines are taken while the quotation marks are odd in number.
            odd, more = b'"' in content and occurrences(content, '"') % 2, b""
            while odd != more.count(b'"') % 2 and len(more) < SAMPLE and (line := self._read()):
                more += line
            yield first, content + more
            self.tell_progress(self._stream.tell() / self._size)

    def rows(self, first: int, content: bytes) -> list[FileRow]:
        lines = io.StringIO(self._decoded(content, first)).readlines()
        reader = self._reader(self._with_overflow(lines), self._divider)
        rows, done, in_block = [], 0, len(lines)
        # A text column may hold whole documents. The limit is global, so it is put back.
        limit = csv.field_size_limit(LONGEST_ROW)
        try:
            while done < in_block:
                rows.append(row := FileRow(first + done, next(reader)))
                if reader.line_num > done + 1:
                    self._check_quotes(lines[done : reader.line_num], len(row.cells), row.number)
                done = reader.line_num
        except csv.Error:
            raise unclear("files.quotes.unclosed", "quotes", [False], row=first + done) from None
        finally:
            csv.field_size_limit(limit)
        return rows

    def batch(
        self, first: int, content: bytes, kinds: list[Any], longest: int, mark: str | None
    ) -> Batch | None:
        """The same rows at once, unless they are few or anything about them is irregular.

        Each column's kind is `str`, `float` with this decimal `mark`, or None if it is not wanted.
        `longest` is the longest label so far, in bytes.
        """
        divider, lines, width = self._divider, self._line - first, len(kinds)
        # pandas takes as long to start as the csv module takes over 500 lines, or 50 kB.
        is_small = len(content) + 100 * lines < 50_000
        if is_small or b"\0" in content or not divider.isascii() or longest > LONGEST_LABEL:
            return None
        from pandas import read_csv

        quoted = self._quotes is not False and b'"' in content
        # Cells stay bytes, of which only the distinct labels are ever decoded. `usecols` would be
        # no quicker, and would let long rows pass.
        room = longest // 8 * 8 + 8
        dtypes = {str: f"S{room}", float: "float64", None: "S1"}
        try:
            frame = read_csv(
                io.BytesIO(content),
                sep=divider,
                header=None,
                dtype={at: dtypes[kind] for at, kind in enumerate(kinds)},
                decimal=mark or ".",
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
                skipinitialspace=divider == " ",
                na_filter=False,
                low_memory=False,
            )
            if frame.shape[1] != width:
                return None
            columns: dict[int, Any] = {}
            for at, kind in enumerate(kinds):
                if kind is float:
                    columns[at] = frame[at].to_numpy()
                elif kind is str:
                    if not (column := _column(frame[at].to_numpy(dtypes[str]))):
                        return self.batch(first, content, kinds, 2 * room, mark)
                    if quoted and any(text[:1] == " " and '"' in text for text in column.texts):
                        return None  # A quotation mark after a space still opens a cell.
                    columns[at] = column
        except ValueError:
            return None
        # pandas pads a short row, whose last cell is then empty.
        last = frame[width - 1].to_numpy()
        may_be_padded = last.dtype != float and not last.astype("S1").view(np.uint8).all()
        if len(frame) == lines and not may_be_padded:
            return Batch(np.arange(first, first + lines), columns)
        rows = self._row_numbers(first, content, quoted, width, may_be_padded)
        return Batch(rows, columns) if rows is not None and len(rows) == len(frame) else None

    def _row_numbers(
        self, first: int, content: bytes, quoted: bool, width: int, may_be_padded: bool
    ) -> NDArray[np.intp] | None:
        """The line on which each row begins. None if a row is short, or a quote is astray."""
        characters = np.frombuffer(content, np.uint8)
        ends = np.flatnonzero(characters == ord("\n"))
        filled = np.flatnonzero(np.diff(ends, prepend=-1) > 1)
        if not quoted and not may_be_padded:
            return first + filled
        quotes = np.flatnonzero(characters == ord('"')) if quoted else ends[:0]
        dividers = np.flatnonzero(characters == ord(self._divider))
        # Where quotation marks only surround cells, whatever follows an odd number is in a cell.
        outside = characters[np.append(quotes[::2] - 1, quotes[1::2] + 1)]
        if len(quotes) % 2 or outside.tobytes().strip(b'"\n' + self._divider.encode()):
            return None
        lasts = filled[quotes.searchsorted(ends[filled]) % 2 == 0]
        if may_be_padded:
            in_cells = np.diff(dividers.searchsorted(quotes))[::2].sum()
            if len(dividers) - in_cells != len(lasts) * (width - 1):
                return None
        firsts: NDArray[np.intp] = filled[np.append(0, filled.searchsorted(lasts[:-1]) + 1)]
        # A row of several lines is suspect if its first and last could each be a row of their own.
        spans, bounds = np.stack([firsts, lasts])[:, firsts < lasts], np.append(0, ends)
        on_line = dividers.searchsorted(bounds[spans + 1]) - dividers.searchsorted(bounds[spans])
        suspect = spans.T[(on_line >= width - 1).all(axis=0)].tolist()
        lines = content.split(b"\n") if suspect else []
        for start, end in suspect:
            joined = [line.decode(errors="replace") + "\n" for line in lines[start : end + 1]]
            self._check_quotes(joined, width, first + start)
        return first + firsts

    def _find_separator(self, given: str | None) -> str:
        if given is not None and not re.fullmatch(r'[^\n\r"]', str(given)):
            raise refusal("files.separator.invalid", "separator", given=repr(given))
        start = self._read(SAMPLE, from_top=True).decode(errors="replace")
        if start.count("\0") * 8 > len(start):
            raise not_text("undetected")
        if _JSON.match(start) and not given:
            path = self.path or "file.json"
            lines = bool(re.search(r"[]}]\s*\n\s*[\[{]", start)) or path.endswith("jsonl")
            call = f"pd.read_json({path!r}, lines={lines}, dtype=False)"
            raise refusal(f"files.source.{'json_lines' if lines else 'json'}", call=call)
        present = given or [one for one in SEPARATORS if one in start] or ","
        return max(present, key=partial(self._even_rows, start)) if present[1:] else present[0]

    def _even_rows(self, start: str, separator: str) -> int:
        """How many rows this separator cuts into the same number of cells."""
        widths: list[int] = []
        with suppress(csv.Error):
            widths += map(len, islice(self._reader(io.StringIO(start), separator), 100))
        return max(map(widths.count, set(widths) - {0, 1}), default=0)

    def _reader(self, lines: Iterable[str], mark: str, **form: Any) -> Any:
        quoting: Any = csv.QUOTE_NONE if self._quotes is False else csv.QUOTE_MINIMAL
        return csv.reader(lines, delimiter=mark, quoting=quoting, skipinitialspace=True, **form)

    def _with_overflow(self, lines: list[str]) -> Iterator[str]:
        """The lines, then those after the block for as long as a quoted cell runs on."""
        yield from lines
        while line := self._decoded(self._read(), self._line - 1):
            lines.append(line)
            yield line

    def _check_quotes(self, lines: list[str], width: int, row: int) -> None:
        """A cell of several lines may be a stray quote that has swallowed rows."""
        mark = self._divider
        try:
            next(self._reader(lines, mark, strict=True))
        except csv.Error:
            raise unclear("files.quotes.unclosed", "quotes", [False], row=row) from None
        # In prose a space follows a comma, so the lines must agree in that too.
        shapes = {(line.count(mark), line.count(mark + " ")) for line in lines if line.strip()}
        if self._quotes is None and len(shapes) == 1 and min(shapes)[0] >= max(width - 1, 1):
            last = row + len(lines) - 1
            raise unclear("files.quotes.swallowed", "quotes", [False, True], row=row, last=last)


def _column(cells: NDArray[np.bytes_]) -> Column | None:
    """None if a label fills its room, since it may have been cut."""
    values, codes, _ = numbered_array(cells)
    if max(map(len, values.values())) == cells.itemsize:
        return None
    places = np.empty(max(values) + 1, np.intp)
    places[list(values)] = range(len(values))
    return Column([value.decode() for value in values.values()], places.take(codes))
