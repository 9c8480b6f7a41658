"""One way in for every kind of file."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from ihkam.reading.delimited import Delimited
from ihkam.reading.progress import Meter, OnProgress
from ihkam.reading.source import OpenFile, opened
from ihkam.reading.workbook import Workbook
from ihkam.wording import listing, refusal

__all__ = ["Format", "OnProgress", "check_choice", "open_table", "row_numbers"]

_ZIP = b"PK\x03\x04"
# Old Office, Parquet, PDF, gzip, NumPy and PNG: files that get chosen by mistake.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"%PDF-", b"\x1f\x8b", b"\x93NUMPY", b"\x89PNG")
_JSON = re.compile(r'\s*(\[\s*)?(\{\s*"[^"]*"\s*:|\[\s*"[^"]*"\s*,)')
_JSON_LINES = re.compile(r"[]}]\s*\n\s*[\[{]")


class Format(NamedTuple):
    """What the caller says about how the file is written. None leaves it to be found."""

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    quotes: bool | None = None
    default_separator: str = ","  # For a file that holds none of the usual ones.


@contextmanager
def open_table(
    given: Any, form: Format | None = None, progress: OnProgress | bool | None = False
) -> Iterator[OpenFile]:
    """`progress` is a function to tell, False for silence, or None for a meter on a slow load."""
    form, meter = form or Format(), Meter(progress)
    with opened(given) as content, ExitStack() as afterwards:
        afterwards.callback(meter.clear)
        signature = content.stream.read(8)
        if signature.startswith(_OTHER_FORMATS):
            raise refusal("files.source.other_format")
        if signature.startswith(_ZIP):
            yield Workbook(content, form.sheet, meter)
        else:
            file = Delimited(content, form.encoding, form.separator, form.quotes, meter)
            afterwards.callback(file.release)
            start = file.start(form.default_separator)
            if _JSON.match(start) and not form.separator:
                lines = bool(_JSON_LINES.search(start)) or (file.name or "").endswith("jsonl")
                call = f"pd.read_json({file.path or 'file.json'!r}, lines={lines}, dtype=False)"
                raise refusal(f"files.source.{'json_lines' if lines else 'json'}", call=call)
            yield file
        meter(1.0)


def row_numbers(given: Iterable[int] | int, argument: str = "skip") -> frozenset[int]:
    rows = list(given) if isinstance(given, Iterable) else [given]
    if not all(hasattr(row, "__index__") for row in rows):
        raise refusal("files.argument.not_rows", argument, name=argument, given=repr(given))
    return frozenset(map(int, rows))


def check_choice(argument: str, given: object, *choices: object) -> None:
    if given is not None and given not in choices:
        known = listing(list(map(repr, choices)))
        raise refusal("files.argument.choice", name=argument, given=repr(given), known=known)
