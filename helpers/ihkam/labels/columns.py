"""Check that an argument is one value for each item, and that columns line up."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as Unordered
from functools import cache
from itertools import combinations, islice
from typing import Any

import numpy as np

from ihkam.labels.names import is_collection, plain
from ihkam.wording import refusal


def library_of(values: Any) -> str:
    """`pandas`, `polars`, `numpy`…, found without importing any of them."""
    return _library(values.__class__)


@cache
def _library(kind: type) -> str:
    owners = [parent.__module__.partition(".")[0] for parent in kind.__mro__]
    return next((owner for owner in owners if owner in ("pandas", "polars")), owners[0])


def ordered(name: str, values: Any) -> Any:
    """The items in something that has a length and an order; nothing is copied needlessly."""
    if isinstance(values, list | tuple):
        return values
    if library_of(values) in ("pandas", "polars") and hasattr(values, "__array__"):
        return values
    if isinstance(values, Unordered | Mapping) and not hasattr(values, "toarray"):
        raise refusal("labels.unordered", name=name, type=type(values).__name__)
    if hasattr(values, "toarray"):
        return values
    if hasattr(values, "__array__"):
        if (array := np.asanyarray(values)).ndim:
            return array
    elif isinstance(values, Iterable):
        return list(values)
    raise refusal("labels.not_a_column", name=name, type=type(values).__name__)


def as_column(name: str, values: Any) -> Any:
    """A list, or a one-dimensional array or Series. A table of one column is that column."""
    column = ordered(name, values)
    if isinstance(column, list | tuple):
        if column and all(map(_is_one, column)):
            return [row[0] for row in column]
        return column
    shape = column.shape
    if len(shape) == 1:
        return column
    if hasattr(column, "toarray"):
        raise refusal("labels.table", name=name, shape=" × ".join(map(str, shape)))
    if shape[1:] != (1,):
        if _has_fractions(np.asarray(column[:100]).ravel()):
            raise refusal("labels.probability_table", name=name)
        raise refusal("labels.table", name=name, shape=" × ".join(map(str, shape)))
    if isinstance(column, np.matrix):
        column = np.asarray(column)
    return getattr(column, "iloc", column)[:, 0]


def refuse_collections(name: str, column: Iterable[Any]) -> None:
    """Each item has one label, not a set of them or a row of probabilities."""
    for position, value in enumerate(column):
        if is_collection(value):
            if _has_fractions(value):
                raise refusal("labels.probability_table", name=name)
            raise refusal("labels.several", name=name, position=position)


def check_lengths(lengths: Mapping[str, int]) -> None:
    (first, expected), *others = lengths.items()
    for name, length in others:
        if length != expected:
            sizes = {"expected": f"{expected:,}", "length": f"{length:,}"}
            raise refusal("labels.lengths", first=first, name=name, **sizes)
    if expected == 0:
        raise refusal("labels.empty", name=first)


def check_indexes(columns: Mapping[str, Any]) -> None:
    """Items pair up by position, which is wrong for the same pandas rows in another order."""
    indexes = {name: x.index for name, x in columns.items() if hasattr(type(x), "iloc")}
    for (first, one), (name, other) in combinations(indexes.items(), 2):
        if one.equals(other) or one.nlevels != other.nlevels:
            continue
        if one[:100].isin(other).all() and one.isin(other).all() and other.isin(one).all():
            raise refusal("labels.index_order", first=first, name=name)


def _is_one(row: Any) -> bool:
    return len(row) == 1 if isinstance(row, list) else getattr(row, "shape", ()) == (1,)


def _has_fractions(values: Iterable[Any]) -> bool:
    return any(isinstance(x, float) and x % 1 > 0 for x in map(plain, islice(values, 1_000)))
