"""Find the block of counts among a sheet's cells, and the names and words around it."""

import re
from itertools import dropwhile, takewhile, zip_longest

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.reading import shapes
from ihkam.reading.amounts import Amounts
from ihkam.reading.cells import FileRow, clean
from ihkam.reading.named_table import Axis, NamedTable, likenesses
from ihkam.reading.names import is_score, role_of
from ihkam.reading.shapes import holds_counts, is_figure, number_places
from ihkam.wording import refusal

ARRAY = re.compile(r"\[\s*\[\s*\d|\[[\d\s,.]+;")
_ARRAY_ROW = re.compile(r"(?<=[\[;])[^][;]*\d[^][;]*(?=[];])")
_WORDS_ONLY = re.compile(r"[^][]*[^\W\de][^][]*")
_BLANKS = ("", "-", "–", "—", "NaN", "nan", "<NA>")


def printed_rows(text: str) -> list[FileRow]:
    """What a program printed: brackets hold an array's rows, and elsewhere spaces part cells."""
    text = re.sub(r"\[(\d+),\]|\[,(\d+)\]", r"\1\2", text)  # R's numbers of rows and columns.
    lines = list(enumerate(map(clean, text.replace(" \\ ", "\\").split("\n")), start=1))
    if not (array := ARRAY.search(text)):
        return [FileRow(number, line.split()) for number, line in lines]
    rows = [FileRow(number, [line]) for number, line in lines if _WORDS_ONLY.fullmatch(line)]
    for found in _ARRAY_ROW.finditer(text, array.start()):
        number = text.count("\n", 0, found.start()) + 1
        rows.append(FileRow(number, found[0].replace(",", " ").split()))
    return sorted(rows, key=lambda row: row.number)


def take_apart(
    rows: list[FileRow], names: bool | None, amounts: Amounts, printed: bool
) -> NamedTable:
    if not any(map(holds_counts, rows)):
        raise refusal("grid.no_counts").offering(shapes.NOT_A_MATRIX)
    fullest = max(filter(holds_counts, rows), key=lambda row: (_whole(row), len(row.filled)))
    header = shapes.find_header(rows, fullest, names, printed)
    body = _block([row for row in rows if row.number > header.number], header, fullest)
    lines = header.cells, *(row.cells for row in body)
    columns = [cells for _, *cells in zip_longest(*lines, fillvalue="")]
    named_at = _name_column(columns, header, bool(names))
    places = _count_columns(columns, header, named_at)
    unread = [
        at for at in range(len(columns)) if at not in (named_at, *places) and any(columns[at])
    ]
    notes = [row for row in rows if row.number != header.number and row not in body]
    above = [row for row in notes if row.number < body[0].number]
    # The rows' title stands beside their names, or under the corner.
    beside = [set(columns[at]) - {""} for at in unread if at < min(named_at, places[0])]
    beside += [set(row.filled) for row in above if row.number > header.number > 0]
    down = next((min(texts) for texts in beside if len(texts) == 1), "")
    over = [row for row in above if row.number < header.number or not header.number]
    across = _column_title(over[-1], header, bool(down), places[0], printed) if over else ""
    column_names = list(map(header.at, places)) if header.number else []
    return NamedTable(
        _numbers(body, places, amounts),
        Axis("row", [row.number for row in body], columns[named_at] if named_at >= 0 else [], down),
        Axis("column", [at + 1 for at in places], column_names, across),
        corner=" ".join(filter(None, header.cells[: min(named_at + 1, places[0])])),
        header_row=header.number or None,
        notes=notes,
        unread=[at + 1 for at in unread],
    )


def _column_title(
    row: FileRow, header: FileRow, has_row_title: bool, first: int, printed: bool
) -> str:
    """The words over the columns, unless they are likelier to be a title for the whole table."""
    title = " ".join(dict.fromkeys(filter(None, row.cells if printed else row.cells[first:])))
    is_one_word = " " not in title and not is_figure(title)
    is_matched = (has_row_title or header.at(0)) and (is_one_word or not printed)
    stands_alone = is_one_word and header.number and not (printed or any(row.cells[:first]))
    return title if role_of(title) or is_matched or stands_alone else ""


def _whole(row: FileRow) -> int:
    return sum(map(str.isdigit, row.cells))


def _block(rows: list[FileRow], header: FileRow, fullest: FileRow) -> list[FileRow]:
    """The unbroken run of rows of counts. Counts outside it are never dropped unasked."""
    classes, places = likenesses(header.cells[1:]), number_places(fullest)
    filled = {header.number, *(row.number for row in rows)}

    def is_a_class(row: FileRow) -> bool:
        return bool(likenesses(row.filled[:1]) & classes)

    def belongs(row: FileRow) -> bool:
        # One number may be a pivot table's row, or a note such as `Accuracy: 0.6`.
        is_note = (
            row.number - 1 not in filled or row.filled[0].endswith(":") or is_score(row.filled[0])
        )
        is_wide = len(number_places(row)) >= min(len(places), 2)
        return is_a_class(row) or (holds_counts(row) and (is_wide or not is_note))

    def is_title(row: FileRow) -> bool:
        return not belongs(row) or (not header.number and number_places(row)[-1] < places[-1])

    rows = list(dropwhile(is_title, rows))
    if not (body := list(takewhile(belongs, rows))):
        raise refusal("grid.no_counts")
    rest = rows[len(body) :]
    for at, row in enumerate(rest):
        if holds_counts(row) and (is_a_class(row) or _whole(row) >= max(len(places), 2)):
            numbers = tuple(one.number for one in rest)
            slots = {
                "last": body[-1].number,
                "row": row.number,
                "rest": list(numbers),
                "between": list(numbers[:at]),
            }
            error = refusal("grid.skip", "skip", **slots)
            raise error.offering(("skip", numbers), ("skip", numbers[:at]), rows=[row.number])
    return body


def _name_column(columns: list[list[str]], header: FileRow, is_said: bool) -> int:
    """The position of the column that names the rows, or -1."""
    classes = likenesses(header.filled)
    # Numbers can name the rows only to the left of the header's names.
    starts = number_places(header) or [at for at, cell in enumerate(header.cells) if cell]
    left_of = max(min(starts, default=0), is_said and len(columns) > len(columns[0]))
    ranks = {}
    for at, cells in enumerate(columns):
        is_text = 2 * sum(not is_figure(cell) for cell in cells if cell not in _BLANKS) > len(cells)
        if is_text or (at < left_of and any(cells)):
            shared = likenesses(cells) & classes
            ranks[at] = len(shared), len(set(cells)), is_text, bool(header.at(at))
    return max(ranks, key=ranks.__getitem__, default=-1)


def _count_columns(columns: list[list[str]], header: FileRow, named_at: int) -> list[int]:
    """From the first column of numbers to the last, so that nothing between them is passed over."""
    classes = likenesses(columns[named_at] if named_at >= 0 else ())
    used = [
        at for at, cells in enumerate(columns) if at != named_at and (any(cells) or header.at(at))
    ]
    found = []
    for at in used:
        is_index = at < named_at and shapes.is_numbering(columns[at])
        if likenesses([header.at(at)]) & classes or (
            any(map(is_figure, columns[at])) and not is_index
        ):
            found.append(at)
    if not found:
        raise refusal("grid.no_counts")
    return [at for at in used if found[0] <= at <= found[-1]]


def _numbers(body: list[FileRow], places: list[int], amounts: Amounts) -> Numbers:
    """A percentage becomes a share. Each distinct cell is read once, with both decimal marks."""
    known = {(str, blank): (np.nan, np.nan) for blank in _BLANKS}
    readings = np.empty((len(body), len(places), 2))
    for line, row in zip(readings, body, strict=True):
        keys = [(type(cell), cell) for cell in map(row.at, places)]
        for (kind, cell), at in zip(keys, places, strict=True):
            if (kind, cell) not in known:
                number, scale = (cell.strip("%٪ "), 100) if re.search("[%٪]", cell) else (cell, 1)
                point, comma = amounts.read(number, row.number, at + 1)
                known[kind, cell] = point / scale, comma / scale
        line[:] = [known[key] for key in keys]
    cells = readings[..., amounts.settled()]
    are_digits = all(cell.isdigit() or cell in _BLANKS for _, cell in known)
    return cells.astype(np.int64) if are_digits and cells.max() < 2**53 else cells
