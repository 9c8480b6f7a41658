"""Question cells that would be counted as classes but probably are not."""

import re
from collections.abc import Collection, Sequence

from ihkam.reading.cells import FileRow, bare, shown
from ihkam.reading.names import is_note, is_score, is_total, role_of
from ihkam.reading.spelling import Seen, share_a_class
from ihkam.wording import listing, refusal
from ihkam.wording.typed import read_decimal

_UNDER_HEADER = re.compile(r"[-–—=:_]+|\(\D*\)")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!)")


def check_sides(actual: Seen, predicted: Seen) -> None:
    """The two sides should name classes, and the same ones."""
    for side in (actual, predicted):
        for name, row in side.items():
            if _SPREADSHEET_ERROR.fullmatch(name):
                raise refusal("files.skip.error_cell", "skip", row=row, value=name)
    check_probabilities(actual, predicted)
    if share_a_class(actual, predicted):
        return
    numeric = [all(read_decimal(name) is not None for name in side) for side in (actual, predicted)]
    if numeric[0] != numeric[1] or min(len(actual), len(predicted)) > 1:
        first, second = (listing(list(map(shown, side))) for side in (actual, predicted))
        raise refusal("files.labels.disjoint", "labels", actual=first, predicted=second)


def check_probabilities(actual: Seen, predicted: Seen) -> None:
    fractions = _fractions(predicted)
    if fractions and not _fractions(actual) and None not in map(read_decimal, predicted):
        value = min(fractions, key=predicted.__getitem__)
        raise refusal(
            "files.predicted.probabilities", "predicted", row=predicted[value], value=value
        )


def check_totals(sides: Sequence[Seen]) -> None:
    """Grouped counts often come with rows that add up the others."""
    for side in sides:
        for name, row in side.items():
            if is_total(name):
                raise refusal("files.skip.total", "skip", row=row, value=name)


def check_last_row(last: FileRow, after_gap: bool, sides: Sequence[Seen]) -> None:
    """A closing total or note can have just enough cells to pass for an item."""
    new = [
        name
        for name in last.cells
        if all(side.get(name, last.number) == last.number for side in sides)
    ]
    for name in filter(is_total, new):
        raise refusal("files.skip.total", "skip", row=last.number, value=name)
    first, second = last.cells
    if len(new) == 2 and first != second and min(sides[0].values()) < last.number:
        mixed = (read_decimal(first) is None) != (read_decimal(second) is None)
        if after_gap or mixed or is_note(first) or is_note(second) or is_score(first):
            cells = listing(list(map(shown, last.cells)))
            raise refusal("files.skip.note", "skip", row=last.number, cells=cells)


def check_second_header(names: Sequence[str], sides: Sequence[Seen]) -> None:
    """Files joined end to end bring their headers along, maybe with the columns swapped."""
    new_predictions = {row: name for name, row in sides[1].items()}
    for name, row in sides[0].items():
        cells = [name, new_predictions.get(row, name)]
        is_repeat = set(map(bare, cells)) == set(map(bare, names))
        if is_repeat or set(map(role_of, cells)) == {"actual", "predicted"}:
            raise refusal("files.skip.second_header", "skip", row=row)


def check_first_row(body: Sequence[FileRow], columns: Sequence[int]) -> None:
    """Dashes or units may stand under the header."""
    first, *rest = ({row.at(at) for at in columns} for row in body)
    if rest and all(map(_UNDER_HEADER.fullmatch, first)) and all(map(first.isdisjoint, rest)):
        cells = listing(list(map(shown, body[0].filled)))
        raise refusal("files.skip.note", "skip", row=body[0].number, cells=cells)


def check_titles(
    titles: Sequence[FileRow], columns: Sequence[int], classes: Collection[str]
) -> None:
    """What was passed over as a title must not be an item."""
    for row in titles:
        cells = [row.at(at) for at in columns if row.at(at)]
        if cells and all(cell in classes for cell in cells):
            raise refusal("files.skip.above_header", "skip", row=row.number)


def _fractions(names: Collection[str]) -> list[str]:
    numbers = ((name, read_decimal(name)) for name in names)
    return [name for name, number in numbers if number and number != number.to_integral_value()]
