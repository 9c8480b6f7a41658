"""Find the header of a file of predictions, and the columns to read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import eq
from typing import Any

from ihkam.reading.cells import FileRow, bare, clean, shown, words
from ihkam.reading.names import candidates, role_of
from ihkam.reading.shapes import is_numbering
from ihkam.reading.spelling import is_numeral, likeness
from ihkam.wording import InputError, listing, refusal, say
from ihkam.wording.typed import read_decimal

SIDES = ("actual", "predicted")
ENOUGH_ROWS = 8  # Fewer rows than this say little about what is usual in a file.
Wanted = Mapping[str, Any]  # For each role: a name, a position, None to guess, or False for none.


@dataclass
class Layout:
    """The top of a file. `header` is None where the first row is already an item."""

    titles: list[FileRow]
    header: FileRow | None
    body: list[FileRow]
    width: int

    @property
    def names(self) -> list[str]:
        return self.header.cells if self.header else [""] * self.width

    def name(self, position: int) -> str | int:
        """What code calls a column: its name if that is its alone, else its position."""
        name = self.names[position]
        return name if name and self.names.count(name) == 1 else position

    def called(self, position: int) -> str | int:
        """What a sentence calls a column. Like rows, columns are counted from 1 there."""
        name = self.name(position)
        return shown(name) if isinstance(name, str) else name + 1

    def cells(self, position: int) -> list[str]:
        return [row.at(position) for row in self.body]

    @cached_property
    def guesses(self) -> dict[str, list[int]]:
        """For each role, the columns that it could be. Only a lone one is taken unasked."""
        found = candidates(self.names)
        plain = found.pop("label")
        actual = [at for at in found["actual"] if not self._are_ids(at, found["predicted"])]
        if plain and found["predicted"] and all(map(self._all_differ, actual)):
            # Beside a column of predictions, a plain `label` is the actual class.
            actual += [at for at in plain if not self._are_ids(at, found["predicted"])]
        predicted = [at for at in found["predicted"] if not self._are_ids(at, actual)]
        return found | {"actual": actual, "predicted": predicted}

    def amounts(self, sides: Sequence[int]) -> dict[str, list[int]]:
        """The columns of counts and weights: by name, or as numbers where no pair repeats."""
        found = {role: list(self.guesses[role]) for role in ("count", "weight")}
        pairs = {tuple(map(row.at, sides)) for row in self.body}
        if any(found.values()) or len(pairs) != len(self.body) or len(pairs) < 3:
            return found
        others = [at for at in range(len(self.names)) if at not in sides and not self._is_index(at)]
        labels_recur = 4 * len(set(self.cells(sides[0]))) <= 3 * len(pairs)
        for at in others:
            if all(map(str.isdecimal, self.cells(at))) and (labels_recur or len(others) == 1):
                found["count"].append(at)
            elif labels_recur and all(map(is_numeral, self.cells(at))):
                total = float(sum(read_decimal(cell) or 0 for cell in self.cells(at)))
                are_shares = min(abs(total - 1), abs(total / 100 - 1)) < 0.02
                found["weight"] += [at] if are_shares or len(pairs) > ENOUGH_ROWS else []
        return found | {"weight": []} if found["count"] else found

    def _all_differ(self, position: int) -> bool:
        return len(set(self.cells(position))) == len(self.body)

    def _are_ids(self, position: int, other_side: Sequence[int]) -> bool:
        """Values that never repeat, unless the other side is as varied and agrees somewhere."""
        cells = self.cells(position)
        if len(cells) < ENOUGH_ROWS or not self._all_differ(position):
            return False
        if any(0 < (read_decimal(cell) or 0) < 1 for cell in cells):
            return False  # Probabilities get a question of their own.
        for others in map(self.cells, other_side):
            agree = any(map(eq, map(likeness, cells), map(likeness, others)))
            if agree and 2 * len(set(others)) > len(cells):
                return False
        return True

    def _is_index(self, position: int) -> bool:
        return is_numbering(self.cells(position)) or "id" in words(self.names[position])


def find_layout(top: list[FileRow], wanted: Wanted, header: bool | int | None) -> Layout:
    """`top` is the first rows that are not empty, cleaned."""
    if not top:
        raise refusal("files.source.empty")
    if header is False:
        return Layout([], None, top, _usual_width(top))
    at = _header_position(top, wanted, header)
    names, body = top[at], top[at + 1 :]
    width = _usual_width(body or top)
    if width == len(names.cells) + 1 and _have_row_names(body):
        # R leaves the column of row names out of the header.
        names = FileRow(names.number, ["", *names.cells])
    return Layout(top[:at], names, body, width)


def choose_columns(
    layout: Layout, wanted: Wanted, header: bool | int | None
) -> tuple[Layout, dict[str, int]]:
    """The position of the column for each role in use."""
    guesses = layout.guesses
    chosen = {
        role: _position(layout, role, column, guesses[role])
        for role, column in wanted.items()
        if column is not None and column is not False
    }
    for role, other in (SIDES, SIDES[::-1]):
        if role not in chosen:
            free = [at for at in guesses[role] if at not in chosen.values()]
            if len(layout.names) == 2 and wanted[other] is not None:
                free = [1 - chosen[other]]
            if len(free) != 1:
                raise which_column(layout, role, say(f"files.column.unclear.{role}"))
            chosen[role] = free[0]
    for position, uses in Counter(chosen.values()).items():
        if uses > 1:
            raise refusal("files.column.twice", column=layout.called(position))
    if layout.header and header is None and _header_is_an_item(layout, wanted, chosen):
        # Nor is a row a title for having gaps in other columns.
        titles = [row for row in layout.titles if not all(row.at(chosen[side]) for side in SIDES)]
        top = [row for row in [*layout.titles, layout.header] if row not in titles]
        layout = Layout(titles, None, top + layout.body, len(layout.names))
    amounts = guesses if len(chosen) > 2 else layout.amounts([chosen[side] for side in SIDES])
    for role in ("count", "weight"):
        unused = [at for at in amounts[role] if at not in chosen.values()]
        if unused and wanted[role] is None:
            name, called = layout.name(unused[0]), layout.called(unused[0])
            error = refusal(f"files.column.unused.{role}", role, column=called, name=repr(name))
            raise error.offering((role, name), (role, False))
    return layout, chosen


def which_column(layout: Layout, role: str, problem: str) -> InputError:
    places = range(len(layout.names))
    names = map(layout.called, places)
    columns = listing([say("grid.place.column", number=x) if type(x) is int else x for x in names])
    error = refusal("files.column.which", role, problem=problem, columns=columns, role=role)
    return error.offering(*((role, layout.name(at)) for at in places))


def _header_position(top: list[FileRow], wanted: Wanted, header: bool | int | None) -> int:
    if header is not None and header is not True:
        numbers = [row.number for row in top]
        if header not in numbers:
            raise refusal("files.header.no_such_row", "header", given=repr(header))
        return numbers.index(header)
    named = [wanted[side] for side in SIDES if isinstance(wanted[side], str)]
    for at, row in enumerate(top):
        if named and all(_matches(row.cells, name) for name in named) and len(row.filled) > 1:
            return at
        found = candidates(row.cells)
        if not named and found["predicted"] and found["actual"] + found["label"]:
            return at
    # With no familiar names, it is the first row that fills every column that most rows fill,
    # though an index goes unnamed.
    filled = Counter(at for row in top for at, cell in enumerate(row.cells) if cell)
    usual = sorted(at for at, rows in filled.items() if 2 * rows > len(top))
    full = (at for at, row in enumerate(top) if _fills(row, usual, _usual_width(top)))
    return next(full, 0)


def _fills(row: FileRow, usual: list[int], width: int) -> bool:
    cells = ["", *row.cells] if len(row.cells) == width - 1 > 1 else row.cells
    gaps = [at for at in usual if at >= len(cells) or not cells[at]]
    return len(row.filled) > 1 and gaps in ([], usual[:1]) and not row.filled[0].startswith("# ")


def _header_is_an_item(layout: Layout, wanted: Wanted, chosen: dict[str, int]) -> bool:
    """Names that nobody vouches for may be the first item of a file with no header."""
    assert layout.header
    names = [layout.names[chosen[side]] for side in SIDES]
    familiar = [role_of(name) is not None for name in names]
    if all(familiar) and bare(names[0]) != bare(names[1]):
        return False
    labels = {bare(cell) for side in SIDES for cell in layout.cells(chosen[side])}
    recurring = [bare(name) in labels for name in names]
    by_name = any(isinstance(column, str) for column in wanted.values())
    by_name |= any(
        wanted[side] is None and known for side, known in zip(SIDES, familiar, strict=True)
    )
    if not any(recurring):
        over_numbers = not any(map(is_numeral, names)) and all(map(is_numeral, labels))
        if by_name or (labels and over_numbers) or any(familiar):
            return False
    elif all(recurring):
        # pandas heads unnamed columns 0, 1, which could as well be two labels.
        numbered = layout.header.filled == list(map(str, range(len(layout.header.filled))))
        if not by_name and not numbered:
            return True
    elif by_name and any(familiar):
        return False
    row = layout.header.number
    error = refusal("files.header.unclear", "header", row=row, cells=listing([*map(shown, names)]))
    raise error.offering(("header", row), ("header", False), rows=[row])


def _position(layout: Layout, role: str, column: Any, guesses: list[int]) -> int:
    found = []
    if isinstance(column, str):
        found = _matches(layout.names, column)
    elif column is True:
        found = guesses
    elif hasattr(column, "__index__") and -len(layout.names) <= column < len(layout.names):
        found = [int(column) % len(layout.names)]
    if len(found) != 1:
        problem = say(f"files.column.{'repeated' if found else 'missing'}", given=repr(column))
        raise which_column(layout, role, problem)
    return found[0]


def _matches(names: Sequence[str], wanted: str) -> list[int]:
    exact = [at for at, name in enumerate(names) if name == clean(wanted)]
    spelled = words(clean(wanted))
    return exact or [at for at, name in enumerate(names) if spelled and words(name) == spelled]


def _usual_width(rows: list[FileRow]) -> int:
    widths = [len(row.cells) for row in rows]
    return max(widths, key=widths.count)


def _have_row_names(rows: list[FileRow]) -> bool:
    """Whole numbers that never repeat, in rows that do not merely end with a separator."""
    names = {row.cells[0] for row in rows if row.cells[0].isdecimal() and row.cells[-1]}
    return len(names) == len(rows) > 2
