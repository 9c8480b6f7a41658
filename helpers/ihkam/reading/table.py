"""What the caller says about a table, and the open file that gives its rows a block at a time."""

import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from ihkam.labels.names import Labels, distinct_classes
from ihkam.reading.cells import FileRow, clean
from ihkam.reading.pandas_csv import Batch, Request
from ihkam.wording import InputError, listing, refusal, say
from ihkam.wording.typed import DECIMAL_MARKS

LARGEST_FILE = 10**9
# In characters. The top of a file is read row by row, so it comes in small blocks.
SMALL_BLOCK, LARGE_BLOCK = 2**10, 2**21
PATIENCE, PAUSE = 1.0, 0.2  # Seconds before progress is first shown, and between showings.
FileFacts = tuple[str | None, str | None, str | None, str | None]
# Consecutive rows: one by one, or at once if that is quicker and all have the right width.
Block = tuple[Callable[[], list[FileRow]], Callable[[Request], Batch | None]]


@dataclass
class Options:
    """What the caller says about a table. None leaves it to be found, or asked about."""

    labels: Labels = None
    spellings: str | None = None
    skip: Iterable[int] | int = ()
    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    quotes: bool | None = None
    progress: Callable[[float], object] | bool | None = None

    def __post_init__(self) -> None:
        check_choice("spellings", self.spellings, "merge", "separate")
        check_choice("decimal", self.decimal, *DECIMAL_MARKS)
        self.skipped = row_numbers("skip", self.skip)
        classes = () if self.labels is None else distinct_classes(self.labels)
        self.declared = {clean(str(label)): label for label in classes}


def unclear(key: str, argument: str, values: Iterable[object], /, **slots: Any) -> InputError:
    """The error that `argument` settles with one of these values. It may be about a `row`."""
    rows = [slots["row"]] if isinstance(slots.get("row"), int) else []
    answers = ((argument, value) for value in values)
    return refusal(key, argument, **slots).offering(*answers, rows=rows)


def row_numbers(argument: str, given: Iterable[int] | int) -> set[int]:
    rows = list(given) if isinstance(given, Iterable) else [given]
    if not all(hasattr(row, "__index__") for row in rows):
        raise refusal("files.argument.not_rows", argument, name=argument, given=repr(given))
    return set(map(int, rows))


def check_choice(argument: str, given: object, *choices: object) -> None:
    if given is not None and given not in choices:
        known = listing(list(map(repr, choices)))
        raise refusal("files.argument.choice", name=argument, given=repr(given), known=known)


class OpenFile(ABC):
    """A text file or one sheet of a workbook. `sheets` names all those that hold a table."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __init__(self, path: str | None, options: Options) -> None:
        self.path, self.options = path, options
        self._done, self._due, self._shown = 0.0, time.monotonic() + PATIENCE, ""

    @property
    def facts(self) -> FileFacts:
        return self.path and Path(self.path).name, self.sheet, self.encoding, self.separator

    @abstractmethod
    def blocks(self, sizes: Iterable[int]) -> Iterator[Block]:
        """From the top, about so many characters at a time."""

    def text(self) -> str | None:
        """The whole of a text file."""
        return None

    def top(self, most: int) -> list[FileRow]:
        """The first rows that hold anything and are not to be skipped, cleaned."""
        rows = (row for read, _ in self.blocks(repeat(SMALL_BLOCK)) for row in read())
        cleaned = (FileRow(number, list(map(clean, cells))) for number, cells in rows)
        wanted = (row for row in cleaned if row.filled and row.number not in self.options.skipped)
        if not (found := list(islice(wanted, most))):
            raise refusal("files.source.empty")
        return found

    def require_one_sheet(self) -> None:
        if len(self.sheets) > 1:
            names = {"sheets": listing(self.sheets), "example": repr(self.sheets[0])}
            raise unclear("files.sheet.several", "sheet", self.sheets, **names)

    def tell_progress(self, fraction: float) -> None:
        """To the caller's function or, if the load is slow, to the notebook or terminal."""
        self._done = max(fraction, self._done)  # A file may be read more than once.
        if callable(self.options.progress):
            self.options.progress(self._done)
        elif self.options.progress is not False and time.monotonic() >= self._due:
            self._due = time.monotonic() + PAUSE
            self.show(say("files.progress", percent=f"{self._done:.0%}"))

    def show(self, text: str) -> None:
        """Write over what was shown before."""
        stream = sys.stdout if (in_notebook := hasattr(sys.stdout, "pub_thread")) else sys.stderr
        if (text or self._shown) and (in_notebook or (stream and stream.isatty())):
            print(f"\r{text.ljust(len(self._shown))}\r", end="", file=stream, flush=True)
            self._shown = text
