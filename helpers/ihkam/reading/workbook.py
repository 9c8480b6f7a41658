"""One sheet of an xlsx workbook becomes the text of a CSV file."""

import csv
import io
import re
import warnings
import zlib
from collections.abc import Callable
from functools import partial, reduce
from itertools import count
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from ihkam.reading.cells import shared
from ihkam.reading.options import unclear
from ihkam.wording import listing, refusal

LARGEST_FILE = 10**9  # Bytes; for a workbook, once it is unpacked.
# A sheet is loaded as one full rectangle, so a single far-off cell can ask for gigabytes.
MOST_CELLS = 20_000_000
# The 19 columns before T stay within that limit on the tallest sheet.
_FAR_COLUMN = re.compile(rb'c r="([T-Z]|[A-Z]{2,3})\d+"[^>/]*>')
_LAST_FILLED_ROW = re.compile(rb'.*c r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
# calamine reads an error, and a formula that was never calculated, as an empty cell.
_ERROR = b' t="e"'
_UNCALCULATED = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LOADED = 0.6  # Loading takes about this share of the time; the rows take the rest.


def load_sheet(stream: IO[bytes], chosen: str | int | None) -> tuple[tuple[str, ...], Any]:
    """The names of the sheets that hold a table, or just the chosen one, and the first of them."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(_prepared(stream))
        names = book.sheet_names
        if chosen is not None:
            exact = [name for at, name in enumerate(names) if chosen in (name, at)]
            names = exact[:1] or [name for name in names if shared([name.strip()], [str(chosen)])]
            if len(names) != 1:
                slots = {"given": repr(chosen), "sheets": listing(book.sheet_names)}
                raise unclear("files.sheet.unknown", "sheet", book.sheet_names, **slots)
        # Newer versions warn about merged cells, through an argument that older ones lack.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            tables = {name: one for name in names if (one := book.get_sheet_by_name(name)).width}
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise refusal("files.source.other_format") from error
    if not tables:
        raise refusal("files.source.empty")
    # A sheet of notes has a single column.
    names = [name for name in tables if tables[name].width > 1] or list(tables)[:1]
    return tuple(names), tables[names[0]]


def as_csv(sheet: Any, stored: dict[int, set[str]], progress: Callable[[float], None]) -> IO[bytes]:
    """A line for each row, so that rows keep their numbers. Fractions are noted in `stored`."""

    def written(column: int, cell: object) -> str:
        if not isinstance(cell, float):
            return str(cell).replace("\n", " ").replace("\r", " ")
        if cell.is_integer():
            return str(int(cell))
        # Excel keeps 15 digits; the rest is the noise of binary fractions.
        stored[column].add(number := f"{cell:.15g}")
        return number

    writer = csv.writer(text := io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""))
    margin = [""] * sheet.start[1]  # calamine leaves out the empty columns on the left.
    for at, cells in enumerate(sheet.iter_rows()):
        writer.writerow([*margin, *map(written, count(len(margin)), cells)])
        if at % 10_000 == 0:
            progress(_LOADED + (1 - _LOADED) * at / (sheet.end[0] + 1))
    return text.detach()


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
