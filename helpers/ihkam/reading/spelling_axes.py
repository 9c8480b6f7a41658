"""Name the rows and columns of a written matrix, whichever of them the file names."""

from collections.abc import Sequence
from typing import NamedTuple

from ihkam.labels.names import Label, distinct_classes
from ihkam.reading.cells import clean, shown
from ihkam.reading.spelling import Matched, Seen, share_a_class
from ihkam.wording import listing, refusal, say


class Axis(NamedTuple):
    """The rows or the columns: their names if they have any, and their numbers in the file."""

    kind: str
    names: list[str] | None
    numbers: list[int]

    def place(self, at: int) -> str:
        return say(f"grid.place.{self.kind}", number=self.numbers[at])

    def only(self, kept: list[int]) -> "Axis":
        names = self.names and [self.names[at] for at in kept]
        return Axis(self.kind, names, [self.numbers[at] for at in kept])


def named_axes(
    rows: Axis, columns: Axis, header_row: int | None, labels: Sequence[Label] | None
) -> tuple[Seen, Seen]:
    for axis in (rows, columns):
        _check_names(axis)
    down, across, size = rows.names, columns.names, len(rows.numbers)
    numbering = list(map(str, range(size)))
    if down and across and not share_a_class(down, across):
        # pandas numbers the side that it was given no names for.
        if numbering not in (down, across) or len(across) != size:
            first, second = (listing(list(map(shown, names))) for names in (down, across))
            raise refusal("grid.fault.axes_differ", rows=first, columns=second)
        down = across = across if down == numbering else down
    if not (down and across):
        if size != len(columns.numbers):
            raise refusal("grid.fault.not_square", rows=size, columns=len(columns.numbers))
        if not (down or across) and labels is not None:
            numbering = [clean(str(label)) for label in distinct_classes(labels)]
            if len(set(numbering)) != size:
                raise refusal("matrix.label_count", names=len(set(numbering)), rows=size)
        down = across = down or across or numbering
    header = header_row or rows.numbers[0]
    return dict(zip(down, rows.numbers, strict=True)), dict.fromkeys(across, header)


def check_pairing(down: Seen, across: Seen, matched: Matched) -> None:
    """A row with no column beside a column with no row is often one class, named two ways."""
    rows, columns = ({matched.position[name]: name for name in side} for side in (down, across))
    lone_rows, lone_columns = rows.keys() - columns.keys(), columns.keys() - rows.keys()
    if lone_rows and lone_columns:
        row, column = shown(rows[min(lone_rows)]), shown(columns[min(lone_columns)])
        raise refusal("grid.labels.unmatched", "labels", row_name=row, column_name=column)


def _check_names(axis: Axis) -> None:
    met = set()
    for at, name in enumerate(axis.names or ()):
        if not name:
            raise refusal("grid.fault.no_name", place=axis.place(at))
        if name in met:
            raise refusal("grid.fault.name_twice", place=axis.place(at), name=shown(name))
        met.add(name)
