"""Numbers with the names and words around them, whether they came from a file or a DataFrame."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import MOST_CLASSES, Label, is_missing, plain
from ihkam.reading.cells import FileRow, clean, is_number, likeness, shown
from ihkam.reading.table import Options
from ihkam.wording import Phrase, refusal, say

MOST_LINES = MOST_CLASSES + 50  # Room for titles, names and totals beside the classes.


@dataclass
class Answers(Options):
    """What the caller says about a matrix."""

    rows: str | None = None
    names: bool | None = None
    totals: bool | None = None
    scores: bool | None = None
    blank: int | None = None
    weighted: bool = False


class Axis(NamedTuple):
    """The rows or the columns."""

    kind: str
    numbers: Sequence[int]  # From 1, as the learner sees them.
    names: Sequence[str] = ()
    title: str = ""  # The word that heads this side, such as `Predicted`.
    labels: Sequence[Label] = ()  # A DataFrame's own values, of which `names` are the text.

    def name(self, at: int) -> str:
        return self.names[at] if self.names else ""

    def place(self, at: int) -> Phrase:
        place = say(f"grid.place.{self.kind}", number=self.numbers[at])
        name = shown(self.name(at))
        return say("grid.place.named", place=place, name=name) if name else place

    @property
    def is_an_index(self) -> bool:
        return not self.title and list(self.names) == list(map(str, range(len(self.numbers))))

    def unnamed(self) -> "Axis":
        return self._replace(names=(), labels=())

    def only(self, kept: Sequence[int]) -> "Axis":
        parts: tuple[Sequence[Any], ...] = self.numbers, self.names, self.labels
        numbers, names, labels = ([part[at] for at in kept if part] for part in parts)
        return Axis(self.kind, numbers, names, self.title, labels)


@dataclass
class NamedTable:
    """An empty cell is NaN. The cells are integers only if they were written as integers."""

    cells: Numbers
    rows: Axis
    columns: Axis
    corner: str = ""
    header_row: int | None = None
    notes: Sequence[FileRow] = ()  # The rows above and below that hold no counts.
    unread: Sequence[Phrase] = ()  # The columns that hold an index or remarks.

    @property
    def is_named(self) -> bool:
        return bool(self.rows.names and self.columns.names)

    @property
    def is_crosstab(self) -> bool:
        """Counted by pandas from two columns, which gives no line to a class that has no items."""
        return all(axis.labels and axis.title for axis in (self.rows, self.columns))

    @cached_property
    def filled(self) -> Numbers:
        return np.nan_to_num(self.cells) if self.cells.dtype.kind == "f" else self.cells

    @cached_property
    def turned(self) -> "NamedTable":
        return replace(self, cells=self.cells.T, rows=self.columns, columns=self.rows)

    def without(self, rows: Collection[int], columns: Collection[int]) -> "NamedTable":
        if not (rows or columns):
            return self
        down = [at for at in range(len(self.cells)) if at not in rows]
        across = [at for at in range(self.cells.shape[1]) if at not in columns]
        if not (down and across):
            raise refusal("grid.no_counts")
        cells, kept = self.cells[down][:, across], self.rows.only(down)
        return replace(self, cells=cells, rows=kept, columns=self.columns.only(across))

    @cached_property
    def pairs(self) -> dict[int, int]:
        """For each row that has one, the column of the same name, or else of the same place."""
        if not self.is_named:
            return {at: at for at in range(min(self.cells.shape))}
        exact = {name: at for at, name in enumerate(self.columns.names)}
        alike = {likeness(name): at for name, at in exact.items()}
        found = (exact.get(name, alike.get(likeness(name))) for name in self.rows.names)
        return {row: column for row, column in enumerate(found) if column is not None}


def from_memory(table: Any) -> tuple[Any, str | None]:
    """A DataFrame or an array as a NamedTable, or as text and the code that writes that text."""
    is_nested = isinstance(table, list | tuple) and table and np.ndim(table[0]) > 0
    if not (is_nested or (hasattr(table, "__array__") and len(np.shape(table)) in (1, 2))):
        return table, None
    if hasattr(table, "write_csv"):  # Polars has no index, and calls unnamed columns column_0, …
        has_header = table.columns[:1] != ["column_0"]
        return table.head(MOST_LINES + 1).write_csv(include_header=has_header), "table.write_csv()"
    import pandas as pd

    frame = pd.DataFrame(table).iloc[: MOST_LINES + 1].infer_objects()
    if {frame.index.dtype.kind, frame.columns.dtype.kind} in ({"b", "i"}, {"b", "f"}):
        frame = frame.rename(index={True: 1, False: 0}, columns={True: 1, False: 0})
    rows, columns, cells = _axis("row", frame.index), _axis("column", frame.columns), frame.values
    # The type of an index does not say whether pandas made it up: see `.loc[[1, 0]]`.
    has_index = not (rows.is_an_index and frame.index.dtype.kind == "i")
    has_header = has_index or not (columns.is_an_index and frame.columns.dtype.kind == "i")
    code = f"table.to_csv(index={has_index}, header={has_header})"
    is_flat = frame.size and frame.index.nlevels == frame.columns.nlevels == 1
    may_hold_names = has_header and not has_index and not is_number(columns.name(0))
    if not is_flat or may_hold_names or cells.dtype.kind not in "iuf":
        corner = f"{rows.title} \\ {columns.title}" if rows.title and columns.title else None
        return frame.to_csv(index=has_index, header=has_header, index_label=corner) + "\n", code
    if not has_header:
        rows, columns = rows.unnamed(), columns.unnamed()
    if not columns.title:  # As read from a file, where it may have been the corner.
        return NamedTable(cells, rows._replace(title=""), columns, rows.title), code
    return NamedTable(cells, rows, columns), code


def _axis(kind: str, index: Any) -> Axis:
    labels, title = list(map(plain, index)), "" if index.name is None else str(index.name)
    names = ["" if is_missing(label) else clean(str(label)) for label in labels]
    return Axis(kind, range(1, len(index) + 1), names, title, labels)
