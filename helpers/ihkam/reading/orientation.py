"""Which side a table has in its rows, going by the words around it."""

import re

from ihkam.reading.cells import shown, words
from ihkam.reading.named_table import Axis, NamedTable, question
from ihkam.reading.names import is_plain_label, role_of
from ihkam.wording import listing

OTHER = {"actual": "predicted", "predicted": "actual"}
_EITHER = set(OTHER)
_DOWN = re.compile(r"[↓⬇]|\brows?(\b|_)|صف(وف)?\b", re.IGNORECASE)
_ACROSS = re.compile(r"[→←➡⬅]|\bcol(umn)?s?(\b|_)|عمود|[أا]عمدة", re.IGNORECASE)
_DIVIDER = re.compile(r"[\\/|×]|\bvs\b|\bby\b|مقابل", re.IGNORECASE)


def side_in_rows(table: NamedTable) -> str:
    """Actual, unless the words say otherwise. Words that are half understood are asked about."""
    titles = table.corner, table.rows.title, table.columns.title
    statements = list(
        filter(_stated, [table.corner, *(" ".join(row.filled) for row in table.notes)])
    )
    cells = [cell for row in table.notes if len(row.filled) < 3 for cell in row.filled]
    astray = [cell for cell in cells if role_of(cell) in OTHER and cell not in titles]
    said = set().union(*map(_stated, statements)) or _by_titles(table) or (astray and _EITHER)
    if said == _EITHER:
        texts = dict.fromkeys(filter(None, [*titles, *astray, *statements]))
        raise question("rows", OTHER, words=listing(list(map(shown, texts))))
    return min(said or OTHER)


def _by_titles(table: NamedTable) -> set[str]:
    """What the corner and the titles of the two sides may put in the rows."""
    corner, down, across = table.corner, table.rows.title, table.columns.title
    if _DIVIDER.search(corner):
        # Only a backslash pictures the diagonal that parts the rows from the columns.
        sides = _sides_in(corner)
        is_clear = len(sides) == 2 and (sides[0] == "actual" or "\\" in corner)
        return {sides[0]} if is_clear else _EITHER
    if down == across:
        # Alone in the corner, `predicted` heads the rows in some programs, the columns in others.
        return _EITHER if "predicted" in _sides_in(corner) else set()
    titles = [_without_places(title or corner) for title in (down, across)]
    first, second = map(_sides_in, titles)
    said = {*first, *(OTHER[side] for side in second)}
    unknown = [title for title in titles if title and not _sides_in(title)]
    if said == {"predicted"}:
        is_clear = all(map(is_plain_label, unknown)) and (not unknown or "predicted" in first)
        return said if is_clear and table.is_named else _EITHER
    stands_alone = not (corner or (down and across))
    return _EITHER if not said and len(unknown) >= (1 if stands_alone else 2) else said


def _without_places(title: str) -> str:
    """`row_0` and `Column Labels` say nothing."""
    return "" if _DOWN.search(title) or _ACROSS.search(title) else title


def _stated(text: str) -> set[str]:
    """What a text says outright that the rows are, as in `rows: predicted` or `actual ↓`."""
    said = set()
    for part in re.split(r"[,;/\\|،؛]", text):
        said |= set(_sides_in(part) if _DOWN.search(part) else ())
        said |= {OTHER[side] for side in _sides_in(part) if _ACROSS.search(part)}
    return said


def _sides_in(text: str) -> list[str]:
    return list(dict.fromkeys(role for word in words(text) if (role := role_of(word)) in OTHER))


def without_side(axis: Axis) -> Axis:
    """`Predicted cat`, `Predicted dog` become `cat`, `dog` under the title `Predicted`."""
    for pattern in (r"(?P<side>.+?)[ _:=-]+(?P<name>.+)", r"(?P<name>.+)[ _:(-]+(?P<side>.+?)\)?"):
        matches = filter(None, (re.fullmatch(pattern, name) for name in axis.names))
        found = {match[0]: match for match in matches if role_of(match["side"]) in OTHER}
        titles = {match["side"] for match in found.values()}
        if len(titles) == 1 and len(found) >= max(len(axis.names) / 2, min(len(axis.names), 2)):
            names = [found[name]["name"].strip() if name in found else name for name in axis.names]
            return axis._replace(names=names, title=titles.pop(), labels=())
    return axis
