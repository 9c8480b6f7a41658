"""CSV and TSV: bytes become lines of text, and lines become rows of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import IO, Any

import numpy as np
from charset_normalizer import from_bytes

from ihkam.reading.cells import Batch, Block, FileRow, Request
from ihkam.reading.pandas_csv import split_at_once
from ihkam.reading.progress import OnProgress
from ihkam.reading.source import Content, OpenFile
from ihkam.wording import InputError, language, refusal

ENCODINGS = {"ar": ["utf_8", "utf_16", "cp1256"], "en": ["utf_8", "utf_16", "cp1256", "cp1252"]}
# In order of preference: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,؛،|"
LONGEST_ROW = 10**7
_SAMPLE = 2**12
# An ASCII byte at an even length ends a character in every one of the encodings.
_REST_OF_A_CHARACTER = re.compile(rb"\A(?:(?:..)*?.[\0-\x7f]|.*)", re.DOTALL)
# Some exports tell Excel their separator on a line of its own.
_HINT = re.compile(r'"?sep=([,;|\t])"?\n')


class Delimited(OpenFile):
    """A text file. Its blocks are UTF-8, and any line end reads as a line feed."""

    def __init__(
        self,
        content: Content,
        encoding: str | None,
        separator: str | None,
        quotes: bool | None,
        progress: OnProgress,
    ) -> None:
        super().__init__(content)
        if separator is not None and not re.fullmatch(r'[^\n\r"]', str(separator)):
            raise refusal("files.separator.invalid", "separator", given=repr(separator))
        self.separator, self.quotes, self._progress = separator, quotes, progress
        stream = content.stream
        self._size = max(stream.seek(0, io.SEEK_END), 1)
        try:
            codec = codecs.lookup("utf-8" if content.was_text else encoding or _detected(stream))
            self._codec, self.encoding = codec.name, None if content.was_text else codec.name
            # Decoding is slower than splitting, and Latin-1 lets UTF-8 through byte for byte.
            self._is_utf8 = codec.name in ("utf-8", "utf-8-sig")
            read_as = "latin-1" if self._is_utf8 else codec.name
            self._file = io.TextIOWrapper(stream, read_as, errors="surrogateescape")
        except (LookupError, TypeError):
            raise refusal("files.encoding.unknown", "encoding", given=repr(encoding)) from None
        self._has_hint, self.line = False, 1

    def start(self, default_separator: str) -> str:
        """The first lines, which settle the separator."""
        self.rewind()
        start = self.read(_SAMPLE).decode(errors="replace")
        if start.count("\0") * 8 > len(start):
            raise _not_text("undetected")
        hint = _HINT.match(start)
        self._has_hint = bool(hint)
        present = [hint[1]] if hint else [one for one in SEPARATORS if one in start]
        if len(present) > 1 and not self.separator:
            present = [max(present, key=partial(self._even_rows, start))]
        self.separator = self.separator or [*present, default_separator][0]
        return start

    def rewind(self) -> None:
        self._file.seek(0)
        self.line = 1
        if self._has_hint:
            self.read(0)

    def release(self) -> None:
        """Let go of the stream without closing it."""
        self._file.detach()

    def blocks(self, size: int) -> Iterator[Block]:
        while True:
            first = self.line
            if not (content := self.read(size)):
                return
            yield Lines(self, first, content)
            self._progress(self._file.buffer.tell() / self._size)

    def text(self) -> str:
        self.rewind()
        return self.decoded(self.read(-1), 1)

    def read(self, size: int) -> bytes:
        """About `size` characters and the rest of their last line."""
        text = ""
        try:
            text, rest = self._file.read(size), self._file.readline(LONGEST_ROW)
            text += rest
            block = text.encode("latin-1" if self._is_utf8 else "utf-8")
        except UnicodeError as error:
            row = self.line + text.count("\n", 0, getattr(error, "start", 0))
            raise _not_text("wrong", self._codec, row) from None
        if len(rest) == LONGEST_ROW:
            row = self.line + text.count("\n")
            raise refusal("files.source.endless_row", row=row, limit=f"{LONGEST_ROW:,}")
        if block and not block.endswith(b"\n"):
            block += b"\n"
        self.line += _occurrences(block, "\n")
        return block.removeprefix(codecs.BOM_UTF8)

    def decoded(self, content: bytes, first: int) -> str:
        try:
            return content.decode()
        except UnicodeDecodeError as error:
            row = first + content.count(b"\n", 0, error.start)
            raise _not_text("wrong", self._codec, row) from None

    def reader(self, lines: Iterable[str], **options: Any) -> Any:
        quoting = csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL
        options = {"delimiter": self.separator, "quoting": quoting, **options}
        return csv.reader(lines, skipinitialspace=True, **options)

    def _even_rows(self, start: str, separator: str) -> int:
        """How many rows this separator cuts into the same number of cells."""
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(
                map(len, islice(self.reader(io.StringIO(start), delimiter=separator), 100))
            )
        return max((rows for width, rows in widths.items() if width > 1), default=0)


class Lines(Block):
    """Whole lines of a text file, from the one numbered `first`."""

    def __init__(self, file: Delimited, first: int, content: bytes) -> None:
        self.file, self.first, self.content = file, first, content

    def rows(self) -> list[FileRow]:
        # A text column may hold whole documents. The limit is global, so it is put back.
        limit = csv.field_size_limit(LONGEST_ROW)
        try:
            return list(self._cut())
        finally:
            csv.field_size_limit(limit)

    def batch(self, request: Request) -> Batch | None:
        # pandas takes as long to start as the csv module takes over 500 lines, or 50 kB.
        if len(self.content) + 100 * (self.file.line - self.first) < 50_000:
            return None
        if quoted := self.file.quotes is not False and b'"' in self.content:
            self._end_outside_quotes()
        lines, separator = self.file.line - self.first, str(self.file.separator)
        split = split_at_once(self.content, lines, separator, quoted, request)
        if split is None:
            return None
        texts = self.content.split(b"\n") if split.joined else []
        for first, last in split.joined:
            joined = [line.decode(errors="replace") + "\n" for line in texts[first : last + 1]]
            self._check_quotes(joined, request.width, self.first + first)
        return Batch(split.lines + self.first, split.columns)

    def _end_outside_quotes(self) -> None:
        """Take a few more lines while the quotation marks are odd in number."""
        quotes, more = _occurrences(self.content, '"'), b""
        while (
            (quotes + more.count(b'"')) % 2 and len(more) < _SAMPLE and (line := self.file.read(0))
        ):
            more += line
        self.content += more

    def _cut(self) -> Iterator[FileRow]:
        lines = io.StringIO(self.file.decoded(self.content, self.first)).readlines()
        reader, done, in_block = self.file.reader(self._with_overflow(lines)), 0, len(lines)
        while done < in_block:
            row = self.first + done
            try:
                cells = next(reader)
            except csv.Error:
                raise _stray_quote(row) from None
            if reader.line_num > done + 1:
                self._check_quotes(lines[done : reader.line_num], len(cells), row)
            yield FileRow(row, cells)
            done = reader.line_num

    def _with_overflow(self, lines: list[str]) -> Iterator[str]:
        """The lines, then those after the block for as long as a quoted cell runs on."""
        yield from lines
        while line := self.file.decoded(self.file.read(0), self.first + len(lines)):
            lines.append(line)
            yield line

    def _check_quotes(self, lines: list[str], width: int, row: int) -> None:
        """A cell of several lines may be a stray quote that has swallowed rows."""
        try:
            next(self.file.reader(lines, strict=True))
        except csv.Error:
            raise _stray_quote(row) from None
        # In prose a space follows a comma, so the lines must agree in that too.
        mark = str(self.file.separator)
        shapes = {(line.count(mark), line.count(mark + " ")) for line in lines if line.strip()}
        if self.file.quotes is None and len(shapes) == 1 and min(shapes)[0] >= max(width - 1, 1):
            rows = range(row, row + len(lines))
            error = refusal("files.quotes.swallowed", "quotes", row=row, last=rows[-1])
            raise error.offering(("quotes", False), ("quotes", True), rows=rows)


def _occurrences(content: bytes, character: str) -> int:
    """Several times faster than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


def _not_text(fault: str, codec: str = "", row: int = 1) -> InputError:
    error = refusal(f"files.encoding.{fault}", "encoding", row=row, name=codec)
    others = (name for name in ("utf-8", "cp1256", "cp1252", "utf-16-le") if name != codec)
    return error.offering(*(("encoding", name) for name in others), rows=[row])


def _stray_quote(row: int) -> InputError:
    error = refusal("files.quotes.unclosed", "quotes", row=row)
    return error.offering(("quotes", False), rows=[row])


def _detected(stream: IO[bytes]) -> str:
    """A prefix would not do: Arabic may first appear far down a file."""
    stream.seek(0)
    pieces = iter(partial(stream.read, _SAMPLE), b"")
    sample = next((piece for piece in pieces if not piece.isascii()), b"")
    sample += _REST_OF_A_CHARACTER.findall(stream.read(_SAMPLE))[0]
    # A table never looks like prose, so no reading is ruled out for that, and UTF-8 goes first.
    matches = from_bytes(sample, cp_isolation=ENCODINGS[language()], threshold=100)
    if not matches:
        raise _not_text("undetected")
    return max(matches, key=lambda match: match.encoding == "utf_8").encoding
