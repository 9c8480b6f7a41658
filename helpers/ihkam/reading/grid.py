"""Take a written matrix apart: its titles, the names of its rows and columns, and its cells."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ihkam.reading.amounts import is_amount
from ihkam.reading.cells import FileRow, Stored, bare, clean
from ihkam.reading.names import is_note, sides_in
from ihkam.reading.orientation import (
    OTHER,
    Clue,
    from_corner,
    side_named,
    stated,
    title_clues,
    without_side,
)
from ihkam.reading.table import Block
from ihkam.wording import refusal
from ihkam.wording.typed import read_decimal

# Room for titles, names and totals beside the classes.
_MARGIN = 50


class Grid(NamedTuple):
    """`body` holds the counts alone, and `columns` their positions in the file, from 1."""

    titles: list[int]
    header_row: int | None
    row_names: list[str] | None
    column_names: list[str] | None
    body: list[FileRow]
    columns: list[int]
    unread: list[int]
    clues: list[Clue]


def filled_rows(blocks: Iterable[Block], skip: frozenset[int], most: int) -> list[FileRow]:
    """Every row that holds anything, stopping as soon as there are too many for a matrix."""
    rows, cleaned = [], cache(clean)
    for block in blocks:
        for number, cells in block.rows:
            row = FileRow(
                number, [cell if type(cell) is Stored else cleaned(cell) for cell in cells]
            )
            if number not in skip and any(row.cells):
                rows.append(row)
                if len(rows) > most + _MARGIN or any(row.cells[most + _MARGIN :]):
                    raise refusal("grid.fault.matrix_too_large", limit=f"{most:,}")
                del row.cells[most + _MARGIN :]
    if not rows:
        raise refusal("files.fault.empty")
    return rows


def take_apart(rows: list[FileRow], names: bool | None) -> Grid:
    top = next((at for at, row in enumerate(rows) if _holds_counts(row)), None)
    if top is None:
        raise refusal("grid.fault.no_counts")
    above, body = rows[:top], rows[top:]
    clues = _take_side_title(body)
    left = _left_edge(body)
    header = None
    if names is not False and _starts_with_names(body, left, names):
        header, body = body[0], body[1:]
    else:
        header = next((row for row in reversed(above) if _holds_names(row, left)), None)
    titles = [row for row in above if row is not header]
    if body and _titles_the_rows(body, left):
        titles, body = [*titles, body[0]], body[1:]
    if not body:
        raise refusal("grid.fault.no_counts")
    clues += [clue for row in titles for clue in title_clues(row, header, left)]

    grid = Grid([row.number for row in titles], None, None, None, body, [], [], clues)
    numbered = header is not None and header.number >= rows[top].number
    return _with_names(grid, header, left, bool(names), numbered)


def _with_names(grid: Grid, header: FileRow | None, left: int, names: bool, numbered: bool) -> Grid:
    """Part the names from the counts. `numbered` says that the header itself is numbers."""
    body, clues = grid.body, list(grid.clues)
    right = max(map(_extent, body))
    names |= sum(not is_amount(row.at(left)) for row in body) * 2 > len(body)
    if header:
        if header.at(left) and len(header.cells) == right - 1 and not sides_in(header.at(left)):
            header = FileRow(header.number, ["", *header.cells])  # R leaves out the corner.
        right, corner = max(right, _extent(header)), header.at(left)
        names |= not corner or (numbered and not is_amount(corner))
    name_column, unread = _beside_counts(body, header, range(left, right), left if names else None)
    places = [
        at
        for at in range(left, right)
        if at not in (name_column, *unread)
        and ((header and header.at(at)) or any(row.at(at) for row in body))
    ]
    if not places:
        raise refusal("grid.fault.no_counts")
    for row in body:
        if len(row.cells) <= places[-1]:
            found = {"row": row.number, "found": len(row.cells), "expected": right}
            raise refusal("grid.skip.ragged", "skip", **found)
    row_names = column_names = None
    if name_column is not None:
        row_names, side = without_side([row.at(name_column) for row in body])
        clues += [(body[0].at(name_column), side)] if side else []
    if header:
        column_names, side = without_side([header.at(at) for at in places])
        clues += [(header.at(places[0]), OTHER[side])] if side else []
        others = [cell for at, cell in enumerate(header.cells) if cell and at not in places]
        clues += from_corner(" ".join(others), clues)
    return grid._replace(
        header_row=header.number if header else None,
        row_names=row_names,
        column_names=column_names,
        body=[FileRow(row.number, [row.cells[at] for at in places]) for row in body],
        columns=[at + 1 for at in places],
        unread=[at + 1 for at in unread],
        clues=clues,
    )


def _beside_counts(
    body: list[FileRow], header: FileRow | None, span: range, name_column: int | None
) -> tuple[int | None, list[int]]:
    """The column that names the rows, and the columns that hold only remarks or an index."""
    if header is None:
        return name_column, []
    texts = [at for at in span if not any(re.search(r"^\W*\d", row.at(at)) for row in body)]
    texts = [at for at in texts if any(row.at(at) for row in body)]
    classes = set(map(bare, header.filled))
    named = [at for at in texts if any(bare(row.at(at)) in classes for row in body)]
    name_column = named[0] if named else name_column
    if name_column is None:
        return None, []
    index = [span[0]] if [row.at(span[0]) for row in body] in _numberings(len(body)) else []
    row_names = {bare(row.at(name_column)) for row in body}
    extra = [at for at in index + texts if bare(header.at(at)) not in row_names]
    return name_column, [at for at in extra if at != name_column]


def _numberings(size: int) -> list[list[str]]:
    return [list(map(str, range(start, start + size))) for start in (0, 1)]


def _left_edge(rows: list[FileRow]) -> int:
    return min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)


def _extent(row: FileRow) -> int:
    return next(at for at in range(len(row.cells), 0, -1) if row.cells[at - 1])


def _holds_counts(row: FileRow) -> bool:
    """Whether at least half of what follows the row's name is numbers."""
    first, *rest = row.filled
    if not rest or (is_note(first) and not sides_in(first)):
        return is_amount(first)
    return sum(is_amount(cell.rstrip("%٪ ")) for cell in rest) * 2 >= len(rest)


def _holds_names(row: FileRow, left: int) -> bool:
    first, *rest = row.filled
    if rest:
        return not is_note(first) or bool(sides_in(first) and not stated(first)) or len(rest) > 1
    return row.cells.index(first) > left and len(row.cells) <= left + 2 and not side_named(first)


def _starts_with_names(body: list[FileRow], left: int, names: bool | None) -> bool:
    """Whether the first row of numbers names classes, as in `,0,1,2`."""
    first, rest = body[0], body[1:]
    corner, across = first.at(left), [cell for cell in first.cells[left + 1 :] if cell]
    down = [row.at(left) for row in rest]
    shared = set(map(read_decimal, across)) & set(map(read_decimal, down)) - {None}
    if not is_amount(corner):
        over_text = not corner and not any(map(is_amount, down))
        named = bool(sides_in(corner)) and not any(map(sides_in, down))
        return bool(shared) or over_text or named
    numbering = _numberings(len(across) + 1)
    if [corner, *across] in numbering and len(rest) == len(across) + 1:
        return True
    numbered = len(across) > 1 and across in _numberings(len(across))
    if names is None and corner == "0" and numbered and across == down:
        raise refusal("grid.names.unclear", "names", row=first.number)
    return bool(names)


def _titles_the_rows(body: list[FileRow], left: int) -> bool:
    """Whether a lone word heads the row names, as pandas prints the name of its index."""
    word, *others = body[0].filled
    over_numbers = not is_amount(word) and all(is_amount(row.at(left)) for row in body[1:])
    return not others and bool(side_named(word) or over_numbers)


def _take_side_title(body: list[FileRow]) -> list[Clue]:
    """Remove a word such as `Actual` that stands alone to the left of the row names."""
    left = _left_edge(body)
    texts = {row.at(left) for row in body} - {""}
    if len(texts) != 1 or not (side := side_named(text := texts.pop())):
        return []
    for row in body:
        row.cells[left : left + 1] = [""]
    body[:] = [row for row in body if row.filled]
    return [(text, side)]
