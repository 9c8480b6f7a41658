"""Spellings that only the whole table can settle: those of its classes, and its decimal mark.

Two columns written by two programs may differ in letter case or in how they spell a number. One
column that holds both spellings may mean two classes: merging them turns errors into hits.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import MOST_CLASSES, Label
from ihkam.reading.cells import clean, likeness
from ihkam.reading.delimited import OpenFile
from ihkam.reading.options import shown, unclear
from ihkam.wording import listing, refusal
from ihkam.wording.typed import DECIMAL_MARKS, read_decimal

# The cleaned spellings of one side, each with the row where it first appears.
Seen = Mapping[str, int]
Declared = Mapping[str, Label]


class Matched(NamedTuple):
    classes: tuple[Label, ...]
    position: dict[str, int]  # Of each spelling's class.
    merged: dict[Label, tuple[str, ...]]  # The classes that were spelled in several ways.
    sides: tuple[Seen, Seen]

    def by_class(self, cells: Numbers) -> Numbers:
        """Counts by spelling become the square table of counts by class."""
        rows, columns = ([self.position[name] for name in side] for side in self.sides)
        size = len(self.classes)
        if rows == columns == list(range(size)):
            return cells
        places = np.add.outer(np.multiply(rows, size), columns)
        return np.bincount(places.ravel(), cells.ravel(), size * size).reshape(size, size)


def match_spellings(
    actual: Seen, predicted: Seen, declared: Declared, spellings: str | None, in_order: bool = False
) -> Matched:
    """`spellings` settles the doubtful cases: "merge" or "separate"."""
    rows = {**actual, **{name: row for name, row in predicted.items() if name not in actual}}
    if not declared:
        alike = _grouped(rows, likeness, _letters_and_hamza)
        if spellings == "separate":
            alike = [group for one in alike for group in _apart(one, actual, predicted)]
        written = _own_classes(alike, in_order)
    else:
        written = _declared_classes(rows, declared, spellings == "merge")
    if len(written) > MOST_CLASSES:
        raise refusal("files.labels.too_many", limit=f"{MOST_CLASSES:,}")
    merged = {label: tuple(group) for label, group in written.items() if len(group) > 1}
    for group in merged.values() if spellings != "merge" else ():
        if len(_apart(group, actual, predicted)) > 1:
            side = next((one for one in (actual, predicted) if len(one.keys() & group) > 1), rows)
            first, second, *_ = (name for name in group if name in side)
            slots = {"first": shown(first), "second": shown(second), "first_row": side[first]}
            answers = "merge", "separate"
            raise unclear("files.spellings.alike", "spellings", answers, row=side[second], **slots)
    position = {name: at for at, group in enumerate(written.values()) for name in group}
    return Matched(tuple(written), position, merged, (actual, predicted))


def as_they_stand(*sides: Seen) -> tuple[Label, ...]:
    """The classes to declare, if every label that is not empty is one."""
    actual, predicted = ({name: row for name, row in side.items() if name} for side in sides)
    return match_spellings(actual, predicted, {}, "separate").classes


def _value(name: str) -> Hashable:
    """The same for spellings that differ only in letter case or in how a number is written."""
    number = read_decimal(name)
    return name.lower() if number is None else number


def _letters_and_hamza(name: str) -> Hashable:
    # مسؤول and مسئول differ in the letter that carries the hamza.
    return likeness(re.sub("[أإؤ]", "ئ", name) if len(name) > 2 else name)


def _grouped(names: Iterable[str], *keys: Callable[[str], Hashable]) -> list[list[str]]:
    """Names that agree under any of the keys, in the order given."""
    group_of = {name: [name] for name in names}
    for key in keys:
        first: dict[Hashable, str] = {}
        for name in group_of:
            kept, joining = group_of[first.setdefault(key(name), name)], group_of[name]
            if kept is not joining:
                kept += joining
                group_of.update(dict.fromkeys(joining, kept))
    return list({id(group): group for group in group_of.values()}.values())


def _apart(alike: Sequence[str], *sides: Seen) -> list[list[str]]:
    """Spellings are surely one class only if they have one value, and no side holds two."""
    classes = []
    for group in _grouped(alike, _value):
        is_one = all(len(side.keys() & group) < 2 for side in sides)
        classes += [group] if is_one else [[name] for name in group]
    return classes


def _own_classes(groups: list[list[str]], in_order: bool) -> dict[Label, list[str]]:
    """The classes in order, with their spellings. Whole numbers become integers."""
    numbers = {one[0]: value for one in groups if (value := read_decimal(one[0])) is not None}
    are_numbers = len(numbers) == len(groups)
    if not in_order:
        groups = sorted(groups, key=lambda one: (numbers[one[0]] if are_numbers else 0, one))
    # The zeros of a code such as 007 are part of its name.
    if are_numbers and not any(all(re.match(r"[0٠]\d", name) for name in one) for one in groups):
        whole = {int(value) for value in numbers.values() if abs(value) < 10**18 and not value % 1}
        if len(whole) == len(groups):
            return {int(numbers[group[0]]): group for group in groups}
    return {group[0]: group for group in groups}


def _declared_classes(rows: Seen, named: Declared, merge: bool) -> dict[Label, list[str]]:
    """Each spelling goes to the one declared class that is nearest to it."""
    keys = (str, _value, likeness) if merge else (str, _value)
    indexes = [(key, {key(one[0]): one for one in _grouped(named, key)}) for key in keys]
    written: dict[Label, list[str]] = {label: [] for label in named.values()}
    for name, row in rows.items():
        found = [one[0] for key, index in indexes if len(one := index.get(key(name), [])) == 1]
        if not found:
            slots = {"row": row, "label": shown(name), "known": listing(list(named))}
            raise unclear("files.labels.undeclared", "labels", [(*written, name)], **slots)
        written[named[found[0]]].append(name)
    return written


class Amounts:
    """Reads each cell both ways, since `1,234` is settled only by the file's other numbers."""

    def __init__(self, file: OpenFile, separator: str | None) -> None:
        self._given, self._separator, self._stored = file.options.decimal, separator, file.stored
        self.mark = self._given  # The decimal mark, once it is known.
        self._seen: set[str] = set()
        self._doubts: dict[str, tuple[int, str]] = {}

    def read(
        self, cell: str, row: int, at: int, called: object, whole: bool = False
    ) -> tuple[float, float]:
        """The value if the decimal mark is a point, and the value if it is a comma."""
        text = clean(cell)
        is_stored = text in self._stored[at]
        marks = "." if is_stored else self._given or DECIMAL_MARKS
        readings = {mark: read_decimal(text, mark) for mark in marks}
        found = {mark: float(value) for mark, value in readings.items() if value is not None}
        fault = "not_whole" if found else "not_a_number" if text else "empty"
        if whole:
            if self._separator == "," and "." in text:
                found.pop(",", None)
            found = {mark: value for mark, value in found.items() if value.is_integer()}
        if not all(0 <= value < np.inf for value in found.values()):
            found, fault = {}, "out_of_range"
        if not found:
            place = {"row": row, "column": called, "value": shown(text)}
            raise refusal(f"files.numbers.{fault}", **place).offering(rows=[row])
        values = list(found.values())
        if values[0] != values[-1]:
            self._doubts.setdefault("," if "," in text else ".", (row, text))
        elif len(found) == 1 and not is_stored:
            self._seen.update(found)
            self.mark = self._given or (min(self._seen) if len(self._seen) == 1 else None)
        return values[0], values[-1]

    def settled(self) -> int:
        """Which of the two readings holds for this file."""
        if self.mark or not self._doubts:
            return DECIMAL_MARKS.index(self.mark or ".")
        if self._separator == "," and "," not in self._doubts and not self._seen:
            return 0
        row, text = min(self._doubts.values())
        raise unclear("files.numbers.ambiguous", "decimal", DECIMAL_MARKS, row=row, value=text)
