"""CSV and TSV: bytes become lines of text, and lines become rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import IO, Any

import numpy as np
from charset_normalizer import from_bytes

from ihkam.reading.cells import FileRow
from ihkam.reading.pandas_csv import Batch, Request, split_at_once
from ihkam.reading.table import Block, OpenFile, Options, unclear
from ihkam.wording import InputError, language, refusal

ENCODINGS = {"ar": ["utf_8", "utf_16", "cp1256"], "en": ["utf_8", "utf_16", "cp1256", "cp1252"]}
# In order of preference: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,؛،|"
LONGEST_ROW = 10**7
_SAMPLE = 2**12
# An ASCII byte at an even length ends a character in every one of the encodings.
_REST_OF_A_CHARACTER = re.compile(rb"\A(?:(?:..)*?.[\0-\x7f]|.*)", re.DOTALL)
_JSON = re.compile(r'\s*(\[\s*)?(\{\s*"[^"]*"\s*:|\[\s*"[^"]*"\s*,)')


class _Borrowed(io.TextIOWrapper):
    def close(self) -> None:
        """The stream is for its owner to close."""


class Delimited(OpenFile):
    """A text file. It is read as UTF-8 bytes, in which any line end is a line feed."""

    separator: str

    def __init__(self, stream: IO[bytes], path: str | None, options: Options, was_text: bool):
        super().__init__(path, options)
        if options.separator is not None and not re.fullmatch(r'[^\n\r"]', str(options.separator)):
            raise refusal("files.separator.invalid", "separator", given=repr(options.separator))
        self._stream, self._size = stream, max(stream.seek(0, io.SEEK_END), 1)
        try:
            codec = codecs.lookup("utf-8" if was_text else options.encoding or _detected(stream))
            self._codec, self.encoding = codec.name, None if was_text else codec.name
            # Decoding is slower than splitting, and Latin-1 lets UTF-8 through byte for byte.
            self._is_utf8 = codec.name in ("utf-8", "utf-8-sig")
            read_as = "latin-1" if self._is_utf8 else codec.name
            self._file = _Borrowed(stream, read_as, errors="surrogateescape")
        except (LookupError, TypeError):
            raise _not_text("unknown", repr(options.encoding)) from None
        start = self._read(_SAMPLE, from_top=True).decode(errors="replace")
        if start.count("\0") * 8 > len(start):
            raise _not_text("undetected")
        if _JSON.match(start) and not options.separator:
            lines = bool(re.search(r"[]}]\s*\n\s*[\[{]", start)) or str(path).endswith("jsonl")
            call = f"pd.read_json({path or 'file.json'!r}, lines={lines}, dtype=False)"
            raise refusal(f"files.source.{'json_lines' if lines else 'json'}", call=call)
        present = options.separator or [one for one in SEPARATORS if one in start] or ","
        evenness = partial(self._even_rows, start)
        self.separator = max(present, key=evenness) if present[1:] else present[0]

    def blocks(self, sizes: Iterable[int]) -> Iterator[Block]:
        for number, size in enumerate(sizes):
            first = self._line if number else 1
            if not (content := self._read(size, from_top=first == 1)):
                return
            # A few more lines are taken while the quotation marks are odd in number.
            odd, more = b'"' in content and _occurrences(content, '"') % 2, b""
            while odd != more.count(b'"') % 2 and len(more) < _SAMPLE and (line := self._read()):
                more += line
            content += more
            yield partial(self._rows, first, content), partial(self._batch, first, content)
            self.tell_progress(self._stream.tell() / self._size)

    def text(self) -> str:
        return self._decoded(self._read(-1, from_top=True), 1)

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
            raise _not_text("wrong", self._codec, row) from None
        if len(rest) == LONGEST_ROW:
            row = self._line + text.count("\n")
            raise refusal("files.source.endless_row", row=row, limit=f"{LONGEST_ROW:,}")
        if block and not block.endswith(b"\n"):
            block += b"\n"
        self._line += _occurrences(block, "\n")
        return block.removeprefix(codecs.BOM_UTF8)

    def _decoded(self, content: bytes, first: int) -> str:
        try:
            return content.decode()
        except UnicodeDecodeError as error:
            row = first + content.count(b"\n", 0, error.start)
            raise _not_text("wrong", self._codec, row) from None

    def _reader(self, lines: Iterable[str], mark: str, **form: Any) -> Any:
        quoting: Any = csv.QUOTE_NONE if self.options.quotes is False else csv.QUOTE_MINIMAL
        return csv.reader(lines, delimiter=mark, quoting=quoting, skipinitialspace=True, **form)

    def _even_rows(self, start: str, separator: str) -> int:
        """How many rows this separator cuts into the same number of cells."""
        widths: list[int] = []
        with suppress(csv.Error):
            widths += map(len, islice(self._reader(io.StringIO(start), separator), 100))
        return max(map(widths.count, set(widths) - {0, 1}), default=0)

    def _batch(self, first: int, content: bytes, request: Request) -> Batch | None:
        # pandas takes as long to start as the csv module takes over 500 lines, or 50 kB.
        if len(content) + 100 * (self._line - first) < 50_000:
            return None
        quoted = self.options.quotes is not False and b'"' in content
        split = split_at_once(content, self._line - first, self.separator, quoted, request)
        if split is None:
            return None
        batch, spans = split
        lines = content.split(b"\n") if spans else []
        for start, end in spans:
            joined = [line.decode(errors="replace") + "\n" for line in lines[start : end + 1]]
            self._check_quotes(joined, request.width, first + start)
        return Batch(batch.rows + first, batch.columns)

    def _rows(self, first: int, content: bytes) -> list[FileRow]:
        lines = io.StringIO(self._decoded(content, first)).readlines()
        reader = self._reader(self._with_overflow(lines), self.separator)
        rows, done, in_block = [], 0, len(lines)
        # A text column may hold whole documents. The limit is global, so it is put back.
        limit = csv.field_size_limit(LONGEST_ROW)
        try:
            while done < in_block:
                rows.append(row := FileRow(first + done, next(reader)))
                if reader.line_num > done + 1:
                    self._check_quotes(lines[done : reader.line_num], len(row.cells), row.number)
                done = reader.line_num
        except csv.Error:
            raise unclear("files.quotes.unclosed", "quotes", [False], row=first + done) from None
        finally:
            csv.field_size_limit(limit)
        return rows

    def _with_overflow(self, lines: list[str]) -> Iterator[str]:
        """The lines, then those after the block for as long as a quoted cell runs on."""
        yield from lines
        while line := self._decoded(self._read(), self._line - 1):
            lines.append(line)
            yield line

    def _check_quotes(self, lines: list[str], width: int, row: int) -> None:
        """A cell of several lines may be a stray quote that has swallowed rows."""
        mark = self.separator
        try:
            next(self._reader(lines, mark, strict=True))
        except csv.Error:
            raise unclear("files.quotes.unclosed", "quotes", [False], row=row) from None
        # In prose a space follows a comma, so the lines must agree in that too.
        shapes = {(line.count(mark), line.count(mark + " ")) for line in lines if line.strip()}
        if self.options.quotes is None and len(shapes) == 1 and min(shapes)[0] >= max(width - 1, 1):
            last = row + len(lines) - 1
            raise unclear("files.quotes.swallowed", "quotes", [False, True], row=row, last=last)


def _occurrences(content: bytes, character: str) -> int:
    """Several times faster than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


def _not_text(fault: str, codec: str = "", row: int = 1) -> InputError:
    others = (name for name in ("utf-8", "cp1256", "cp1252", "utf-16-le") if name != codec)
    return unclear(f"files.encoding.{fault}", "encoding", others, row=row, name=codec)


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
