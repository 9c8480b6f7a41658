"""Bytes become text, a block of whole lines at a time."""

import codecs
import io
import re
from functools import partial

import numpy as np
from charset_normalizer import from_bytes

from ihkam.files.source import Source
from ihkam.wording import InputError, say

ENCODINGS = ["utf_8", "utf_16", "cp1256", "cp1252"]
LONGEST_ROW = 10**7
_SAMPLE = 2**14
_BETWEEN_WORDS = re.compile(rb"[^A-Za-z\x80-\xff]+")


class Text:
    """Any line end reads as a line feed. `line` is the number of the next line."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        codec = "utf-8" if source.was_text else encoding or _encoding_of(source)
        source.stream.seek(0)
        try:
            self._file = io.TextIOWrapper(source.stream, codec, errors="surrogateescape")
        except (LookupError, TypeError):
            raise InputError(say("files.encoding.unknown", given=repr(encoding))) from None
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
            raise InputError(say("files.encoding.wrong", row=row, name=self.encoding)) from None
        if len(rest) == LONGEST_ROW:
            row = self.line + text.count("\n")
            raise InputError(say("files.fault.endless_row", row=row, limit=f"{LONGEST_ROW:,}"))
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
        raise InputError(say("files.encoding.undetected"))
    return match.encoding


def _sample(source: Source) -> bytes:
    """The first words that go beyond ASCII, since only they tell encodings apart."""
    if (mark := source.start(2)) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return mark
    source.stream.seek(0)
    pieces = iter(partial(source.stream.read, _SAMPLE), b"")
    piece = next((piece for piece in pieces if not piece.isascii()), b"")
    # The last word may be cut inside a character, unless the file ends there.
    more = source.stream.read(_SAMPLE // 8)
    *whole, _ = _BETWEEN_WORDS.split(piece + more + b" " * (len(more) < _SAMPLE // 8))
    words = b"".join(word + b" " for word in dict.fromkeys(whole) if not word.isascii())
    # A few class names are too short to judge, so they are repeated.
    return words * (1 + 400 // max(len(words), 1))
