"""One way in for every kind of file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ihkam.reading.cells import FileRow
from ihkam.reading.delimited import Delimited, Lines
from ihkam.reading.progress import reporting as meter
from ihkam.reading.source import opened
from ihkam.reading.text import Text
from ihkam.reading.workbook import OLD_OFFICE, ZIP, Cells, Workbook
from ihkam.wording import listing, refusal

Block = Lines | Cells
Progress = Callable[[float], object]
# Parquet, PDF, gzip, NumPy and PNG: files that get chosen by mistake.
_OTHER_FORMATS = (OLD_OFFICE, b"PAR1\x15", b"%PDF-", b"\x1f\x8b", b"\x93NUMPY", b"\x89PNG")


class Format(NamedTuple):
    """What the caller says about how the file is written. None leaves it to be found."""

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    quotes: bool | None = None
    default_separator: str = ","  # For a file that holds none of the usual ones.


class Table(NamedTuple):
    file: Delimited | Workbook
    blocks: Iterator[Block]

    name = property(lambda self: self.file.name)
    sheet = property(lambda self: self.file.sheet)
    sheets = property(lambda self: self.file.sheets)
    encoding = property(lambda self: self.file.encoding)
    separator = property(lambda self: self.file.separator)

    def rows(self, skip: frozenset[int] = frozenset()) -> Iterator[FileRow]:
        """The rows that hold anything, cleaned."""
        rows = (row.cleaned() for block in self.blocks for row in block.rows)
        return (row for row in rows if row.filled and row.number not in skip)

    def text(self) -> str | None:
        """The whole of a text file."""
        if isinstance(self.file, Workbook):
            return None
        stream = self.file.source.stream
        place = stream.tell()
        text = self.file.source.start(-1).decode(self.file.text.encoding, errors="replace")
        stream.seek(place)
        return "\n".join(text.removeprefix("\ufeff").splitlines())

    def require_one_sheet(self) -> None:
        if len(sheets := self.file.sheets) > 1:
            example = repr(sheets[0])
            raise refusal("files.sheet.several", "sheet", sheets=listing(sheets), example=example)


@contextmanager
def open_table(
    given: Any, form: Format | None = None, shown: Progress | bool | None = False
) -> Iterator[Table]:
    form = form or Format()
    with meter(shown) as progress, opened(given) as source:
        size, start = source.size(), source.start(8)

        def reporting(file: Delimited | Workbook) -> Iterator[Block]:
            for block in file.blocks():
                yield block
                progress(file.fraction_read(size))

        if start.startswith(_OTHER_FORMATS):
            raise refusal("files.fault.not_a_workbook")
        if start.startswith(ZIP):
            workbook = Workbook(source, form.sheet, progress)
            yield Table(workbook, reporting(workbook))
            return
        text = Text(source, form.encoding)
        try:
            delimited = Delimited(source, text, form.separator, form.quotes, form.default_separator)
            yield Table(delimited, reporting(delimited))
        finally:
            text.release()


def row_numbers(skip: Iterable[int] | int) -> frozenset[int]:
    """The rows that the caller asks to leave out."""
    rows = list(skip) if isinstance(skip, Iterable) else [skip]
    if not all(hasattr(row, "__index__") for row in rows):
        raise refusal("files.skip.invalid", "skip", given=repr(skip))
    return frozenset(map(int, rows))


def check_choice(argument: str, given: object, *choices: object) -> None:
    if given is not None and given not in choices:
        known = listing(list(map(repr, choices)))
        raise refusal("files.fault.choice", argument=argument, given=repr(given), known=known)
