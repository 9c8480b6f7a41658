"""Counts for items that have several labels: by class, or by item for the samples average."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.labels.indicators import Marks

MOST_IN_ORDER = 8


class Outcomes(NamedTuple):
    """Every label of every item, sorted by what became of it."""

    hits: Marks
    false_positives: Marks
    false_negatives: Marks


def compared(actual: Marks, predicted: Marks, size: int, width: int) -> Outcomes:
    """Compare the marks of `size` items over `width` classes."""
    true_cells, predicted_cells = actual.cells(width), predicted.cells(width)
    # A byte for each cell is the quickest way, unless nearly all of them would be empty.
    if size * width <= 200 * (len(true_cells) + len(predicted_cells)):
        seen = np.zeros(size * width, dtype=bool)
        seen[true_cells] = True
        is_hit = seen.take(predicted_cells)
        seen[predicted_cells] = False
        is_missed = seen.take(true_cells)
    else:
        _, found, right = np.intersect1d(true_cells, predicted_cells, True, return_indices=True)
        is_hit, is_missed = np.zeros(len(predicted_cells), bool), np.ones(len(true_cells), bool)
        is_hit[right], is_missed[found] = True, False
    return Outcomes(predicted.where(is_hit), predicted.where(~is_hit), actual.where(is_missed))


def counts_by_class(found: Outcomes, width: int, weights: Numbers | None) -> Counts:
    def counted(marks: Marks) -> Numbers:
        return np.bincount(marks.classes, None if weights is None else weights[marks.items], width)

    return Counts(*map(counted, found))


def by_item(marks: Marks, size: int) -> list[list[int]]:
    classes: list[list[int]] = [[] for _ in range(size)]
    for item, position in zip(marks.items.tolist(), marks.classes.tolist(), strict=True):
        classes[item].append(position)
    return classes


def by_kind_of_item(
    found: Outcomes, size: int, chosen: Numbers, weights: Numbers | None
) -> tuple[Counts, Numbers, tuple[int, ...]]:
    """Each different (hits, false positives, false negatives) and how many items have it.

    Only the `chosen` classes count. A million items come down to a few dozen kinds. A few
    items without weights also come with the kind of each, so that they can be shown in order.
    """
    kept = found if chosen.all() else [marks.where(chosen[marks.classes]) for marks in found]
    hits, false_positives, false_negatives = (np.bincount(x.items, minlength=size) for x in kept)
    shape = [int(counts.max()) + 1 for counts in (hits, false_positives, false_negatives)]
    codes = (hits * shape[1] + false_positives) * shape[2] + false_negatives
    if math.prod(shape) <= max(size, 10_000):
        kinds = np.arange(math.prod(shape))
    else:
        kinds, codes = np.unique(codes, return_inverse=True)
    totals = np.bincount(codes, weights, minlength=len(kinds))
    present = np.flatnonzero(totals)
    is_listed = size <= MOST_IN_ORDER and weights is None
    order = tuple(present.searchsorted(codes).tolist()) if is_listed else ()
    return Counts(*np.unravel_index(kinds[present], shape)), totals[present], order


def concatenated(first: Outcomes, size: int, second: Outcomes, places: Sequence[int]) -> Outcomes:
    """The second batch after the first one's `size` items, with its classes at `places`."""

    def after(earlier: Marks, later: Marks) -> Marks:
        items = np.concatenate([earlier.items, later.items + size])
        return Marks(items, np.concatenate([earlier.classes, later.moved(places).classes]))

    return Outcomes(*map(after, first, second))
