"""Whatever the learner hands over, even a workbook, becomes lines of text."""

import codecs
import io
import os
import re
import sys
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from charset_normalizer import from_bytes

from ihkam.reading.options import Options, unclear
from ihkam.reading.workbook import LARGEST_FILE, as_csv, load_sheet
from ihkam.wording import InputError, language, refusal, say

LONGEST_ROW = 10**7
SAMPLE = 2**12  # Enough to tell the encoding and the separator by.
PATIENCE, PAUSE = 1.0, 0.2  # Seconds before progress is first shown, and between showings.
ENCODINGS = {"ar": ["utf_8", "utf_16", "cp1256"], "en": ["utf_8", "utf_16", "cp1256", "cp1252"]}
# An ASCII byte at an even length ends a character in every one of the encodings.
_REST_OF_A_CHARACTER = re.compile(rb"\A(?:(?:..)*?.[\0-\x7f]|.*)", re.DOTALL)
# Old Office, Parquet, PDF, gzip, NumPy and PNG: files that get chosen by mistake.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"%PDF-", b"\x1f\x8b", b"\x93NUMPY", b"\x89PNG")


class TextSource:
    """A path, an upload, bytes, an open file or pasted cells, read as UTF-8 with line feeds.

    Of a workbook it reads the chosen `sheet`, or the first of the `sheets` that hold a table.
    """

    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __init__(self, given: Any, options: Options, afterwards: ExitStack) -> None:
        self.options = options
        # By column, the fractions that a workbook holds as numbers: their point is surely decimal.
        self.stored: dict[int, set[str]] = defaultdict(set)
        self._done, self._due, self._shown = 0.0, time.monotonic() + PATIENCE, ""
        afterwards.callback(self._show, "")
        given, self.path = _with_path(given, afterwards)
        stream, is_text = _as_bytes(given)
        if stream.seek(0, io.SEEK_END) > LARGEST_FILE:
            raise refusal("files.source.too_large")
        stream.seek(0)
        signature = stream.read(8)
        if signature.startswith(_OTHER_FORMATS):
            raise refusal("files.source.other_format")
        if signature.startswith(b"PK\x03\x04"):  # xlsx is a zip.
            self.sheets, loaded = load_sheet(stream, options.sheet)
            self.sheet = self.sheets[0]
            stream, is_text = as_csv(loaded, self.stored, self.tell_progress), True
        self._stream, self._size = stream, max(stream.seek(0, io.SEEK_END), 1)
        try:
            codec = codecs.lookup("utf-8" if is_text else options.encoding or _detected(stream))
            self._codec, self.encoding = codec.name, None if is_text else codec.name
            # Decoding is slower than splitting, and Latin-1 lets UTF-8 through byte for byte.
            self._is_utf8 = codec.name in ("utf-8", "utf-8-sig")
            read_as = "latin-1" if self._is_utf8 else codec.name
            self._file = io.TextIOWrapper(stream, read_as, errors="surrogateescape")
        except (LookupError, TypeError):
            raise not_text("unknown", repr(options.encoding)) from None
        afterwards.callback(self._file.detach)  # The stream is for its owner to close.

    def text(self) -> str | None:
        """The whole of a text file."""
        return None if self.sheet else self._decoded(self._read(-1, from_top=True), 1)

    def _read(self, size: int = 0, from_top: bool = False) -> bytes:
        """About `size` characters and the rest of their last line."""
        if from_top:
            self._file.seek(0)
            self._line = 1
        text = ""
        try:
            text, rest = self._file.read(size), self._file.readline(LONGEST_ROW)
            text += rest
            block = text.encode("latin-1" if self._is_utf8 else "utf-8")
        except UnicodeError as error:
            row = self._line + text.count("\n", 0, getattr(error, "start", 0))
            raise not_text("wrong", self._codec, row) from None
        if len(rest) == LONGEST_ROW:
            row = self._line + text.count("\n")
            raise refusal("files.source.endless_row", row=row, limit=f"{LONGEST_ROW:,}")
        if block and not block.endswith(b"\n"):
            block += b"\n"
        self._line += occurrences(block, "\n")
        return block.removeprefix(codecs.BOM_UTF8)

    def _decoded(self, content: bytes, first: int) -> str:
        try:
            return content.decode()
        except UnicodeDecodeError as error:
            row = first + content.count(b"\n", 0, error.start)
            raise not_text("wrong", self._codec, row) from None

    def tell_progress(self, fraction: float) -> None:
        """To the caller's function or, if the load is slow, to the notebook or terminal."""
        self._done = max(fraction, self._done)  # A file may be read more than once.
        if callable(self.options.progress):
            self.options.progress(self._done)
        elif self.options.progress is not False and time.monotonic() >= self._due:
            self._due = time.monotonic() + PAUSE
            self._show(say("files.progress", percent=f"{self._done:.0%}"))

    def _show(self, text: str) -> None:
        """Write over what was shown before."""
        stream = sys.stdout if (in_notebook := hasattr(sys.stdout, "pub_thread")) else sys.stderr
        if (text or self._shown) and (in_notebook or (stream and stream.isatty())):
            print(f"\r{text.ljust(len(self._shown))}\r", end="", file=stream, flush=True)
            self._shown = text


def occurrences(content: bytes, character: str) -> int:
    """Several times faster than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


def not_text(fault: str, codec: str = "", row: int = 1) -> InputError:
    others = (name for name in ("utf-8", "cp1256", "cp1252", "utf-16-le") if name != codec)
    return unclear(f"files.encoding.{fault}", "encoding", others, row=row, name=codec)


def _detected(stream: IO[bytes]) -> str:
    """A prefix would not do: Arabic may first appear far down a file."""
    stream.seek(0)
    pieces = iter(partial(stream.read, SAMPLE), b"")
    sample = next((piece for piece in pieces if not piece.isascii()), b"")
    sample += _REST_OF_A_CHARACTER.findall(stream.read(SAMPLE))[0]
    # A table never looks like prose, so no reading is ruled out for that, and UTF-8 goes first.
    matches = from_bytes(sample, cp_isolation=ENCODINGS[language()], threshold=100)
    if not matches:
        raise not_text("undetected")
    return max(matches, key=lambda match: match.encoding == "utf_8").encoding


def _with_path(given: Any, afterwards: ExitStack) -> tuple[Any, str | None]:
    """A file or its contents, and what it is called."""
    is_pasted = isinstance(given, str) and ("\n" in given or "\r" in given or not given)
    if isinstance(given, str | os.PathLike) and not is_pasted:
        try:
            given = afterwards.enter_context(Path(given).expanduser().open("rb"))
        except (OSError, ValueError, RuntimeError) as error:
            fault = "no_file" if isinstance(error, FileNotFoundError) else "unreadable"
            raise refusal(f"files.source.{fault}", path=given, folder=Path.cwd()) from None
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
        while (piece := source.read(2**20)) and copy.tell() <= LARGEST_FILE:
            copy.write(piece.encode() if isinstance(piece, str) else piece)
    except (OSError, ValueError) as error:
        raise refusal("files.source.badly_opened") from error
    return copy, isinstance(piece, str)
