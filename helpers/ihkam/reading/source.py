"""Whatever the learner hands over becomes one open file."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from ihkam.reading.delimited import Delimited
from ihkam.reading.table import LARGE_BLOCK, LARGEST_FILE, OpenFile, Options
from ihkam.reading.workbook import Workbook
from ihkam.wording import refusal

# Old Office, Parquet, PDF, gzip, NumPy and PNG: files that get chosen by mistake.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"%PDF-", b"\x1f\x8b", b"\x93NUMPY", b"\x89PNG")


@contextmanager
def open_table(given: Any, options: Options) -> Iterator[OpenFile]:
    """A path, an upload, bytes, an open file or pasted cells. The caller's file stays open."""
    with ExitStack() as afterwards:
        is_pasted = isinstance(given, str) and ("\n" in given or "\r" in given or not given)
        if isinstance(given, str | os.PathLike) and not is_pasted:
            try:
                given = afterwards.enter_context(Path(given).expanduser().open("rb"))
            except (OSError, ValueError, RuntimeError) as error:
                fault = "no_file" if isinstance(error, FileNotFoundError) else "unreadable"
                raise refusal(f"files.source.{fault}", path=given, folder=Path.cwd()) from None
        source, path = _with_path(given)
        stream, was_text = _as_bytes(source)
        if stream.seek(0, io.SEEK_END) > LARGEST_FILE:
            raise refusal("files.source.too_large")
        stream.seek(0)
        signature = stream.read(8)
        if signature.startswith(_OTHER_FORMATS):
            raise refusal("files.source.other_format")
        kind = Workbook if signature.startswith(b"PK\x03\x04") else Delimited  # xlsx is a zip.
        file = kind(stream, path, options, was_text)
        afterwards.callback(file.show, "")
        yield file
        file.tell_progress(1.0)


def _with_path(given: Any) -> tuple[Any, str | None]:
    """A file or its contents, and what it is called."""
    uploads = getattr(given, "value", given)
    if isinstance(uploads, tuple | list) and all(isinstance(one, Mapping) for one in uploads):
        if len(uploads) != 1:
            raise refusal("files.source.uploads", found=len(uploads))
        given = uploads[0]
    if isinstance(given, Mapping) and "content" in given:
        return given["content"], given.get("name")
    return given, given.name if isinstance(getattr(given, "name", None), str) else None


def _as_bytes(source: Any) -> tuple[IO[bytes], bool]:
    """A stream that can be read again, and whether it was text, which is now UTF-8."""
    if isinstance(source, str):
        return io.BytesIO(source.encode(errors="surrogatepass")), True
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(source), False
    if not hasattr(source, "read"):
        raise refusal("files.source.not_a_file", kind=type(source).__name__)
    copy = io.BytesIO()
    try:
        if getattr(source, "seekable", bool)():
            source.seek(0)
            if isinstance(source, io.BufferedReader | io.BytesIO):
                return source, False
        while (piece := source.read(LARGE_BLOCK)) and copy.tell() <= LARGEST_FILE:
            copy.write(piece.encode() if isinstance(piece, str) else piece)
    except (OSError, ValueError) as error:
        raise refusal("files.source.badly_opened") from error
    return copy, isinstance(piece, str)
