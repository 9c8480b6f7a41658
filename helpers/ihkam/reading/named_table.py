"""Numbers with the names and words around them, whether they came from a file or a DataFrame."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from ihkam.arithmetic import Numbers
from ihkam.labels.names import Label
from ihkam.reading.cells import FileRow, shown
from ihkam.reading.spelling import likeness
from ihkam.wording import InputError, Phrase, refusal, say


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
        return (
            say("grid.place.named", place=place, name=shown(name))
            if (name := self.name(at))
            else place
        )

    def only(self, kept: Sequence[int]) -> "Axis":
        parts: tuple[Sequence[Any], ...] = self.numbers, self.names, self.labels
        numbers, names, labels = ([part[at] for at in kept if part] for part in parts)
        return Axis(self.kind, numbers, names, self.title, labels)


class NamedTable(NamedTuple):
    """An empty cell is NaN. The cells are integers only if they were written as integers."""

    cells: Numbers
    rows: Axis
    columns: Axis
    corner: str = ""
    header_row: int | None = None
    notes: Sequence[FileRow] = ()  # The rows above and below that hold no counts.
    unread: Sequence[int] = ()  # The numbers of the columns that hold an index or remarks.

    @property
    def is_named(self) -> bool:
        return bool(self.rows.names and self.columns.names)

    @property
    def is_crosstab(self) -> bool:
        """Counted by pandas from two columns, which gives no line to a class that has no items."""
        return all(axis.labels and axis.title for axis in (self.rows, self.columns))

    def turned(self) -> "NamedTable":
        return self._replace(cells=self.cells.T, rows=self.columns, columns=self.rows)

    def without(self, rows: Iterable[int], columns: Iterable[int]) -> "NamedTable":
        down, across = (
            sorted(set(range(size)).difference(dropped))
            for size, dropped in zip(self.cells.shape, (rows, columns), strict=True)
        )
        if not (down and across):
            raise refusal("grid.no_counts")
        cells = self.cells[down][:, across]
        return self._replace(
            cells=cells, rows=self.rows.only(down), columns=self.columns.only(across)
        )

    def pairs(self) -> dict[int, int]:
        """For each row that has one, the column of the same name, or else of the same place."""
        if not self.is_named:
            return {at: at for at in range(min(self.cells.shape))}
        exact = {name: at for at, name in enumerate(self.columns.names)}
        alike = {likeness(name): at for name, at in exact.items()}
        return {
            at: exact.get(name, alike[likeness(name)])
            for at, name in enumerate(self.rows.names)
            if likeness(name) in alike
        }


def likenesses(names: Iterable[str]) -> set[Hashable]:
    return {likeness(name) for name in names if name}


def question(
    argument: str, answers: Iterable[object] = (True, False), **slots: object
) -> InputError:
    """The error that an argument of `read_matrix` settles, with one of these answers."""
    error = refusal(f"grid.{argument}", argument, **slots)
    return error.offering(*((argument, answer) for answer in answers))
