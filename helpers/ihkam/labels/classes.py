"""Settle the classes that some columns share, refusing values that cannot be labels."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.names import (
    MOST_CLASSES,
    Label,
    are_plain,
    distinct_classes,
    in_order,
    is_missing,
    kind_of,
    refuse_too_many,
)
from ihkam.labels.numbering import Numbered
from ihkam.wording import listing, refusal, say
from ihkam.wording.typed import INVISIBLE


class NamedColumn(NamedTuple):
    """A numbered column, its name in messages, and the item that each of its entries is from."""

    name: str
    column: Numbered
    item_at: Callable[[int], int] = int

    def first(self, faulty: Callable[[Any], bool]) -> dict[str, Any] | None:
        """The slots of a message about the earliest faulty value, if there is one."""
        values, codes, _ = self.column
        if not (wrong := [code for code, value in values.items() if faulty(value)]):
            return None
        entry = int(np.isin(codes, wrong).argmax())
        value = values[int(codes[entry])]
        return {"name": self.name, "position": self.item_at(entry), "value": repr(value)}

    def positions(self, position_of: Mapping[Label, int]) -> NDArray[np.intp]:
        """Each entry's class, as a position among the classes."""
        values, codes, _ = self.column
        places = [position_of[value] for value in values.values()]
        if places == list(values):
            return codes.astype(np.intp, copy=False)
        table = np.empty(max(values) + 1, dtype=np.intp)
        table[list(values)] = places
        return table.take(codes)


def shared_classes(
    sources: Sequence[NamedColumn], labels: Iterable[Label] | None
) -> tuple[Label, ...]:
    """`labels` if given; else a categorical's own categories; else the labels found, sorted."""
    given = None if labels is None else distinct_classes(labels)
    orders = [order for source in sources if (order := _declared(source.column))]
    allowed = set(given or ()).union(*orders)
    for source in sources:
        _check_values(source, allowed)
    if given is None:
        found = {value: None for source in sources for value in source.column.values.values()}
        if len(set(map(type, found))) > 1 or not are_plain(found):
            _check_one_kind(sources)
        if isinstance(next(iter(found), None), str):
            _check_spaces(sources, found)
        refuse_too_many(" + ".join(source.name for source in sources), len(found))
        classes = _arranged(found, orders)
        if len(classes) > MOST_CLASSES:
            raise refusal("labels.classes.too_many_categories", limit=f"{MOST_CLASSES:,}")
        return classes
    refuse_too_many("labels", len(given))
    known = set(given)
    for source in sources:
        if place := source.first(lambda value: value not in known):
            _check_one_kind(sources)
            raise refusal("labels.value.outside", classes=listing([*map(repr, given)]), **place)
    return given


def _declared(column: Numbered) -> Sequence[Label]:
    kind = type(next(iter(column.values.values()), None))
    return column.declared or (list(kind) if issubclass(kind, Enum) else ())


def _check_values(source: NamedColumn, allowed: Collection[Label]) -> None:
    def is_measurement(value: Any) -> bool:
        return isinstance(value, float) and not value.is_integer() and value not in allowed

    values = source.column.values.values()
    if not source.column.is_plain:
        if place := source.first(is_missing):
            raise refusal("labels.value.missing", **place)
        if place := source.first(is_measurement):
            shares = all(0 <= value <= 1 for value in values if isinstance(value, float))
            raise refusal(f"labels.value.{'probabilities' if shares else 'measured'}", **place)
    refuse_too_many(source.name, len(values))


def _check_spaces(sources: Sequence[NamedColumn], texts: Iterable[str]) -> None:
    """Text that was split or read carelessly leaves empty labels, and line ends on others."""
    first_spelled = {"": ""}
    for text in texts:
        letters = text if text.isalnum() else INVISIBLE.sub("", "".join(text.split()))
        letters = unicodedata.normalize("NFC", letters)
        if (other := first_spelled.setdefault(letters, text)) != text or not letters:
            odd, other = sorted((text, other), key=len, reverse=True)
            place = next(filter(None, (source.first(odd.__eq__) for source in sources)))
            raise refusal(
                f"labels.value.{'alike' if letters else 'blank'}", other=repr(other), **place
            )


def _check_one_kind(sources: Sequence[NamedColumn]) -> None:
    filled = [source for source in sources if source.column.values]
    if not filled:
        return
    name, (values, codes, _), _ = filled[0]
    example = values.get(int(codes[0]), next(iter(values.values())))
    kind = kind_of(example)
    for source in filled:
        if place := source.first(lambda value: kind_of(value) != kind):
            called = say(
                f"labels.kind.{kind if kind in ('text', 'number') else 'other'}", type=kind
            )
            first = {"first": name, "example": repr(example), "kind": called}
            raise refusal("labels.value.mixed", **first, **place)


def _arranged(found: Collection[Label], orders: Sequence[Sequence[Label]]) -> tuple[Label, ...]:
    if not orders:
        return tuple(in_order(found))
    classes = dict.fromkeys(label for order in orders for label in order)
    classes |= dict.fromkeys(in_order(found))
    for order in orders:
        if len(order) == len(classes):
            return tuple(order)
    # Columns made categorical one by one each sort their own labels; together they stay sorted.
    were_sorted = all(list(order) == in_order(order) for order in orders)
    return tuple(in_order(classes) if were_sorted else classes)
