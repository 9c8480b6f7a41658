"""Whatever the learner hands over becomes one stream of bytes, and then rows of cells."""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from ihkam.reading.cells import Block, FileRow
from ihkam.wording import listing, refusal

LARGEST_FILE = 10**9
# In characters. The top of a file is read row by row, so it comes in small blocks.
SMALL_BLOCK, LARGE_BLOCK = 2**10, 2**21


class Content(NamedTuple):
    stream: IO[bytes]
    path: str | None = None
    was_text: bool = False  # Text that we stored as UTF-8 has no encoding of its own.


class OpenFile(ABC):
    """A text file or one sheet of a workbook. `sheets` names all those that hold a table."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __init__(self, content: Content) -> None:
        self.path = content.path
        self.name = Path(content.path).name if content.path else None

    @abstractmethod
    def rewind(self) -> None: ...

    @abstractmethod
    def blocks(self, size: int) -> Iterator[Block]:
        """The rest of the file, about `size` characters at a time."""

    def text(self) -> str | None:
        """The whole of a text file."""
        return None

    def rows(self, skip: frozenset[int] = frozenset()) -> Iterator[FileRow]:
        """From the top, the rows that hold anything, cleaned."""
        self.rewind()
        for block in self.blocks(SMALL_BLOCK):
            rows = (row.cleaned() for row in block.rows() if row.number not in skip)
            yield from (row for row in rows if any(row.cells))

    def require_one_sheet(self) -> None:
        if len(self.sheets) > 1:
            names = {"sheets": listing(self.sheets), "example": repr(self.sheets[0])}
            answers = (("sheet", name) for name in self.sheets)
            raise refusal("files.sheet.several", "sheet", **names).offering(*answers)


@contextmanager
def opened(given: Any) -> Iterator[Content]:
    """A path, an upload, bytes, an open file or pasted cells. The caller's file stays open."""
    is_pasted = isinstance(given, str) and ("\n" in given or "\r" in given or not given)
    if is_pasted or not isinstance(given, str | os.PathLike):
        yield _from_open_file(given) if hasattr(given, "read") else _from_memory(given)
        return
    try:
        stream = open(os.path.expanduser(given), "rb")  # noqa: SIM115, PTH111, PTH123
    except (OSError, ValueError) as error:
        fault = "no_file" if isinstance(error, FileNotFoundError) else "unreadable"
        raise refusal(f"files.source.{fault}", path=given, folder=Path.cwd()) from None
    with stream:
        yield _from_open_file(stream)


def _from_open_file(file: Any) -> Content:
    path = file.name if isinstance(getattr(file, "name", None), str) else None
    if getattr(file, "closed", False):
        raise refusal("files.source.closed")
    if getattr(file, "seekable", bool)():
        if isinstance(file, io.BufferedReader | io.BytesIO | io.TextIOWrapper):
            _check_size(file.seek(0, os.SEEK_END))
        file.seek(0)
        if isinstance(file, io.BufferedReader | io.BytesIO):
            return Content(file, path)
    copy, was_text = io.BytesIO(), False
    try:
        while piece := file.read(LARGE_BLOCK):
            was_text = isinstance(piece, str)
            copy.write(piece.encode() if was_text else piece)
            _check_size(copy.tell())
    except UnicodeError as error:
        raise refusal("files.source.opened_as_text") from error
    return Content(copy, path, was_text)


def _from_memory(given: Any) -> Content:
    if isinstance(given, str | bytes | bytearray | memoryview):
        _check_size(len(given))
        if isinstance(given, str):
            return Content(io.BytesIO(given.encode(errors="surrogatepass")), was_text=True)
        return Content(io.BytesIO(given))
    if isinstance(given, Mapping) and "content" in given:
        return _from_memory(given["content"])._replace(path=given.get("name"))
    uploads = getattr(given, "value", given)
    if isinstance(uploads, tuple | list) and all(isinstance(one, Mapping) for one in uploads):
        if len(uploads) != 1:
            raise refusal("files.source.uploads", found=len(uploads))
        return _from_memory(uploads[0])
    raise refusal("files.source.not_a_file", kind=type(given).__name__)


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise refusal("files.source.too_large")
