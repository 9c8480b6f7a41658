"""An xlsx workbook: one sheet becomes rows of cells."""

import io
import re
import warnings
import zlib
from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice
from operator import itemgetter
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from ihkam.reading.cells import Batch, Block, FileRow, Request, Spellings, Stored, bare
from ihkam.reading.progress import OnProgress
from ihkam.reading.source import LARGEST_FILE, Content, OpenFile
from ihkam.wording import listing, refusal

# A sheet is loaded as one full rectangle, so a single far-off cell can ask for gigabytes.
MOST_CELLS = 20_000_000
# The 19 columns before T stay within that limit on the tallest sheet.
_FAR_COLUMN = re.compile(rb'c r="([T-Z]|[A-Z]{2,3})\d+"[^>/]*>')
_LAST_FILLED_ROW = re.compile(rb'.*c r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
# calamine reads an error, and a formula that was never calculated, as an empty cell.
_ERROR = b' t="e"'
_UNCALCULATED = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
# Measuring and loading take about this share of the time; the rows take the rest.
_MEASURED, _LOADED = 0.1, 0.7


class Workbook(OpenFile):
    """The chosen sheet, or the first that holds a table."""

    def __init__(self, content: Content, sheet: str | int | None, progress: OnProgress) -> None:
        from python_calamine import CalamineError, CalamineWorkbook

        super().__init__(content)
        self._progress = progress
        tables: dict[str, Any] = {}
        try:
            book = CalamineWorkbook.from_filelike(_prepared(content.stream, progress))
            for name in book.sheet_names if sheet is None else [_chosen(sheet, book.sheet_names)]:
                # Newer versions warn about merged cells, through an argument that older ones lack.
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                    if (loaded := book.get_sheet_by_name(name)).width:
                        tables[name] = loaded
        except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise refusal("files.source.other_format") from error
        if not tables:
            raise refusal("files.source.empty")
        # A sheet of notes has a single column.
        self.sheets = tuple(name for name in tables if tables[name].width > 1) or (*tables,)[:1]
        self.sheet = self.sheets[0]
        self._loaded = tables[self.sheet]

    def rewind(self) -> None:
        self._rows, self._next = self._loaded.iter_rows(), 1

    def blocks(self, size: int) -> Iterator[Block]:
        (_, left), (bottom, right) = self._loaded.start, self._loaded.end
        while values := list(islice(self._rows, size // (16 * (right + 1)) + 1)):
            self._next += len(values)
            yield SheetRows(self._next - len(values), left, values)
            self._progress(_LOADED + (1 - _LOADED) * (self._next - 1) / (bottom + 1))


class SheetRows(Block):
    """Rows from the one numbered `first`, without the sheet's `left` empty columns."""

    def __init__(self, first: int, left: int, values: list[list[Any]]) -> None:
        self.first, self.left, self.values = first, left, values

    def rows(self) -> list[FileRow]:
        rows, margin = enumerate(self.values, self.first), [""] * self.left
        return [FileRow(number, margin + list(map(_text, cells))) for number, cells in rows]

    def batch(self, request: Request) -> Batch | None:
        columns = {}
        for at in request.columns:
            cells = list(map(itemgetter(at - self.left), self.values)) if at >= self.left else []
            if not cells or {bool, float} <= set(map(type, cells)):  # A dict takes TRUE for 1.
                return None
            values, codes = Spellings.of(cells)
            columns[at] = Spellings(list(map(_text, values)), codes)
        return Batch(np.arange(len(self.values)) + self.first, columns)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Excel keeps 15 digits; the rest is the noise of binary fractions.
        return Stored(int(cell) if cell.is_integer() else f"{cell:.15g}")
    return str(cell)


def _chosen(sheet: str | int, names: list[str]) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    alike = [name for name in names if bare(name).strip() == bare(str(sheet)).strip()]
    if sheet not in names and len(alike) != 1:
        error = refusal("files.sheet.unknown", "sheet", given=repr(sheet), sheets=listing(names))
        raise error.offering(*(("sheet", name) for name in names))
    return str(sheet) if sheet in names else alike[0]


def _prepared(stream: IO[bytes], progress: OnProgress) -> IO[bytes]:
    """The workbook, known to be within the limits, with the faults of its formulas as text."""
    with ZipFile(stream) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("files.source.other_format")
        unpacked, done, faulty = sum(part.file_size for part in archive.infolist()), 0, set()
        if unpacked > LARGEST_FILE:
            raise refusal("files.sheet.unpacks_too_large")
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            with archive.open(name) as sheet:
                for markup in _measured(sheet):
                    if _ERROR in markup or (b"<f>" in markup and _UNCALCULATED.search(markup)):
                        faulty.add(name)
                    done += len(markup)
                    progress(_MEASURED * done / unpacked)
        if faulty:
            with ZipFile(stream := io.BytesIO(), "w") as copy:
                for name in archive.namelist():
                    part = archive.read(name)
                    if name in faulty:
                        part = _UNCALCULATED.sub(rb'\1 t="e"><v>#UNCALCULATED!</v></c>', part)
                        part = part.replace(_ERROR, b' t="str"')
                    copy.writestr(name, part)
    stream.seek(0)
    return stream


def _measured(sheet: IO[bytes]) -> Iterator[bytes]:
    """A sheet's markup in overlapping pieces, refused once its filled cells span too much."""
    column, height, tail = b"A", 0, b""
    for piece in iter(partial(sheet.read, 2**20), b""):
        markup, tail = tail + piece, piece[-1000:]
        if last := _LAST_FILLED_ROW.match(markup):
            height = max(height, int(last[1]))
            column = max({column, *_FAR_COLUMN.findall(markup)}, key=_column_number)
        if height * _column_number(column) > MOST_CELLS:
            corner = f"{column.decode()}{height}"
            raise refusal("files.sheet.vast", cell=corner, limit=f"{MOST_CELLS:,}")
        yield markup


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)
