"""Find the header of a file of predictions, and the columns to read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ihkam.reading.cells import FileRow, bare, clean, shown, words
from ihkam.reading.names import candidates, is_note, role_of
from ihkam.reading.orientation import OTHER
from ihkam.wording import listing, refusal, say
from ihkam.wording.typed import read_decimal

SIDES = ("actual", "predicted")
Wanted = Mapping[str, Any]  # For each role: a name, a position, None to guess, or False for none.


class Layout(NamedTuple):
    """The top of a file. `header` is None where the first row is already an item."""

    titles: list[FileRow]
    header: FileRow | None
    body: list[FileRow]
    width: int

    @property
    def names(self) -> list[str]:
        return self.header.cells if self.header else [""] * self.width

    def name(self, position: int) -> str | int:
        """What to call a column: its name if that is its alone, else its position."""
        name = self.names[position]
        return name if name and self.names.count(name) == 1 else position

    def guesses(self) -> dict[str, list[int]]:
        found = candidates(self.names)
        if not found["count"] and not found["weight"]:
            found["count"] = self._grouped_counts(found["actual"] + found["predicted"] or [0, 1])
        return found

    def _grouped_counts(self, sides: list[int]) -> list[int]:
        """Where no pair of labels repeats, a third column of whole numbers counts the pairs."""
        others = [at for at in range(self.width) if at not in sides]
        pairs = {tuple(row.at(at) for at in sides) for row in self.body}
        if len(others) != 1 or len(pairs) != len(self.body) or len(pairs) < 3:
            return []
        cells = [row.at(others[0]) for row in self.body]
        return others if others == [2] and _are_counts(cells, self.names[-1]) else []


def find_layout(head: list[FileRow], wanted: Wanted, header: bool | int | None) -> Layout:
    """`head` is the first rows that are not empty, cleaned."""
    if not head:
        raise refusal("files.fault.empty")
    if header is False:
        return Layout([], None, head, _usual_width(head))
    at = _header_position(head, wanted, header)
    names, body = head[at], head[at + 1 :]
    width = _usual_width(body or head)
    if width == len(names.cells) + 1 and _are_numbered(body):
        # R leaves the column of row numbers out of the header.
        names = FileRow(names.number, ["", *names.cells])
    return Layout(head[:at], names, body, width)


def choose_columns(
    layout: Layout, wanted: Wanted, header: bool | int | None
) -> tuple[Layout, dict[str, int]]:
    """The position of the column for each role in use."""
    if len(layout.names) < 2:
        first = layout.header or layout.body[0]
        raise refusal("files.separator.one_column", "separator", row=first.number)
    chosen = {
        role: _position(layout, role, column)
        for role, column in wanted.items()
        if column is not None and column is not False
    }
    guesses = layout.guesses()
    for role in (side for side in SIDES if side not in chosen):
        free = [at for at in guesses[role] if at not in chosen.values()]
        if not free and len(layout.names) == 2 and wanted[OTHER[role]] is not None:
            free = [1 - chosen[OTHER[role]]]
        if len(free) != 1:
            raise refusal(f"files.{role}.unclear", role, columns=_columns(layout))
        chosen[role] = free[0]
    for position, uses in Counter(chosen.values()).items():
        if uses > 1:
            raise refusal("files.fault.same_column", column=layout.name(position))
    if header is None and _first_row_is_an_item(layout, wanted, chosen):
        assert layout.header
        layout = Layout(layout.titles, None, [layout.header, *layout.body], len(layout.names))
        guesses = layout.guesses()
    for role, other in (("count", "weight"), ("weight", "count")):
        unused = [at for at in guesses[role] if at not in chosen.values()]
        if unused and wanted[role] is None and (layout.header or wanted[other] is None):
            raise refusal(f"files.{role}.unused", role, column=repr(layout.name(unused[0])))
    return layout, chosen


def _header_position(head: list[FileRow], wanted: Wanted, header: bool | int | None) -> int:
    if header is not None and header is not True:
        numbers = [row.number for row in head]
        if header not in numbers:
            raise refusal("files.header.no_such_row", "header", given=repr(header))
        return numbers.index(header)
    named = [wanted[side] for side in SIDES if isinstance(wanted[side], str)]
    for at, row in enumerate(head):
        if named and all(_matches(row.cells, name) for name in named) and len(row.filled) > 1:
            return at
        if not named and all(map(candidates(row.cells).get, SIDES)):
            return at
    # With no familiar names, it is the first row that fills the chosen columns, or most columns.
    usual = Counter(len(row.filled) for row in head).most_common(1)[0][0]
    places = [at for side in SIDES if type(at := wanted[side]) is int and at >= 0]
    for at, row in enumerate(head):
        fills_chosen = len(places) == 2 and all(map(row.at, places))
        is_full = len(row.filled) >= max(2, usual - 1) and not is_note(row.filled[0])
        if is_full or (fills_chosen and len(row.cells) == _usual_width(head) > 2):
            return at
    return 0


def _first_row_is_an_item(layout: Layout, wanted: Wanted, chosen: dict[str, int]) -> bool:
    """Names that nobody vouches for may be the first item of a file with no header."""
    assert layout.header
    names = [layout.names[chosen[side]] for side in SIDES]
    if all(map(role_of, names)) and bare(names[0]) != bare(names[1]):
        return False
    labels = {bare(row.at(chosen[side])) for row in layout.body for side in SIDES}
    recurring = [bare(name) in labels for name in names]
    by_name = any(wanted[side] is None and role_of(layout.names[chosen[side]]) for side in SIDES)
    by_name |= any(isinstance(column, str) for column in wanted.values())
    numeric = [read_decimal(name) is not None for name in names]
    if not any(recurring):
        over_numbers = not any(numeric) and all(read_decimal(label) is not None for label in labels)
        if by_name or over_numbers or any(map(role_of, names)):
            return False
    # pandas heads unnamed columns 0, 1, which could as well be two labels.
    numbered = [name for name in layout.names if name] == list(
        map(str, range(len(layout.header.filled)))
    )
    if all(recurring) and not by_name and not numbered:
        return True
    if by_name and any(map(role_of, names)) and not all(recurring):
        return False
    cells = listing(list(map(shown, names)))
    raise refusal("files.header.unclear", "header", row=layout.header.number, cells=cells)


def _position(layout: Layout, role: str, column: Any) -> int:
    found = []
    if isinstance(column, str):
        found = _matches(layout.names, column)
    elif column is True:
        found = layout.guesses()[role]
    elif hasattr(column, "__index__") and -len(layout.names) <= column < len(layout.names):
        found = [int(column) % len(layout.names)]
    if len(found) != 1:
        fault = "repeated" if found else "missing"
        problem = say(f"files.column.{fault}", given=repr(column), columns=_columns(layout))
        raise refusal(f"files.{role}.not_found", role, problem=problem)
    return found[0]


def _matches(names: Sequence[str], wanted: str) -> list[int]:
    exact = [at for at, name in enumerate(names) if name == clean(wanted)]
    spelled = words(clean(wanted))
    return exact or [at for at, name in enumerate(names) if spelled and words(name) == spelled]


def _columns(layout: Layout) -> str:
    return listing([shown(name) or at for at, name in enumerate(layout.names)])


def _usual_width(rows: list[FileRow]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _are_numbered(rows: list[FileRow]) -> bool:
    return len(rows) > 2 and all(
        row.cells[0] == str(number) and row.cells[-1] for number, row in enumerate(rows, start=1)
    )


def _are_counts(cells: list[str], name: str) -> bool:
    if not all(cell.isdecimal() and len(cell) < 16 for cell in cells) or "id" in words(name):
        return False
    numbers = list(map(int, cells))
    return numbers != list(range(numbers[0], numbers[0] + len(numbers)))
