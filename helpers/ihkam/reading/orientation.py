"""Which side a written matrix has in its rows, going by the words around it."""

import re
from collections.abc import Iterable

from ihkam.reading.cells import FileRow, shown, words
from ihkam.reading.names import is_score, is_total, role_of, sides_in
from ihkam.wording import refusal

OTHER = {"actual": "predicted", "predicted": "actual"}
_DOWN = re.compile(r"[↓⬇]|\brows?\b|صف(وف)?\b", re.IGNORECASE)
_ACROSS = re.compile(r"[→←➡⬅]|\bcol(umn)?s?\b|عمود|[أا]عمدة", re.IGNORECASE)

# A piece of text, and the side that it puts in the rows: None where it could be read either way.
Clue = tuple[str, str | None]


def stated(text: str) -> list[Clue]:
    """What a text says outright, such as `rows: predicted` or `actual ↓`."""
    clues: list[Clue] = []
    for part in re.split(r"[,;/\\|،؛]", text):
        sides, down, across = set(sides_in(part)), _DOWN.search(part), _ACROSS.search(part)
        if sides and (down or across):
            side = min(sides) if down else OTHER[min(sides)]
            clues.append((text, side if len(sides) == 1 and not (down and across) else None))
    return clues


def title_clues(row: FileRow, header: FileRow | None, left: int) -> list[Clue]:
    """A side named over the counts is the columns; under the corner, it is the rows."""
    clues = stated(", ".join(row.filled))
    for at, cell in enumerate(row.cells):
        if side := side_named(cell):
            if header and row.number > header.number:
                clues.append((cell, side))
            else:
                clues.append((cell, OTHER[side] if at > left else None))
    return clues


def from_corner(text: str, others: list[Clue]) -> list[Clue]:
    """A lone `predicted` names the rows in some programs and the columns in others."""
    sides = sides_in(text)
    if (clues := stated(text)) or not sides:
        return clues
    if sides[0] == "actual" or (len(set(sides)) == 2 and "\\" in text):
        return [(text, sides[0])]
    return [] if others else [(text, None)]


def side_named(cell: str) -> str | None:
    """The side that a cell names, if it says nothing else."""
    role = role_of(cell)
    return role if role in OTHER else None


def without_side(names: list[str]) -> tuple[list[str], str | None]:
    """`Predicted cat`, `Predicted dog` become `cat`, `dog` and the side that they name."""
    classes = [name for name in names if name and not is_total(name) and not is_score(name)]
    for pattern in (r"(?P<side>.+?)[ _:=-]+(?P<name>.+)", r"(?P<name>.+)[ _:(-]+(?P<side>.+?)\)?"):
        found = {name: match for name in classes if (match := re.fullmatch(pattern, name))}
        sides = {side_named("".join(words(match["side"]))) for match in found.values()}
        if len(found) == len(classes) and len(sides) == 1 and None not in sides:
            return [found[n]["name"].strip() if n in found else n for n in names], sides.pop()
    return names, None


def side_in_rows(clues: Iterable[Clue]) -> str:
    said = {side: text for text, side in clues}
    if None in said or len(said) > 1:
        text = said.get(None) or said["predicted"]
        raise refusal("grid.rows.unclear", "rows", text=shown(text))
    return "predicted" if "predicted" in said else "actual"
