"""Tell rows of counts, the row of class names and lists of items by their shape."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from ihkam.reading.amounts import is_amount
from ihkam.reading.cells import FileRow, shown
from ihkam.reading.named_table import likenesses, question
from ihkam.reading.names import role_of
from ihkam.wording import listing, refusal

NO_HEADER = FileRow(0, [])
NOT_A_MATRIX = ("reader", "read_predictions")
_NOT, _PERHAPS, _BY_PLACE, _BY_NAME = range(4)  # How surely a row names the columns.


@lru_cache(maxsize=2**14)
def is_figure(cell: str) -> bool:
    """An amount or a percentage."""
    return is_amount(cell.strip("%٪ "))


def number_places(row: FileRow) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if is_figure(cell)]


def holds_counts(row: FileRow) -> bool:
    """Whether two numbers stand side by side, or numbers are all that follows a name."""
    numbers = list(map(is_figure, row.filled))
    return any(map(min, numbers, numbers[1:])) or all(numbers[1:] or numbers)


def is_numbering(cells: Sequence[str]) -> bool:
    return any(list(cells) == list(map(str, range(at, at + len(cells)))) for at in (0, 1))


def find_header(
    rows: list[FileRow], fullest: FileRow, names: bool | None, printed: bool
) -> FileRow:
    """Of the rows that most surely name the columns, the nearest to the counts."""
    counts = list(filter(holds_counts, rows))
    sureness, header = _PERHAPS, NO_HEADER
    for row in rows[: rows.index(fullest) + 1]:
        below = [one for one in counts if one.number > row.number]
        is_one_short = len(row.cells) == len(fullest.cells) - 1 and is_figure(fullest.cells[-1])
        if is_one_short and (printed or row.at(0) in (one.at(0) for one in below)):
            row = FileRow(row.number, ["", *row.cells])  # Prints and R leave the corner out.
        found = (
            _as_numbers(row, below)
            if holds_counts(row)
            else _as_words(row, below, fullest, printed)
        )
        if found >= sureness:
            sureness, header = found, row
    if sureness == _PERHAPS and header.number and names is None:
        cells = listing(list(map(shown, header.filled)))
        raise question("names", row=header.number, cells=cells)
    if names and not header.number:
        return counts[0]
    return header if sureness > _PERHAPS or names else NO_HEADER


def _as_numbers(row: FileRow, below: list[FileRow]) -> int:
    """Classes may be numbers, as in `,0,1,2`: then the same numbers run down the side."""
    first = number_places(row)[0]
    down = [one.at(max(first - 1, 0)) for one in below]
    if first == 0:
        if is_numbering(row.filled) and len(below) == len(row.filled):
            return _BY_NAME
        is_corner = len(down) > (1 if row.at(0) == "0" else 2)
        return _PERHAPS if is_corner and row.filled[1:] == down and is_numbering(down) else _NOT
    corner = row.at(first - 1)
    if corner.endswith(":") or (any(row.cells[:first]) and not corner) or not any(down):
        return _NOT
    shared = likenesses(row.cells[first:]) & likenesses([*down, *(one.at(0) for one in below)])
    if len(shared) > 1 or (shared and (not corner or role_of(corner))):
        return _BY_NAME
    return _BY_PLACE if not corner else _PERHAPS if shared and not row.filled[2:] else _NOT


def _as_words(row: FileRow, below: list[FileRow], fullest: FileRow, printed: bool) -> int:
    places = number_places(fullest)
    if places[0] == 0 and not row.at(0) and is_numbering([one.at(0) for one in below]):
        del places[0]  # An index.
    over, is_bare = list(map(row.at, places)), 0 in places
    beside = set(range(len(fullest.cells))).difference(places)
    if likenesses(over) & likenesses(one.at(at) for one in below for at in beside):
        return _BY_NAME
    # Beside row names, the last column may be totals without a name.
    covers = all(over if is_bare else over[:-1]) and len(likenesses(over)) > 1
    if not covers or row.filled[0].endswith(":") or row.filled[-1].endswith(":"):
        return _NOT
    if not (printed and is_bare):
        return _BY_PLACE
    # Spaces cut a title into words too, but names that stand over counts are as short as they.
    is_short = len("".join(over)) <= len("".join(fullest.cells))
    return _NOT if row.cells != over else _BY_PLACE if is_short else _PERHAPS


def refuse_a_list(rows: list[FileRow], source: str) -> None:
    """Two columns that hold the same labels are a list of items, or of pairs with their counts."""
    head, *body = [row for row in rows if row.filled[1:]] or rows
    columns = [[row.at(at) for row in body] for at in range(len(head.cells[:30]))]
    roles = list(map(role_of, head.cells[:30]))
    texts = [at for at, cells in enumerate(columns) if not any(map(is_figure, cells))]
    pairs = [pair for pair in combinations(texts, 2) if columns[pair[0]] != columns[pair[1]]]
    # Numbers are taken for labels only on the header's word.
    if "actual" in roles and "predicted" in roles:
        pairs = [(roles.index("actual"), roles.index("predicted"))]
    elif roles[2:] == ["count"]:
        pairs = [(0, 1)]
    for first, second in pairs:
        labels = columns[first] + columns[second]
        are_alike = all(columns[first]) and len(set(map(is_figure, labels))) == 1
        if not (are_alike and likenesses(columns[first]) & likenesses(columns[second])):
            continue
        chosen = {"actual": first, "predicted": second}
        last, are_distinct = (
            len(columns) - 1,
            len(set(zip(columns[first], columns[second], strict=True))) == len(body),
        )
        if are_distinct and last not in (first, second) and all(map(str.isdigit, columns[last])):
            chosen["count"] = last
        header = head.number if {head.at(first), head.at(second)}.isdisjoint(labels) else False
        given = ", ".join(f"{name}={value}" for name, value in {**chosen, "header": header}.items())
        line = f"ihkam.read_predictions({source}, {given})"
        raise refusal("grid.grouped" if "count" in chosen else "grid.items", line=line).offering(
            NOT_A_MATRIX
        )
