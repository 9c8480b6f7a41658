"""Item weights: one number from 0 upwards for each item."""

import math
from collections.abc import Sized
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.columns import as_column, check_indexes, check_lengths, ordered
from ihkam.labels.names import plain
from ihkam.wording import InputError, say

NAME = "sample_weight"


def item_weights(sample_weight: Any, beside: Any, predicted: Any = None) -> NDArray[np.float64]:
    """One checked weight for each item of the actual column `beside`."""
    column = ordered(NAME, sample_weight)
    if getattr(column, "shape", ())[1:] not in ((), (1,)):
        raise InputError(say("labels.weight_table"))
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
        raise InputError(say("labels.bad_weight", position=position, value=repr(shown)))
    if not weights.any():
        raise InputError(say("labels.zero_weights"))
    return weights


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
