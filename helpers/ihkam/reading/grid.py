"""Find the block of counts among a sheet's cells by its shape, and the words around it."""

import re
from itertools import dropwhile, takewhile, zip_longest

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.reading.cells import SIDES, clean, is_number, is_numbering, is_score, role_of, shared
from ihkam.reading.delimited import FileRow
from ihkam.reading.named_table import Axis, NamedTable
from ihkam.reading.options import shown, unclear
from ihkam.reading.spelling import Amounts
from ihkam.wording import listing, refusal

NOT_A_MATRIX = ("reader", "read_predictions")
ARRAY = re.compile(r"\[\s*\[\s*\d")
_ARRAY_ROW = re.compile(r"(?<=\[)[^][]*\d[^][]*(?=])")
_WORDS_ONLY = re.compile(r"[^][]*[^\W\de][^][]*")
_BLANKS = ("", "-", "–", "—", "NaN", "nan", "<NA>")
_NO_HEADER = FileRow(0, [])
_NOT, _PERHAPS, _BY_PLACE, _BY_NAME = range(4)  # How surely a row names the columns.


def printed_rows(text: str) -> list[FileRow]:
    """What Python printed: brackets hold an array's rows, and elsewhere spaces part cells."""
    lines = list(enumerate(map(clean, text.replace(" \\ ", "\\").split("\n")), start=1))
    if not (array := ARRAY.search(text)):
        return [FileRow(number, line.split()) for number, line in lines]
    rows = [FileRow(number, [line]) for number, line in lines if _WORDS_ONLY.fullmatch(line)]
    for found in _ARRAY_ROW.finditer(text, array.start()):
        number = text.count("\n", 0, found.start()) + 1
        rows.append(FileRow(number, found[0].replace(",", " ").split()))
    return sorted(rows, key=lambda row: row.number)


def holds_counts(row: FileRow) -> bool:
    """Whether two numbers stand side by side, or numbers are all that follows a name."""
    numbers = list(map(is_number, row.filled))
    return any(map(min, numbers, numbers[1:])) or all(numbers[1:] or numbers)


def take_apart(
    rows: list[FileRow], names: bool | None, amounts: Amounts, printed: bool
) -> NamedTable:
    if not any(map(holds_counts, rows)):
        raise refusal("grid.no_counts").offering(NOT_A_MATRIX)
    fullest = max(filter(holds_counts, rows), key=lambda row: (_whole(row), len(row.filled)))
    header = _header(rows, fullest, names, printed)
    body = _block([row for row in rows if row.number > header.number], header, fullest)
    lines = zip_longest(header.cells, *(row.cells for row in body), fillvalue="")
    columns = {at: cells for at, (name, *cells) in enumerate(lines) if name or any(cells)}
    named_at, places = _columns(columns, header, bool(names))
    unread = [at for at in columns if at not in (named_at, *places) and any(columns[at])]
    notes = [row for row in rows if row.number != header.number and row not in body]
    above = [row for row in notes if row.number < body[0].number]
    # The rows' title stands beside their names, or under the corner.
    beside = [set(columns[at]) - {""} for at in unread if at < named_at]
    beside += [set(row.filled) for row in above if row.number > header.number > 0]
    down = next((min(texts) for texts in beside if len(texts) == 1), "")
    over = [row for row in above if row.number < header.number or not header.number]
    across = _column_title(over[-1], header, bool(down), places[0], printed) if over else ""
    if printed:  # Spaces have cut each sentence into words.
        notes = [FileRow(at, [" ".join(cells)] if cells[2:] else cells) for at, cells in notes]
    column_names = list(map(header.at, places)) if header.number else []
    return NamedTable(
        _numbers(body, places, amounts),
        Axis("row", [row.number for row in body], columns.get(named_at, []), down),
        Axis("column", [at + 1 for at in places], column_names, across),
        corner=" ".join(filter(None, header.cells[: places[0]])),
        header_row=header.number or None,
        notes=notes,
        unread=unread,
    )


def _number_places(row: FileRow) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if is_number(cell)]


def _whole(row: FileRow) -> int:
    return sum(map(str.isdigit, row.cells))


def _header(rows: list[FileRow], fullest: FileRow, names: bool | None, printed: bool) -> FileRow:
    """Of the rows that most surely name the columns, the nearest to the counts."""
    counts = list(filter(holds_counts, rows))
    sureness, header = _PERHAPS, _NO_HEADER
    for row in rows[: rows.index(fullest) + 1]:
        below = [one for one in counts if one.number > row.number]
        is_one_short = len(row.cells) == len(fullest.cells) - 1 and is_number(fullest.cells[-1])
        if is_one_short and (printed or row.at(0) in (one.at(0) for one in below)):
            row = FileRow(row.number, ["", *row.cells])  # Prints and R leave the corner out.
        as_names = _as_numbers if holds_counts(row) else _as_words
        if (found := as_names(row, below, fullest, printed)) >= sureness:
            sureness, header = found, row
    if sureness == _PERHAPS and header.number and names is None:
        cells = listing([*map(shown, header.filled)])
        raise unclear("grid.names", "names", [True, False], row=header.number, cells=cells)
    if names and not header.number:
        return counts[0]
    return header if sureness > _PERHAPS or names else _NO_HEADER


def _as_numbers(row: FileRow, below: list[FileRow], *_: object) -> int:
    """Classes may be numbers, as in `,0,1,2`: then the same numbers run down the side."""
    first = _number_places(row)[0]
    down = [one.at(max(first - 1, 0)) for one in below]
    if first == 0:
        if is_numbering(row.filled) and len(below) == len(row.filled):
            return _BY_NAME
        is_corner = len(down) > (1 if row.at(0) == "0" else 2)
        return _PERHAPS if is_corner and row.filled[1:] == down and is_numbering(down) else _NOT
    corner = row.at(first - 1)
    if corner.endswith(":") or (any(row.cells[:first]) and not corner) or not any(down):
        return _NOT
    classes = shared(row.cells[first:], [*down, *(one.at(0) for one in below)])
    if len(classes) > 1 or (classes and (not corner or role_of(corner))):
        return _BY_NAME
    return _BY_PLACE if not corner else _PERHAPS if classes and not row.filled[2:] else _NOT


def _as_words(row: FileRow, below: list[FileRow], fullest: FileRow, printed: bool) -> int:
    places = _number_places(fullest)
    if places[0] == 0 and not row.at(0) and is_numbering([one.at(0) for one in below]):
        del places[0]  # An index.
    over, is_bare = list(map(row.at, places)), 0 in places
    beside = set(range(len(fullest.cells))).difference(places)
    if shared(over, (one.at(at) for one in below for at in beside)):
        return _BY_NAME
    # Beside row names, the last column may be totals without a name.
    covers = all(over if is_bare else over[:-1]) and len(set(over) - {""}) > 1
    if not covers or row.filled[0].endswith(":") or row.filled[-1].endswith(":"):
        return _NOT
    if printed and is_bare:  # Spaces cut a title into words too.
        return _PERHAPS if row.cells == over else _NOT
    return _BY_PLACE


def _block(rows: list[FileRow], header: FileRow, fullest: FileRow) -> list[FileRow]:
    """The unbroken run of rows of counts. Counts outside it are never dropped unasked."""
    places, filled = _number_places(fullest), {header.number, *(row.number for row in rows)}

    def is_a_class(row: FileRow) -> bool:
        return bool(shared(row.filled[:1], header.cells[1:])) and row.filled != header.filled

    def belongs(row: FileRow) -> bool:
        # One number may be a pivot table's row, or a note such as `Accuracy: 0.6`.
        name = row.filled[0]
        is_note = row.number - 1 not in filled or name.endswith(":") or is_score(name)
        is_wide = len(_number_places(row)) >= min(len(places), 2)
        return (holds_counts(row) and (is_wide or not is_note)) or is_a_class(row)

    def is_title(row: FileRow) -> bool:
        return not belongs(row) or (not header.number and _number_places(row)[-1] < places[-1])

    rows = list(dropwhile(is_title, rows))
    if not (body := list(takewhile(belongs, rows))):
        raise refusal("grid.no_counts")
    rest = [row.number for row in rows[len(body) :]]
    for at, row in enumerate(rows[len(body) :]):
        if holds_counts(row) and (is_a_class(row) or _whole(row) >= max(len(places), 2)):
            slots = {"last": body[-1].number, "row": row.number, "rest": rest, "between": rest[:at]}
            raise unclear("grid.skip", "skip", [tuple(rest), tuple(rest[:at])], **slots)
    return body


def _columns(columns: dict[int, list[str]], header: FileRow, said: bool) -> tuple[int, list[int]]:
    """The column that names the rows, or -1; and those of the counts, which come after it."""
    # To the left of the header's names, even numbers are no counts.
    starts = _number_places(header) or [at for at, cell in enumerate(header.cells) if cell]
    start = max(min(starts, default=0), said and len(columns) > len(columns[min(columns)]))

    def is_for_names(at: int) -> bool:
        texts = [cell for cell in columns[at] if cell not in _BLANKS and not is_number(cell)]
        return 2 * len(texts) > len(columns[at]) or (at == min(columns) and not any(columns[at]))

    def is_remark(at: int) -> bool:
        is_a_class = shared([header.at(at)], names) or shared(columns[at], header.cells)
        return not (is_a_class or any(map(is_number, columns[at])) or (header.number and not names))

    places = list(dropwhile(lambda at: at < start or is_for_names(at), columns))
    named_at = max((at for at in columns if at not in places and any(columns[at])), default=-1)
    names = columns.get(named_at, [])
    if not (places := list(dropwhile(is_remark, reversed(places)))):
        raise refusal("grid.no_counts")
    return named_at, places[::-1]


def _column_title(row: FileRow, header: FileRow, has_down: bool, first: int, printed: bool) -> str:
    """The words over the columns, unless they are likelier to be a title for the whole table."""
    title = " ".join(dict.fromkeys(filter(None, row.cells if printed else row.cells[first:])))
    is_one_word = " " not in title and not is_number(title)
    is_matched = (has_down or header.at(0)) and (is_one_word or not printed)
    may_be_a_side = role_of(title) in SIDES or (is_one_word and header.number and not printed)
    stands_alone = printed or not any(row.cells[:first])
    return title if is_matched or (may_be_a_side and stands_alone) else ""


def _numbers(body: list[FileRow], places: list[int], amounts: Amounts) -> Numbers:
    """A percentage becomes a share. Each distinct cell is read once, with both decimal marks."""
    known = dict.fromkeys(_BLANKS, (np.nan, np.nan))
    for row in body:
        for at in places:
            if (cell := row.at(at)) not in known:
                number, scale = (cell.strip("%٪ "), 100) if re.search("[%٪]", cell) else (cell, 1)
                point, comma = amounts.read(number, row.number, at, called=at + 1)
                known[cell] = point / scale, comma / scale
    reading = amounts.settled()
    cells = np.array([[known[row.at(at)][reading] for at in places] for row in body])
    are_digits = all(cell.isdigit() or cell in _BLANKS for cell in known)
    return cells.astype(np.int64) if are_digits and cells.max() < 2**53 else cells
