"""Bytes become text, a block of whole lines at a time."""

import codecs
import io
import re
from functools import partial

import numpy as np
from charset_normalizer import from_bytes

from ihkam.reading.source import Source
from ihkam.wording import refusal

ENCODINGS = ["utf_8", "utf_16", "cp1256", "cp1252"]
LONGEST_ROW = 10**7
_SAMPLE = 2**14
# An ASCII byte at an even length ends a character in every one of the encodings.
_REST_OF_A_CHARACTER = re.compile(rb"\A(?:(?:..)*?.[\0-\x7f]|.*)", re.DOTALL)


class Text:
    """Any line end reads as a line feed. `line` is the number of the next line."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        codec = "utf-8" if source.was_text else encoding or _encoding_of(source)
        source.stream.seek(0)
        try:
            self._file = io.TextIOWrapper(source.stream, codec, errors="surrogateescape")
        except (LookupError, TypeError):
            raise refusal("files.encoding.unknown", "encoding", given=repr(encoding)) from None
        self.encoding = codecs.lookup(codec).name
        self.line = 1

    def read(self, size: int) -> bytes:
        """About `size` characters and the rest of their last line, as UTF-8."""
        text = ""
        try:
            text, rest = self._file.read(size), self._file.readline(LONGEST_ROW)
            text += rest
            block = text.encode()
        except UnicodeError as error:
            row = self.line + text.count("\n", 0, getattr(error, "start", 0))
            raise refusal("files.encoding.wrong", "encoding", row=row, name=self.encoding) from None
        if len(rest) == LONGEST_ROW:
            row = self.line + text.count("\n")
            raise refusal("files.fault.endless_row", row=row, limit=f"{LONGEST_ROW:,}")
        if block and not block.endswith(b"\n"):
            block += b"\n"
        # Several times faster than `bytes.count`.
        self.line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
        return block.removeprefix(codecs.BOM_UTF8)

    def release(self) -> None:
        """Let go of the stream without closing it."""
        self._file.detach()


def _encoding_of(source: Source) -> str:
    match = from_bytes(_sample(source), cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise refusal("files.encoding.undetected", "encoding")
    return match.encoding


def _sample(source: Source) -> bytes:
    """A large file is not read whole: its first block beyond ASCII stands for it."""
    source.stream.seek(0)
    blocks = iter(partial(source.stream.read, _SAMPLE), b"")
    block = next((block for block in blocks if not block.isascii()), b"")
    rest: bytes = _REST_OF_A_CHARACTER.findall(source.stream.read(_SAMPLE))[0]
    return block + rest
