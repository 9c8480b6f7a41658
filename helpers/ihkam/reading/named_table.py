"""Numbers with names on their sides: which are totals or scores, and which side is the actual."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers, counts_of, f_score, precision, ratio, recall
from ihkam.cells import SURE_SUMS, rounding
from ihkam.labels.names import Label
from ihkam.reading.cells import SIDES, is_score, is_total, likeness, role_of, sides_in
from ihkam.reading.delimited import FileRow
from ihkam.reading.options import Answers, shown, unclear
from ihkam.wording import Phrase, listing, refusal, say

_OTHER = dict(zip(SIDES, reversed(SIDES), strict=True))
_PLACE = re.compile(r"[↓⬇→←➡⬅]|\b(row|col|column)s?(\b|_)|صف(وف)?\b|عمود|[أا]عمدة", re.IGNORECASE)
_SIDE_FIRST = re.compile(r"(?P<side>.+?)[ _:=-]+(?P<name>.+)")
_SIDE_LAST = re.compile(r"(?P<name>.+)[ _:(-]+(?P<side>.+?)\)?")
_DIVIDER = re.compile(r"[\\/|×]|\bvs\b|\bby\b|مقابل", re.IGNORECASE)


class Axis(NamedTuple):
    """The rows or the columns."""

    kind: str
    numbers: Sequence[int]  # From 1, as the learner sees them.
    names: Sequence[str] = ()
    title: str = ""  # The word that heads this side, such as `Predicted`.
    labels: Sequence[Label] = ()  # A DataFrame's own values, of which `names` are the text.

    def name(self, at: int) -> str:
        return self.names[at] if self.names else ""

    def place(self, at: int) -> Phrase:
        place = say(f"grid.place.{self.kind}", number=self.numbers[at])
        name = shown(self.name(at))
        return say("grid.place.named", place=place, name=name) if name else place

    @property
    def is_an_index(self) -> bool:
        return not self.title and list(self.names) == list(map(str, range(len(self.numbers))))

    def unnamed(self) -> "Axis":
        return self._replace(names=(), labels=())

    def only(self, kept: Sequence[int]) -> "Axis":
        parts: tuple[Sequence[Any], ...] = self.numbers, self.names, self.labels
        numbers, names, labels = ([part[at] for at in kept if part] for part in parts)
        return Axis(self.kind, numbers, names, self.title, labels)

    def without_side(self) -> "Axis":
        """`Predicted cat`, `Predicted dog` become `cat`, `dog` under the title `Predicted`."""
        for pattern in _SIDE_FIRST, _SIDE_LAST:
            matches = filter(None, map(pattern.fullmatch, self.names))
            found = {match[0]: match for match in matches if role_of(match["side"]) in SIDES}
            titles = {match["side"] for match in found.values()}
            if len(titles) == 1 and len(found) >= max(len(self.names) / 2, min(len(self.names), 2)):
                plain = {name: match["name"].strip() for name, match in found.items()}
                names = [plain.get(name, name) for name in self.names]
                return self._replace(names=names, title=titles.pop(), labels=())
        return self


@dataclass
class NamedTable:
    """An empty cell is NaN. The cells are integers only if they were written as integers."""

    cells: Numbers
    rows: Axis
    columns: Axis
    corner: str = ""
    header_row: int | None = None
    notes: Sequence[FileRow] = ()  # The rows above and below that hold no counts.
    unread: Sequence[int] = ()  # The positions of the columns that hold an index or remarks.

    @property
    def is_named(self) -> bool:
        return bool(self.rows.names and self.columns.names)

    @property
    def is_crosstab(self) -> bool:
        """Counted by pandas from two columns, which gives no line to a class that has no items."""
        return all(axis.labels and axis.title for axis in (self.rows, self.columns))

    @cached_property
    def filled(self) -> Numbers:
        return np.nan_to_num(self.cells) if self.cells.dtype.kind == "f" else self.cells

    @cached_property
    def turned(self) -> "NamedTable":
        return replace(self, cells=self.cells.T, rows=self.columns, columns=self.rows)

    def without(self, rows: Collection[int], columns: Collection[int]) -> "NamedTable":
        if not (rows or columns):
            return self
        down = [at for at in range(len(self.cells)) if at not in rows]
        across = [at for at in range(self.cells.shape[1]) if at not in columns]
        if not (down and across):
            raise refusal("grid.no_counts")
        cells, kept = self.cells[down][:, across], self.rows.only(down)
        return replace(self, cells=cells, rows=kept, columns=self.columns.only(across))

    @cached_property
    def pairs(self) -> dict[int, int]:
        """For each row that has one, the column of the same name, or else of the same place."""
        if not self.is_named:
            return {at: at for at in range(min(self.cells.shape))}
        exact = {name: at for at, name in enumerate(self.columns.names)}
        alike = {likeness(name): at for name, at in exact.items()}
        found = (exact.get(name, alike.get(likeness(name))) for name in self.rows.names)
        return {row: column for row, column in enumerate(found) if column is not None}


def without_totals(table: NamedTable, answers: Answers) -> NamedTable:
    """Totals are told by their arithmetic, whatever they are called."""
    sides = table, table.turned  # Each test is written for rows, so the table is turned too.
    found = [_sum_rows(side, answers) for side in sides]
    dropped: list[list[int]] = [[], []]
    places, are_called_so = [], True
    for side, mine, others, drop in zip(sides, found, found[::-1], dropped, strict=True):
        for at, (added, wrong) in mine.items():
            place, is_called_so = side.rows.place(at), is_total(side.rows.name(at))
            # A class has a row and a column. If only one of them adds up, that is chance.
            if is_called_so or at not in side.pairs or side.pairs[at] in others:
                for column in wrong:
                    slots = {"across": side.columns.place(column), "added": f"{added[column]:.12g}"}
                    raise unclear("grid.wrong_total", "totals", [False], place=place, **slots)
                drop.append(at)
                places.append(place)
                are_called_so &= is_called_so
    if answers.totals and not places:
        raise unclear("grid.no_totals", "totals", [False])
    sums = {*table.filled[dropped[0]].flat, *table.filled[:, dropped[1]].flat} - {0}
    if not (answers.totals or are_called_so or (table.is_named and len(sums) >= SURE_SUMS)):
        raise unclear("grid.totals", "totals", [True, False], places=listing(places))
    return table.without(*dropped)


def _sum_rows(table: NamedTable, answers: Answers) -> dict[int, tuple[Numbers, list[int]]]:
    """The rows that may be totals: what each should hold, and the columns where it does not."""
    cells, pairs, classes = table.filled, table.pairs, np.array(list(table.pairs.values()))
    slack = rounding(counts) * len(cells) if _has_fractions(counts := cells[:, classes]) else 0
    called = [at for at, name in enumerate(table.rows.names) if is_total(name)]
    whole, paired, found = cells.sum(axis=0), cells[list(pairs)].sum(axis=0), {}
    # Only rows of percentages can be larger than a total.
    for at in sorted({*called, *np.argsort(counts.sum(axis=1), kind="stable")[-4:]}):
        # It may add up all the other rows, those above it, or those that have a column.
        line = cells[at]
        sums = np.array([whole - line, cells[:at].sum(axis=0), paired - line * (at in pairs)])
        agree = (abs(sums - line) <= slack)[:, classes]
        agree |= np.isnan(table.cells[at, classes]) & (classes == pairs.get(at))  # An empty corner.
        best = agree.sum(axis=1).argmax()
        right, wrong = set(sums[best, classes[agree[best]]]) - {0}, classes[~agree[best]].tolist()
        adds_several = at > 1 and (best < 2 or len(pairs) > 1)
        is_last = at >= max(pairs) and (max(cells.shape) > 2 if at in pairs else adds_several)
        # A row and a column that add up but for one slip are still totals.
        is_likely = len(wrong) <= (at in pairs) and len(right) > (len(wrong) if is_last else 2)
        if (at in called or is_likely) and table.rows.name(at) not in answers.declared:
            found[int(at)] = sums[best], wrong
    return found


def without_scores(table: NamedTable, answers: Answers) -> tuple[NamedTable, list[Phrase]]:
    """The table, and the places of what was left out of it."""
    pairs = list(table.pairs.items())
    # Scores along both edges may pair up, as if they were the last class.
    for core in (pairs[:-1], pairs) if len(pairs) > 2 else [pairs]:
        rows = _score_rows(table, dict(core), answers)
        columns = _score_rows(table.turned, {column: row for row, column in core}, answers)
        if pairs[-1][0] in rows and pairs[-1][1] in columns:
            break
    places = [*map(table.rows.place, rows), *map(table.columns.place, columns)]
    if places and answers.scores is None:
        raise unclear("grid.scores", "scores", [True, False], places=listing(places))
    return table.without(rows, columns), places


def _score_rows(table: NamedTable, core: dict[int, int], answers: Answers) -> list[int]:
    """The rows outside the core that may be no class."""
    cells, paired = table.filled[:, list(core.values())], table.pairs
    counts, is_weighted = counts_of(cells[list(core)]), _has_fractions(cells[list(core)])
    rates = [metric(counts, np.nan) for metric in (precision, recall, f_score)]
    rates += [1 - rate for rate in rates]
    rates += [ratio(sizes, sizes.sum()) for sizes in (counts.actual, counts.predicted)]
    found = []
    for at in sorted(set(range(len(cells))).difference(core)):
        line, name = cells[at], table.rows.name(at)
        is_fraction = _has_fractions(line) or (at in paired and table.cells[at, paired[at]] % 1 > 0)
        signs = [
            at not in paired and is_score(name),
            is_fraction and not (answers.weighted or is_weighted),
            (is_fraction or line.max() > 1) and any(_is_rounded(line, rate) for rate in rates),
            len(set(line) - {0}) > 1 and any(np.array_equal(line, tally) for tally in counts),
        ]
        if at not in paired and table.is_named and not table.is_crosstab:
            is_large = len(line) > 1 and line.sum() > counts.actual.sum()
            is_odd = np.isnan(table.cells[at]).any() or (is_fraction and not answers.weighted)
            signs += [at > max(core) and (is_large or is_odd)]
            # A class with no actual items is rarer than a column of something else.
            signs += [table.rows.kind == "column" and len(paired) == table.cells.shape[1]]
        found += [at] if any(signs) and name not in answers.declared else []
    return found


def _has_fractions(cells: Numbers) -> bool:
    return cells.dtype.kind == "f" and bool((cells % 1).any())


def _is_rounded(line: Numbers, rate: Numbers) -> bool:
    """Whether the line is this rate, or its percentage, as far as it is written. 0/0 may be any."""
    rate, step = rate * (100 if line.max() > 1 else 1), rounding(line) + 1e-9
    return len(line) > 1 and bool((rate > step).any()) and not (abs(line - rate) > step).any()


def side_in_rows(table: NamedTable) -> str:
    """Actual, unless the corner or the sides' titles say otherwise. Other words are asked about."""
    titles = table.corner, table.rows.title, table.columns.title
    cells = [cell for row in table.notes for cell in row.filled]
    statements = [text for text in (table.corner, *cells) if _PLACE.search(text) and sides_in(text)]
    astray = [cell for cell in cells if role_of(cell) in SIDES and cell not in titles]
    said = _by_titles(*titles, table.is_named)
    if statements or len(said) > 1 or (astray and not said):
        words = dict.fromkeys(filter(None, [*titles, *astray, *statements]))
        raise unclear("grid.rows", "rows", SIDES, words=listing(list(map(shown, words))))
    return min(said, default="actual")


def _by_titles(corner: str, down: str, across: str, is_named: bool) -> set[str]:
    """The sides that the corner and the two titles may put in the rows."""
    if _DIVIDER.search(corner):
        # Only a backslash pictures the diagonal that parts the rows from the columns.
        sides = sides_in(corner)
        is_clear = len(sides) == 2 and (sides[0] == "actual" or "\\" in corner)
        return {sides[0]} if is_clear else set(SIDES)
    if down == across:
        # Alone in the corner, `predicted` heads the rows in some programs, the columns in others.
        return set(SIDES) if "predicted" in sides_in(corner) else set()
    # `row_0` and `Column Labels` say nothing.
    titles = ["" if _PLACE.search(text) else text for text in (down or corner, across or corner)]
    first, second = map(sides_in, titles)
    said = {*first, *(_OTHER[side] for side in second)}
    unknown = [title for title in titles if title and not sides_in(title)]
    if said == {"predicted"}:
        is_clear = not unknown or (role_of(unknown[0]) == "label" and "predicted" in first)
        return said if is_clear and is_named else set(SIDES)
    stands_alone = not (corner or (down and across))
    return set(SIDES) if not said and len(unknown) >= (1 if stands_alone else 2) else said
