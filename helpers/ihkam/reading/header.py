"""Find the header of a file of predictions, and the columns to read."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from operator import eq
from statistics import mode
from typing import Any

from ihkam.reading.cells import SIDES, clean, is_number, is_numbering, likeness, role_of, shared
from ihkam.reading.delimited import FileRow, OpenFile
from ihkam.reading.options import column_title, shown, unclear
from ihkam.wording import InputError, listing, refusal, say
from ihkam.wording.typed import read_decimal

TOP_ROWS = 50
ENOUGH_ROWS = 8  # Fewer rows than this say little about what is usual in a file.
Wanted = Mapping[str, Any]  # For each role: a name, a position, None to guess, or False for none.
Header = bool | int | None


class Layout:
    """The top of a file. `row` is the header's, or None where the first row is already an item."""

    def __init__(self, top: list[FileRow], wanted: Wanted, header: Header) -> None:
        at = -1 if header is False else _header_position(top, wanted, header)
        self.titles, self.body = top[: max(at, 0)], top[at + 1 :]
        self.width = mode(len(row.cells) for row in self.body or top)
        self.row: int | None
        self.row, self.names = (None, [""] * self.width) if header is False else top[at]
        # R leaves its column of row numbers out of the header.
        numbers = {cells[0] for _, cells in self.body if cells[0].isdecimal() and cells[-1]}
        if self.width == len(self.names) + 1 and len(numbers) == len(self.body) > 2:
            self.names = ["", *self.names]
        # What code calls each column: its name if that is its alone, else its position.
        unique = {name for name, uses in Counter(self.names).items() if name and uses == 1}
        self.columns = [name if name in unique else at for at, name in enumerate(self.names)]

    def called(self, position: int) -> str | int:
        """What a sentence calls a column. Like rows, columns are counted from 1 there."""
        name = self.columns[position]
        return shown(name) if isinstance(name, str) else name + 1

    def cells(self, position: int) -> list[str]:
        return [row.at(position) for row in self.body]

    def position(self, role: str, column: Any) -> int:
        """Of the column that the caller gave for a role."""
        names, found = self.names, []
        if isinstance(column, str):
            alike = [at for at, name in enumerate(names) if shared([name], [clean(column)])]
            found = [at for at in alike if names[at] == clean(column)] or alike
        elif column is not True and column in range(-len(names), len(names)):
            found = [int(column) % len(names)]
        if len(found) != 1:
            raise self.which_column(role, "repeated" if found else "missing", given=repr(column))
        return found[0]

    def which_column(self, role: str, fault: str, **slots: object) -> InputError:
        problem, columns = say(f"files.column.{fault}", **slots), [*map(column_title, self.columns)]
        slots = {"problem": problem, "columns": listing(columns), "role": role}
        return unclear("files.column.which", role, self.columns, **slots)

    @cached_property
    def guesses(self) -> dict[str, list[int]]:
        """For each role, the columns that it could be. Only a lone one is taken unasked."""
        found: dict[Any, list[int]] = defaultdict(list)
        for at, name in enumerate(self.names):
            found[role_of(name)].append(at)
        if found["predicted"] and all(map(self._all_differ, found["actual"])):
            found["actual"] += found["label"]  # Beside predictions, it is the actual class.
        for side, other in SIDES, SIDES[::-1]:
            found[side] = [at for at in found[side] if not self._are_ids(at, found[other])]
        return found

    def _all_differ(self, position: int) -> bool:
        return len(set(self.cells(position))) == len(self.body)

    def _are_ids(self, position: int, other_side: list[int]) -> bool:
        """Values that never repeat, unless the other side is as varied and agrees somewhere."""
        cells = self.cells(position)
        if len(cells) < ENOUGH_ROWS or not self._all_differ(position):
            return False
        if any(0 < (read_decimal(cell) or 0) < 1 for cell in cells):
            return False  # Probabilities get a question of their own.
        varied = (one for one in map(self.cells, other_side) if 2 * len(set(one)) > len(cells))
        return not any(any(map(eq, map(likeness, cells), map(likeness, one))) for one in varied)


def find_columns(file: OpenFile, wanted: Wanted, header: Header) -> tuple[Layout, dict[str, int]]:
    """The top of the file, and the position of the column for each role in use."""
    layout = Layout(top := file.top(TOP_ROWS), wanted, header)
    if len(layout.names) == 1:
        others = [] if file.sheet else [" ", ":"]
        raise unclear("files.separator.one_column", "separator", others, row=top[0].number)
    if header is None and not (file.options.declared or all(map(layout.guesses.get, SIDES))):
        _refuse_matrix(top, file.path)
    given = {role: one for role, one in wanted.items() if one is not None and one is not False}
    chosen = {role: layout.position(role, column) for role, column in given.items()}
    for role, other in (SIDES, SIDES[::-1]):
        if role not in chosen:
            free = [at for at in layout.guesses[role] if at not in chosen.values()]
            if len(layout.names) == 2 and other in given:
                free = [1 - chosen[other]]
            if len(free) != 1:
                raise layout.which_column(role, f"unclear.{role}")
            chosen[role] = free[0]
    if len(positions := list(chosen.values())) > len(set(positions)):
        raise refusal("files.column.twice", column=layout.called(mode(positions)))
    if header is None and _header_is_an_item(layout, wanted, chosen):
        layout = Layout(top, wanted, header=False)
    _check_amounts(layout, wanted, chosen)
    return layout, chosen


def _check_amounts(layout: Layout, wanted: Wanted, chosen: dict[str, int]) -> None:
    """A column that may hold counts or weights is never passed over."""
    found = {role: layout.guesses[role] for role in ("count", "weight")}
    used = list(chosen.values())
    pairs = {tuple(map(row.at, used)) for row in layout.body}
    if len(chosen) == 2 and not any(found.values()) and len(pairs) == len(layout.body) > 2:
        # No pair of labels repeats, so any column of numbers may say how many there were.
        recur = 4 * len(set(layout.cells(chosen["actual"]))) <= 3 * len(pairs)
        others = {at: layout.cells(at) for at in range(len(layout.names)) if at not in used}
        others = {at: cells for at, cells in others.items() if not is_numbering(cells)}
        whole = [at for at, cells in others.items() if all(map(str.isdecimal, cells))]
        numbers = [at for at, cells in others.items() if recur and all(map(is_number, cells))]
        found = {"count": whole} if whole and (recur or len(others) == 1) else {"weight": numbers}
    for role, positions in found.items():
        if (unused := [at for at in positions if at not in used]) and wanted[role] is None:
            name, called = layout.columns[unused[0]], layout.called(unused[0])
            key = f"files.column.unused.{role}"
            raise unclear(key, role, [name, False], column=called, name=repr(name))


def _header_is_an_item(layout: Layout, wanted: Wanted, chosen: dict[str, int]) -> bool:
    """Names that nobody vouches for may be the first item of a file with no header."""
    names = [layout.names[chosen[side]] for side in SIDES]
    roles = list(map(role_of, names))
    if all(roles) and roles[0] != roles[1]:
        return False
    labels = {cell for side in SIDES for cell in layout.cells(chosen[side])}
    recurring = [bool(shared([name], labels)) for name in names]
    by_name = any(isinstance(column, str) for column in wanted.values())
    over_numbers = labels and all(map(is_number, labels)) and not any(map(is_number, names))
    if not any(recurring) and (by_name or over_numbers or any(role in SIDES for role in roles)):
        return False
    # pandas heads unnamed columns 0, 1, which could as well be two labels.
    is_numbered = is_numbering([name for name in layout.names if name]) and "0" in layout.names
    if all(recurring) and not (by_name or is_numbered or any(roles)):
        return True
    row, cells = layout.row, listing([*map(shown, names)])
    raise unclear("files.header.unclear", "header", [row, False], row=row, cells=cells)


def _header_position(top: list[FileRow], wanted: Wanted, header: Header) -> int:
    if header is not None and header is not True:
        numbers = [row.number for row in top]
        if header not in numbers:
            raise refusal("files.header.no_such_row", "header", given=repr(header))
        return numbers.index(header)
    named = {likeness(clean(wanted[side])) for side in SIDES if isinstance(wanted.get(side), str)}
    for at, row in enumerate(top):
        if named and named <= set(map(likeness, row.cells)) and len(row.filled) > 1:
            return at
        roles = set(map(role_of, row.cells))
        if not named and "predicted" in roles and roles & {"actual", "label"}:
            return at
    # With no familiar names, it is the first row as full as most, though an index goes unnamed.
    usual = max(mode(len(row.filled) for row in top), 2)
    full = (at for at, row in enumerate(top) if len(row.filled) + (not row.at(0)) >= usual)
    return next((at for at in full if top[at].filled[1:]), 0)


def _refuse_matrix(top: list[FileRow], path: str | None) -> None:
    """Rows of numbers that make about a square."""
    counts = [row.filled for row in top if row.filled[1:] and all(map(is_number, row.filled[1:]))]
    size = len(counts[-1]) if len(counts) > 1 else 0
    if (size > 2 and abs(len(counts) - size) <= 1) or size == len(counts) == len(top) == 2:
        error = refusal("files.kind.matrix", path=repr(path or "matrix.csv"))
        raise error.offering(("reader", "read_matrix"))
