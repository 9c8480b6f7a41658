"""How much each row counts: an item's weight, or the number of items that it stands for."""

import math
from collections.abc import Mapping, Sized
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.columns import as_column, check_indexes, check_lengths, ordered
from ihkam.labels.names import plain
from ihkam.wording import refusal

NAME = "sample_weight"


def item_weights(sample_weight: Any, beside: Any, predicted: Any = None) -> NDArray[np.float64]:
    """One checked weight for each item of the actual column `beside`."""
    column = ordered(NAME, sample_weight)
    if getattr(column, "shape", ())[1:] not in ((), (1,)):
        raise refusal("labels.weight.table")
    column = as_column(NAME, column)
    if hasattr(beside, "shape") or isinstance(beside, Sized):
        length = beside.shape[0] if hasattr(beside, "shape") else len(beside)
        check_lengths({"y_true": length, NAME: len(column)})
    check_indexes({"y_true": beside, "y_pred": predicted, NAME: column})
    return _amounts(column, "weight")


def row_counts(count: Any, beside: Mapping[str, Any], rows: int) -> NDArray[np.float64]:
    """One whole number from 0 upwards for each of the `rows` of the named columns `beside`."""
    column = as_column("count", count)
    check_lengths({next(iter(beside)): rows, "count": len(column)})
    check_indexes({**beside, "count": column})
    return _amounts(column, "count")


def _amounts(column: Any, kind: str) -> NDArray[np.float64]:
    """A private copy of the weights or the counts."""
    is_list = isinstance(column, list | tuple)
    array = np.asanyarray(column) if not is_list or set(map(type, column)) <= {int, float} else None
    if type(array) is np.ndarray and array.dtype.kind in "biuf":
        amounts = array.astype(np.float64)
    else:
        amounts = np.array([_as_float(value) for value in column])
    usable = np.isfinite(amounts) & (amounts >= 0)
    if kind == "count":
        usable &= amounts == amounts.round()
    if not usable.all():
        position = int(usable.argmin())
        value = list(column)[position]
        raise refusal(f"labels.{kind}.bad", position=position, value=repr(plain(value)))
    if not amounts.any():
        raise refusal(f"labels.{kind}.zero")
    return amounts


def _as_float(value: Any) -> float:
    try:
        return float(value) if isinstance(value, Real | Decimal | np.bool_) else math.nan
    except OverflowError:
        return math.inf
