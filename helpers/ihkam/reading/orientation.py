"""Which side a table has in its rows, going by the words around it."""

import re

from ihkam.reading.cells import shown, words
from ihkam.reading.named_table import Axis, NamedTable, question
from ihkam.reading.names import candidates, role_of
from ihkam.wording import listing

OTHER = {"actual": "predicted", "predicted": "actual"}
_DOWN = re.compile(r"[↓⬇]|\brows?(\b|_)|صف(وف)?\b", re.IGNORECASE)
_ACROSS = re.compile(r"[→←➡⬅]|\bcol(umn)?s?(\b|_)|عمود|[أا]عمدة", re.IGNORECASE)
_DIVIDER = re.compile(r"[\\/|×]|\bvs\b|\bby\b|مقابل", re.IGNORECASE)


def side_in_rows(table: NamedTable) -> str:
    """Actual, unless the words say otherwise. Words that are half understood are asked about."""
    corner, down, across = table.corner, table.rows.title, table.columns.title
    notes = [" ".join(row.filled) for row in table.notes]
    said = set().union(*map(_stated, [corner, *notes]))
    if not said and _DIVIDER.search(corner):
        # Only a backslash pictures the diagonal that parts the rows from the columns.
        sides = _sides_in(corner)
        is_clear = sorted(sides) == sorted(OTHER) and (sides[0] == "actual" or "\\" in corner)
        said = {sides[0]} if is_clear else set(OTHER)
    elif not said and (down or across):
        said = _by_titles(down or corner, across or corner)
    elif not said and "predicted" in _sides_in(corner):
        said = set(OTHER)  # Alone in the corner, it heads rows in some programs, columns in others.
    astray = [
        cell
        for row in table.notes
        for cell in row.filled
        if role_of(cell) in OTHER and len(row.filled) < 3
    ]
    if not said and set(astray) - {down, across}:
        said = set(OTHER)
    if len(said) > 1:
        texts = dict.fromkeys(
            filter(None, [corner, down, across, *astray, *filter(_stated, notes)])
        )
        raise question("rows", OTHER, words=listing(list(map(shown, texts))))
    return min(said, default="actual")


def _by_titles(down: str, across: str) -> set[str]:
    """What the titles of the two sides put in the rows; both sides if that is in doubt."""
    # `row_0` and `Column Labels` say nothing.
    titles = [
        "" if _DOWN.search(one) or _ACROSS.search(one) or down == across else one
        for one in (down, across)
    ]
    known = candidates(titles)
    if known["predicted"] and not known["actual"]:
        known["actual"] = known["label"]
    sides = [
        {side for side in OTHER if at in known[side]} or set(_sides_in(title))
        for at, title in enumerate(titles)
    ]
    said = sides[0] | {OTHER[side] for side in sides[1]}
    unknown = sum(bool(title) and not found for title, found in zip(titles, sides, strict=True))
    return set(OTHER) if unknown == 2 or (unknown and "predicted" in said) else said


def _stated(text: str) -> set[str]:
    """What a text says outright that the rows are, as in `rows: predicted` or `actual ↓`."""
    said = set()
    for part in re.split(r"[,;/\\|،؛]", text):
        for side in _sides_in(part):
            said |= {side} if _DOWN.search(part) else set()
            said |= {OTHER[side]} if _ACROSS.search(part) else set()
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
