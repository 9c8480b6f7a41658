"""Whatever the learner hands over becomes one stream of bytes."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from ihkam.wording import refusal

LARGEST_FILE = 10**9


class Source(NamedTuple):
    stream: IO[bytes]
    name: str | None = None
    was_text: bool = False  # Text that we stored as UTF-8 has no encoding of its own.

    def size(self) -> int:
        return self.stream.seek(0, os.SEEK_END)

    def start(self, length: int) -> bytes:
        self.stream.seek(0)
        return self.stream.read(length)


@contextmanager
def opened(given: Any) -> Iterator[Source]:
    """A path, an upload, bytes, an open file or pasted cells. The caller's file stays open."""
    is_pasted = isinstance(given, str) and ("\n" in given or "\r" in given or not given)
    if isinstance(given, str | os.PathLike) and not is_pasted:
        path = Path(given).expanduser()
        try:
            stream = path.open("rb")
        except (OSError, ValueError) as error:
            fault = "no_file" if isinstance(error, FileNotFoundError) else "unreadable"
            raise refusal(f"files.fault.{fault}", path=path, folder=Path.cwd()) from None
        with stream:
            yield _checked(_from_open_file(stream))
    else:
        yield _checked(_from_open_file(given) if hasattr(given, "read") else _from_memory(given))


def _checked(source: Source) -> Source:
    _check_size(source.size())
    return source


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise refusal("files.fault.too_large")


def _from_open_file(file: Any) -> Source:
    path = getattr(file, "name", None)
    name = Path(path).name if isinstance(path, str) else None
    if getattr(file, "closed", False):
        raise refusal("files.fault.closed")
    if isinstance(file, io.BufferedReader | io.BytesIO) and file.seekable():
        return Source(file, name)
    if isinstance(file, io.TextIOWrapper) and file.seekable():
        _check_size(file.buffer.seek(0, os.SEEK_END))
    if getattr(file, "seekable", bool)():
        file.seek(0)
    copy, was_text = io.BytesIO(), False
    try:
        while piece := file.read(2**20):
            was_text = isinstance(piece, str)
            copy.write(_stored(piece) if was_text else piece)
            _check_size(copy.tell())
    except UnicodeError as error:
        raise refusal("files.fault.opened_as_text") from error
    return Source(copy, name, was_text)


def _from_memory(given: Any) -> Source:
    if isinstance(given, str | bytes | bytearray | memoryview):
        _check_size(len(given))
        if isinstance(given, str):
            return Source(io.BytesIO(_stored(given)), was_text=True)
        return Source(io.BytesIO(given))
    if isinstance(given, Mapping) and "content" in given:
        return _from_memory(given["content"])._replace(name=given.get("name"))
    uploads = getattr(given, "value", given)
    if isinstance(uploads, tuple | list) and all(isinstance(one, Mapping) for one in uploads):
        if len(uploads) != 1:
            raise refusal("files.fault.uploads", found=len(uploads))
        return _from_memory(uploads[0])
    raise refusal("files.fault.not_a_source", kind=type(given).__name__)


def _stored(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
