"""Say how a file was read, so that a wrong guess is there to be seen."""

from typing import NamedTuple

from ihkam.labels.names import Label
from ihkam.views.names import shortened
from ihkam.wording import Phrase, joined, listing, say


class Origin(NamedTuple):
    """The choices made in reading one file."""

    name: str | None
    sheet: str | None
    encoding: str | None  # None for a workbook or pasted text.
    separator: str | None
    columns: dict[str, str | int]  # For each role in use, its column's name or position.
    header_row: int | None
    skipped: tuple[int, ...]  # Titles, repeated headers, and what `skip` or `blank` left out.
    merged: dict[Label, tuple[str, ...]]
    rows_read: int
    rows: str | None = None  # The side that a written matrix had in its rows.
    had_totals: bool = False
    unread: tuple[int, ...] = ()  # The columns of a written matrix that hold an index or remarks.
    scores: tuple[Phrase, ...] = ()  # Its rows and columns that were left out as no class.


def origin_notes(origin: Origin) -> list[Phrase]:
    facts = [
        say(f"files.origin.{fact}", value=value)
        for fact in ("name", "sheet", "encoding")
        if (value := getattr(origin, fact))
    ]
    if origin.rows:
        facts.append(say(f"files.origin.{origin.rows}_in_rows"))
    else:
        facts.append(say("files.origin.rows_read", value=f"{origin.rows_read:,}"))
    if origin.had_totals:
        facts.append(say("files.origin.totals"))
    notes = [joined(facts)]
    if origin.columns:
        used = [
            say(f"files.origin.{role}", value=_column(name))
            for role, name in origin.columns.items()
        ]
        notes.append(joined(used if origin.header_row else [*used, say("files.origin.no_header")]))
    if origin.skipped:
        notes.append(say("files.origin.skipped", value=_places("row", origin.skipped)))
    if origin.unread:
        notes.append(say("files.origin.unread", value=_places("column", origin.unread)))
    if origin.scores:
        notes.append(say("grid.left_out", places=listing(origin.scores)))
    if origin.merged:
        groups = [joined(map(shortened, group), " = ") for group in origin.merged.values()]
        notes.append(say("files.origin.merged", value=listing(groups)))
    return notes


def _column(name: str | int) -> str:
    return name if isinstance(name, str) else _places("column", (name + 1,))


def _places(kind: str, numbers: tuple[int, ...]) -> Phrase:
    return listing([say(f"grid.place.{kind}", number=number) for number in numbers])
