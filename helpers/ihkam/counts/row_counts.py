"""Rows that each stand for a number of items, as a database's GROUP BY returns them."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from ihkam.counts.class_counts import Numbers
from ihkam.labels.columns import as_column, check_indexes, check_lengths
from ihkam.labels.encoding import Label
from ihkam.wording import InputError, say


def row_counts(count: Any, beside: Mapping[str, Any], rows: int) -> Numbers:
    """One whole number from 0 upwards for each of the `rows` of the named columns `beside`."""
    column = as_column("count", count)
    check_lengths({next(iter(beside)): rows, "count": len(column)})
    check_indexes({**beside, "count": column})
    values = np.asarray(column, dtype=object).tolist()
    for position, value in enumerate(values):
        if not isinstance(value, int | Real | Decimal) or not _is_count(float(value)):
            raise InputError(
                say("intervals.comparison.bad_count", position=position, value=repr(value))
            )
    if not any(values):
        raise InputError(say("intervals.comparison.no_items"))
    return np.array(values, dtype=float)


def without_empty_rows(
    classes: tuple[Label, ...], columns: Numbers, sizes: Numbers
) -> tuple[tuple[Label, ...], Numbers, Numbers]:
    """A row that stands for no items must not bring a class of its own into the averages."""
    filled, empty = columns[:, sizes > 0], columns[:, sizes == 0]
    kept = np.setdiff1d(np.arange(len(classes)), np.setdiff1d(empty, filled))
    return tuple(classes[at] for at in kept), np.searchsorted(kept, filled), sizes[sizes > 0]


def _is_count(number: float) -> bool:
    return number >= 0 and number.is_integer()
