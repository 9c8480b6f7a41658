"""An xlsx workbook: one sheet becomes rows of cells."""

import io
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from itertools import islice
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from ihkam.reading.cells import FileRow, Stored, shared
from ihkam.reading.table import LARGEST_FILE, Block, OpenFile, Options, unclear
from ihkam.wording import listing, refusal

# A sheet is loaded as one full rectangle, so a single far-off cell can ask for gigabytes.
MOST_CELLS = 20_000_000
# The 19 columns before T stay within that limit on the tallest sheet.
_FAR_COLUMN = re.compile(rb'c r="([T-Z]|[A-Z]{2,3})\d+"[^>/]*>')
_LAST_FILLED_ROW = re.compile(rb'.*c r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
# calamine reads an error, and a formula that was never calculated, as an empty cell.
_ERROR = b' t="e"'
_UNCALCULATED = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LOADED = 0.6  # Loading takes about this share of the time; the rows take the rest.


class Workbook(OpenFile):
    """The chosen sheet, or the first that holds a table."""

    def __init__(self, stream: IO[bytes], path: str | None, options: Options, *_: object) -> None:
        from python_calamine import CalamineError, CalamineWorkbook

        super().__init__(path, options)
        tables: dict[str, Any] = {}
        try:
            book = CalamineWorkbook.from_filelike(_prepared(stream))
            for name in _chosen(options.sheet, book.sheet_names):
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

    def blocks(self, sizes: Iterable[int]) -> Iterator[Block]:
        # calamine leaves out the empty columns on the left.
        margin, (bottom, right) = [""] * self._loaded.start[1], self._loaded.end
        numbered = enumerate(self._loaded.iter_rows(), start=1)
        rows = (FileRow(number, margin + list(map(_text, cells))) for number, cells in numbered)
        for size in sizes:
            if not (block := list(islice(rows, size // (16 * (right + 1)) + 1))):
                return
            yield block.copy, lambda request: None
            self.tell_progress(_LOADED + (1 - _LOADED) * block[-1].number / (bottom + 1))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Excel keeps 15 digits; the rest is the noise of binary fractions.
        return Stored(int(cell) if cell.is_integer() else f"{cell:.15g}")
    return str(cell)


def _chosen(sheet: str | int | None, names: list[str]) -> list[str]:
    if sheet is None:
        return names
    found = [name for at, name in enumerate(names) if sheet in (name, at)][:1]
    found = found or [name for name in names if shared([name.strip()], [str(sheet)])]
    if len(found) != 1:
        slots = {"given": repr(sheet), "sheets": listing(names)}
        raise unclear("files.sheet.unknown", "sheet", names, **slots)
    return found


def _prepared(stream: IO[bytes]) -> IO[bytes]:
    """The workbook, known to be within the limits, with the faults of its formulas as text."""
    with ZipFile(stream) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("files.source.other_format")
        if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
            raise refusal("files.sheet.unpacks_too_large")
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if faulty := [name for name in sheets if _has_faults(archive.open(name))]:
            with ZipFile(stream := io.BytesIO(), "w") as copy:
                for name in archive.namelist():
                    part = archive.read(name)
                    if name in faulty:
                        part = _UNCALCULATED.sub(rb'\1 t="e"><v>#UNCALCULATED!</v></c>', part)
                        part = part.replace(_ERROR, b' t="str"')
                    copy.writestr(name, part)
    stream.seek(0)
    return stream


def _has_faults(sheet: IO[bytes]) -> bool:
    """Whether any formula failed. A sheet whose filled cells span too much is refused."""
    column, height, tail, found = b"A", 0, b"", False
    for piece in iter(partial(sheet.read, 2**20), b""):
        markup, tail = tail + piece, piece[-1000:]
        if last := _LAST_FILLED_ROW.match(markup):
            height = max(height, int(last[1]))
            column = max({column, *_FAR_COLUMN.findall(markup)}, key=_column_number)
        if height * _column_number(column) > MOST_CELLS:
            corner = f"{column.decode()}{height}"
            raise refusal("files.sheet.vast", cell=corner, limit=f"{MOST_CELLS:,}")
        found |= _ERROR in markup or bool(b"<f>" in markup and _UNCALCULATED.search(markup))
    return found


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)
