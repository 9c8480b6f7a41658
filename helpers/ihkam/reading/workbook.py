"""An xlsx workbook: one sheet becomes rows of cells."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import islice
from typing import IO, Any, NamedTuple

from ihkam.reading.cells import FileRow, Stored, bare
from ihkam.reading.source import LARGEST_FILE, Source
from ihkam.wording import listing, refusal

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A sheet is loaded as one full rectangle, so a single far-off cell can ask for gigabytes.
MOST_CELLS = 20_000_000
_CELLS_PER_BLOCK = 100_000
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)\d+"[^>/]*>')
_LAST_FILLED_ROW = re.compile(rb'.*c r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
# Measuring and loading take about this share of the time; the rows take the rest.
_MEASURED, _LOADED = 0.2, 0.5


class Cells(NamedTuple):
    rows: list[FileRow]


class Workbook:
    """The chosen sheet, or the first that holds a table. `sheets` names all that hold one."""

    encoding = separator = None

    def __init__(
        self, source: Source, sheet: str | int | None, progress: Callable[[float], object]
    ) -> None:
        from python_calamine import CalamineWorkbook

        self.name, self._fraction = source.name, _LOADED
        with _readable():
            _check_size(source, progress)
            source.stream.seek(0)
            book = CalamineWorkbook.from_filelike(source.stream)
            names = book.sheet_names
            tables: dict[str, Any] = {}
            for name in names if sheet is None else [_chosen(sheet, names)]:
                # Newer versions warn about merged cells, through an argument that older ones lack.
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                    loaded = book.get_sheet_by_name(name)
                # A sheet of notes has a single column.
                if loaded.width > 1:
                    tables[name] = None if tables else loaded
        if not tables:
            raise refusal("files.fault.empty")
        self.sheets = tuple(tables)
        self.sheet = self.sheets[0]
        self._loaded: Any = tables[self.sheet]

    def blocks(self) -> Iterator[Cells]:
        (_, left), (bottom, _) = self._loaded.start, self._loaded.end
        margin = [""] * left
        rows = (
            FileRow(number, margin + [cell if type(cell) is str else _text(cell) for cell in cells])
            for number, cells in enumerate(self._loaded.iter_rows(), start=1)
        )
        while block := list(islice(rows, _CELLS_PER_BLOCK // (left + self._loaded.width) + 1)):
            self._fraction = _LOADED + (1 - _LOADED) * block[-1].number / (bottom + 1)
            yield Cells(block)

    def fraction_read(self, size: int) -> float:
        return self._fraction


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
        raise refusal("files.sheet.unknown", "sheet", given=repr(sheet), sheets=listing(names))
    return str(sheet) if sheet in names else alike[0]


@contextmanager
def _readable() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise refusal("files.fault.not_a_workbook") from error


def _check_size(source: Source, progress: Callable[[float], object]) -> None:
    with zipfile.ZipFile(source.stream) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("files.fault.not_a_workbook")
        unpacked, done = sum(part.file_size for part in archive.infolist()), 0
        if unpacked > LARGEST_FILE:
            raise refusal("files.fault.unpacks_too_large")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as sheet:
                    for length in _measured(sheet):
                        done += length
                        progress(_MEASURED * done / unpacked)


def _measured(sheet: IO[bytes]) -> Iterator[int]:
    """Refuse a sheet whose filled cells span too much, yielding the length of each piece read."""
    column, height, tail = b"A", 0, b""
    for piece in iter(partial(sheet.read, 2**20), b""):
        markup, tail = tail + piece, piece[-200:]
        if last := _LAST_FILLED_ROW.match(markup):
            height = max(height, int(last[1]))
            columns = {column, *_FILLED_CELL.findall(markup)}
            column = max(columns, key=_column_number)
        if height * _column_number(column) > MOST_CELLS:
            corner = f"{column.decode()}{height}"
            raise refusal("files.fault.vast_sheet", cell=corner, limit=f"{MOST_CELLS:,}")
        yield len(piece)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)
