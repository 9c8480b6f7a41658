"""Decide which spellings in a file's actual and predicted labels name the same class.

Two columns written by two programs may differ in letter case or in how they spell a number. One
column that holds both spellings may mean two classes: merging them turns errors into hits.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import MOST_CLASSES, Label, distinct_classes
from ihkam.reading.cells import bare, clean, shown
from ihkam.wording import InputError, listing, refusal
from ihkam.wording.typed import read_decimal

# The cleaned spellings of one side, each with the row where it first appears.
Seen = Mapping[str, int]
_HAMZA_SEATS = str.maketrans("أإؤئ", "ئئئئ")


class Matched(NamedTuple):
    classes: tuple[Label, ...]
    position: dict[str, int]  # Of each spelling's class.
    merged: dict[Label, tuple[str, ...]]  # The classes that were spelled in several ways.


def match_spellings(
    actual: Seen,
    predicted: Seen,
    labels: Iterable[Label] | None,
    spellings: str | None,
    keep_order: bool = False,
) -> Matched:
    """`spellings` settles the doubtful cases: "merge" or "separate"."""
    rows = {**actual, **{name: row for name, row in predicted.items() if name not in actual}}
    declared = None if labels is None else distinct_classes(labels)
    named = {clean(str(label)): label for label in declared or ()}
    groups = [
        group
        for alike in _grouped(rows, likeness, _letters_and_hamza)
        for group in _split(alike, (actual, predicted), named, spellings)
    ]
    if len(groups) > MOST_CLASSES:
        raise refusal("files.labels.too_many", limit=f"{MOST_CLASSES:,}")
    if declared is None:
        classes, names = _own_classes(groups, keep_order)
    else:
        index: dict[Hashable, list[Label]] = defaultdict(list)
        for name, label in named.items():
            for key in (_value, likeness) if spellings == "merge" else (_value,):
                index[key, key(name)].append(label)
        classes = declared
        names = [_declared_class(group, named, index, rows) for group in groups]
    place = {label: at for at, label in enumerate(classes)}
    written: dict[Label, tuple[str, ...]] = defaultdict(tuple)
    for label, group in zip(names, groups, strict=True):
        written[label] += tuple(group)
    if spellings != "merge":
        for together in written.values():
            _require_one_each(together, (actual, predicted))
    position = {name: place[label] for label, group in written.items() for name in group}
    return Matched(classes, position, {key: one for key, one in written.items() if len(one) > 1})


def by_class(
    cells: Numbers, actual: Iterable[str], predicted: Iterable[str], matched: Matched
) -> Numbers:
    """Counts by spelling become the square table of counts by class."""
    rows, columns = ([matched.position[name] for name in side] for side in (actual, predicted))
    size = len(matched.classes)
    places = np.add.outer(np.multiply(rows, size), columns)
    return np.bincount(places.ravel(), cells.ravel(), size * size).reshape(size, size)


@lru_cache(maxsize=4096)
def is_numeral(text: str) -> bool:
    return read_decimal(text) is not None


def _value(name: str) -> Hashable:
    """The same for spellings that differ only in letter case or in how a number is written."""
    number = read_decimal(name)
    return name.lower() if number is None else number


@lru_cache(maxsize=4096)
@lru_cache(maxsize=2**14)
def likeness(name: str) -> Hashable:
    """The same for spellings that a reader might take for one word."""
    number = read_decimal(name)
    return (re.sub("[_ ]+", " ", bare(name)).rstrip(".") or name) if number is None else number


def _letters_and_hamza(name: str) -> Hashable:
    # مسؤول and مسئول differ in the letter that carries the hamza.
    return likeness(name.translate(_HAMZA_SEATS) if len(name) > 2 else name)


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


def _split(
    alike: list[str], sides: Sequence[Seen], named: Mapping[str, Label], spellings: str | None
) -> list[list[str]]:
    """The classes among spellings that look alike."""
    if len(alike) == 1 or sum(name in named for name in alike) > 1:
        return [[name] for name in alike]
    if spellings == "merge":
        return [alike]
    groups = _grouped(alike, _value)
    if spellings is None:
        _require_one_each(alike, sides)
        if len(groups) > 1:
            raise _doubt(groups[0][0], groups[1][0], {**sides[1], **sides[0]})
    return [
        part
        for group in groups
        for part in ([[name] for name in group] if _both(group, sides) else [group])
    ]


def _both(group: Sequence[str], sides: Sequence[Seen]) -> Seen | None:
    """The side, if any, that holds more than one of these spellings."""
    return next((side for side in sides if sum(name in side for name in group) > 1), None)


def _require_one_each(group: Sequence[str], sides: Sequence[Seen]) -> None:
    if side := _both(group, sides):
        first, second, *_ = (name for name in group if name in side)
        raise _doubt(first, second, side)


def _doubt(first: str, second: str, rows: Seen) -> InputError:
    places = {"first_row": rows[first], "second_row": rows[second]}
    error = refusal(
        "files.spellings.alike", "spellings", first=shown(first), second=shown(second), **places
    )
    return error.offering(("spellings", "merge"), ("spellings", "separate"), rows=places.values())


def _own_classes(
    groups: list[list[str]], keep_order: bool
) -> tuple[tuple[Label, ...], list[Label]]:
    """The classes in order, and each group's class. Whole numbers become integers."""
    texts = [group[0] for group in groups]
    numbers = [number for text in texts if (number := read_decimal(text)) is not None]
    names: list[Label] = list(texts)
    order: Sequence[object] = texts
    if len(numbers) == len(texts):
        order = list(zip(numbers, texts, strict=True))
        # The zeros of a code such as 007 are part of its name.
        padded = any(all(re.match(r"[0٠]\d", name) for name in group) for group in groups)
        whole = all(abs(number) < 10**18 and number == int(number) for number in numbers)
        if whole and not padded and len(set(numbers)) == len(numbers):
            names = [int(number) for number in numbers]
    if keep_order:
        return tuple(names), names
    ranked = sorted(zip(order, range(len(names)), strict=True))
    return tuple(names[at] for _, at in ranked), names


def _declared_class(
    group: list[str], named: Mapping[str, Label], index: Mapping[Hashable, list[Label]], rows: Seen
) -> Label:
    for name in group:
        if name in named:
            return named[name]
    for key in (_value, likeness):
        if len(found := index.get((key, key(group[0])), [])) == 1:
            return found[0]
    label, classes = shown(group[0]), listing(list(named))
    row = rows[group[0]]
    error = refusal("files.labels.undeclared", "labels", row=row, label=label, known=classes)
    raise error.offering(("labels", (*named.values(), group[0])), rows=[row])
