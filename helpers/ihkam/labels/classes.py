"""Settle the classes that some columns share, refusing values that cannot be labels."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from functools import partial
from operator import eq
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels import names
from ihkam.labels.columns import as_column, check_aligned, refuse_collections, refuse_words
from ihkam.labels.names import MOST_CLASSES, Label, Labels, kind_of, refuse_too_many
from ihkam.labels.numbering import Numbered, numbered
from ihkam.wording import listing, refusal, say
from ihkam.wording.typed import INVISIBLE


class NamedColumn(NamedTuple):
    """A numbered column, its name in messages, and the item that each of its entries is from."""

    name: str
    column: Numbered
    item_at: Callable[[int], int] = int

    def positions(self, classes: Sequence[Label]) -> Numbers:
        """Each entry's class, as a position among the classes."""
        values, codes, _ = self.column
        position_of = {label: position for position, label in enumerate(classes)}
        places = [position_of[value] for value in values.values()]
        if places == list(values):
            return codes.astype(np.intp, copy=False)
        table = np.empty(max(values) + 1, dtype=np.intp)
        table[list(values)] = places
        return table.take(codes)


def encode_columns(
    given: Mapping[str, Any], labels: Labels = None
) -> tuple[tuple[Label, ...], list[Numbers]]:
    """The classes that named columns share, and each column as positions among them.

    A column that already holds its positions is not copied, so never write to the result.
    """
    refuse_words(given)
    columns = {name: as_column(name, values) for name, values in given.items()}
    sources = []
    check_aligned(columns)
    for name, column in columns.items():
        try:
            sources.append(NamedColumn(name, found := numbered(column)))
        except TypeError as error:
            refuse_collections(name, columns)
            raise refusal("labels.value.unusable", name=name) from error
        if not found.is_plain and any(map(names.is_collection, found.values.values())):
            refuse_collections(name, columns)
    classes = shared_classes(sources, labels)
    return classes, [source.positions(classes) for source in sources]


def shared_classes(sources: Sequence[NamedColumn], labels: Labels) -> tuple[Label, ...]:
    """`labels` if given; else a categorical's own categories; else the labels found, sorted."""
    given = None if labels is None else names.distinct_classes(labels)
    orders = [order for source in sources if (order := _declared(source.column))]
    allowed = set(given or ()).union(*orders)
    for source in sources:
        _check_values(source, allowed)
    if given is not None:
        refuse_too_many("labels", len(known := set(given)))
        if place := _first(sources, lambda value: value not in known):
            _check_one_kind(sources)
            raise refusal("labels.value.outside", classes=listing([*map(repr, given)]), **place)
        return given
    found = {value: None for source in sources for value in source.column.values.values()}
    if len(set(map(type, found))) > 1 or not names.are_plain(found):
        _check_one_kind(sources)
    if isinstance(next(iter(found), None), str):
        _check_spaces(sources, found)
    refuse_too_many(" + ".join(source.name for source in sources), len(found))
    if len(classes := _arranged(found, orders)) > MOST_CLASSES:
        raise refusal("labels.classes.too_many_categories", limit=f"{MOST_CLASSES:,}")
    return classes


def _first(sources: Iterable[NamedColumn], faulty: Callable[[Any], bool]) -> dict[str, Any]:
    """The slots of a message about the earliest faulty value, if there is one."""
    for name, (values, codes, _), item_at in sources:
        if wrong := [code for code, value in values.items() if faulty(value)]:
            at = int(np.isin(codes, wrong).argmax())
            return {"name": name, "position": item_at(at), "value": repr(values[int(codes[at])])}
    return {}


def _declared(column: Numbered) -> Sequence[Label]:
    kind = type(next(iter(column.values.values()), None))
    return column.declared or (list(kind) if issubclass(kind, Enum) else ())


def _check_values(source: NamedColumn, allowed: Collection[Label]) -> None:
    values = source.column.values.values()
    if not source.column.is_plain:
        if place := _first([source], names.is_missing):
            raise refusal("labels.value.missing", **place)
        floats = [value for value in values if isinstance(value, float)]
        measured = {value for value in floats if not value.is_integer()}.difference(allowed)
        if place := _first([source], measured.__contains__):
            are_shares = all(0 <= value <= 1 for value in floats)
            raise refusal(f"labels.value.{'probabilities' if are_shares else 'measured'}", **place)
    refuse_too_many(source.name, len(values))


def _check_spaces(sources: Sequence[NamedColumn], texts: Iterable[str]) -> None:
    """Text that was split or read carelessly leaves empty labels, and line ends on others."""
    first_spelled = {"": ""}
    for text in texts:
        letters = text if text.isalnum() else INVISIBLE.sub("", "".join(text.split()))
        letters = unicodedata.normalize("NFC", letters)
        if (other := first_spelled.setdefault(letters, text)) != text or not letters:
            odd, other = sorted((text, other), key=len, reverse=True)
            fault = "alike" if letters else "blank"
            place = _first(sources, partial(eq, odd))
            raise refusal(f"labels.value.{fault}", other=repr(other), **place)


def _check_one_kind(sources: Sequence[NamedColumn]) -> None:
    if not (filled := [source for source in sources if source.column.values]):
        return
    name, (values, codes, _), _ = filled[0]
    kind = kind_of(example := values.get(int(codes[0]), next(iter(values.values()))))
    if place := _first(filled, lambda value: kind_of(value) != kind):
        called = say(f"labels.kind.{kind if kind in ('text', 'number') else 'other'}", type=kind)
        raise refusal("labels.value.mixed", first=name, example=repr(example), kind=called, **place)


def _arranged(found: Collection[Label], orders: Sequence[Sequence[Label]]) -> tuple[Label, ...]:
    if not orders:
        return tuple(names.in_order(found))
    classes = dict.fromkeys(label for order in orders for label in order)
    classes |= dict.fromkeys(names.in_order(found))
    for order in orders:
        if len(order) == len(classes):
            return tuple(order)
    # Columns made categorical one by one each sort their own labels; together they stay sorted.
    were_sorted = all(list(order) == names.in_order(order) for order in orders)
    return tuple(names.in_order(classes) if were_sorted else classes)
