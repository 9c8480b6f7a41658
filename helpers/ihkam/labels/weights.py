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
        raise refusal("labels.weight_table")
    column = as_column(NAME, column)
    if hasattr(beside, "shape") or isinstance(beside, Sized):
        length = beside.shape[0] if hasattr(beside, "shape") else len(beside)
        check_lengths({"y_true": length, NAME: len(column)})
    check_indexes({"y_true": beside, "y_pred": predicted, NAME: column})
    weights = _as_floats(column)
    usable = np.isfinite(weights) & (weights >= 0)
    if not usable.all():
        position = int(usable.argmin())
        value = getattr(column, "iloc", column)[position]
        shown = None if hasattr(value, "mask") else plain(value)
        raise refusal("labels.bad_weight", position=position, value=repr(shown))
    if not weights.any():
        raise refusal("labels.zero_weights")
    return weights


def row_counts(count: Any, beside: Mapping[str, Any], rows: int) -> NDArray[np.float64]:
    """One whole number from 0 upwards for each of the `rows` of the named columns `beside`."""
    column = as_column("count", count)
    check_lengths({next(iter(beside)): rows, "count": len(column)})
    check_indexes({**beside, "count": column})
    values = np.asarray(column, dtype=object).tolist()
    for position, value in enumerate(values):
        if not isinstance(value, int | Real | Decimal) or not _is_count(float(value)):
            raise refusal("labels.bad_count", position=position, value=repr(value))
    if not any(values):
        raise refusal("labels.zero_counts")
    return np.array(values, dtype=float)


def _is_count(number: float) -> bool:
    return number >= 0 and number.is_integer()


def _as_floats(column: Any) -> NDArray[np.float64]:
    """A private copy, with NaN for anything that is not a number."""
    is_list = isinstance(column, list | tuple)
    if not is_list or set(map(type, column)) <= {int, float}:
        array = np.asanyarray(column)
        if array.dtype.kind in "biuf" and not np.any(getattr(array, "mask", False)):
            return np.array(array, dtype=np.float64)
    return np.array([_as_float(value) for value in column], dtype=np.float64)


def _as_float(value: Any) -> float:
    try:
        return float(value) if isinstance(value, Real | Decimal | np.bool_) else math.nan
    except OverflowError:
        return math.inf
