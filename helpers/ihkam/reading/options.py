"""What the caller says about a table, and the errors that ask for more."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ihkam.labels.names import Labels, distinct_classes
from ihkam.reading.cells import clean
from ihkam.wording import InputError, joined, listing, refusal, say
from ihkam.wording.typed import DECIMAL_MARKS


@dataclass
class Options:
    """What the caller says about a table. None leaves it to be found, or asked about."""

    labels: Labels = None
    spellings: str | None = None
    skip: Iterable[int] | int = ()
    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    quotes: bool | None = None
    progress: Callable[[float], object] | bool | None = None

    def __post_init__(self) -> None:
        check_choice("spellings", self.spellings, "merge", "separate")
        check_choice("decimal", self.decimal, *DECIMAL_MARKS)
        self.skipped = row_numbers("skip", self.skip)
        classes = () if self.labels is None else distinct_classes(self.labels)
        self.declared = {clean(str(label)): label for label in classes}


@dataclass
class Answers(Options):
    """What the caller says about a matrix."""

    rows: str | None = None
    names: bool | None = None
    totals: bool | None = None
    scores: bool | None = None
    blank: int | None = None
    weighted: bool = False


def row_numbers(argument: str, given: Iterable[int] | int) -> set[int]:
    rows = list(given) if isinstance(given, Iterable) else [given]
    if not all(hasattr(row, "__index__") for row in rows):
        raise refusal("files.argument.not_rows", argument, name=argument, given=repr(given))
    return set(map(int, rows))


def check_choice(argument: str, given: object, *choices: object) -> None:
    if given is not None and given not in choices:
        known = listing(list(map(repr, choices)))
        raise refusal("files.argument.choice", name=argument, given=repr(given), known=known)


def shown(cell: str) -> str:
    """A cell cut short enough for a message."""
    return cell if len(cell) <= 60 else cell[:60] + "…"


def column_title(name: str | int) -> str:
    """A column's name or, for one that code calls by its position, words such as `column 1`."""
    return name if isinstance(name, str) else say("grid.place.column", number=name + 1)


def unclear(key: str, argument: str, values: Iterable[object], /, **slots: Any) -> InputError:
    """The error that `argument` settles with one of these values. It may be about a `row`."""
    rows = [slots["row"]] if isinstance(slots.get("row"), int) else []
    answers = ((argument, value) for value in values)
    return refusal(key, argument, **slots).offering(*answers, rows=rows)


def about_rows(key: str, argument: str, rows: Sequence[int], **values: object) -> InputError:
    """A refusal that names the first of some rows, counts them, and offers to leave them out."""
    error = refusal(key, argument, row=rows[0], rows=list(rows[:20]), **values)
    if len(rows) > 1:
        cause = joined([error.cause, say("files.row.in_all", total=f"{len(rows):,}")])
        error = InputError(cause, error.remedy, argument)
    return error.offering(("skip", tuple(rows)), rows=rows)
