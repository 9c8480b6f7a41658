"""Items grouped into kinds, so that the cost of an interval does not grow with the items."""

from typing import NamedTuple

import numpy as np

from ihkam.arithmetic import Counts, Numbers

# Past this many kinds, drawing a weight for each would cost too much.
SPARE_KINDS, KINDS_PER_CLASS = 150, 3


class Kinds(NamedTuple):
    """Items that have the same actual class and the same predictions, from one or two models.

    Kinds lie along the last axis. `classes` has a row for the actual class and one for each
    model. `wrong` has a row for each model; it still tells errors from hits once classes are
    merged.
    """

    classes: Numbers
    wrong: Numbers
    sizes: Numbers

    def only(self, chosen: Numbers) -> "Kinds":
        return Kinds(*(field[..., chosen] for field in self))


def kinds_of(columns: Numbers, sizes: Numbers) -> Kinds:
    """From class numbers, the actual ones first, and how many items each entry stands for."""
    return Kinds(columns, columns[1:] != columns[0], sizes)


def kinds_in(cells: Numbers) -> Kinds:
    """Each cell of a confusion matrix is a kind."""
    return kinds_of(np.array(cells.nonzero(), dtype=np.int16), cells[cells != 0])


def kinds_around(position: int, counts: Counts) -> Kinds:
    """The hits and errors of a single class, with -1 for any other class."""
    columns = np.array([[position, -1, position], [position, position, -1]])
    return kinds_of(columns, np.concatenate(counts))


def merged(kinds: Kinds) -> Kinds:
    """Each kind once."""
    rows = (*kinds.classes, *kinds.wrong)
    keys = np.ravel_multi_index(rows, [int(row.max(initial=0)) + 1 for row in rows])
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    return kinds.only(firsts)._replace(sizes=np.bincount(groups, kinds.sizes))


def condensed(kinds: Kinds, places: Numbers, size: int) -> Kinds:
    """Renumber each class to its place, and merge the kinds that have become alike.

    The classes at place `size` are outside the score.
    """
    kinds = kinds._replace(classes=places[kinds.classes])
    kinds = merged(kinds.only((kinds.sizes > 0) & (kinds.classes < size).any(axis=0)))
    return kinds if len(kinds.sizes) <= SPARE_KINDS + KINDS_PER_CLASS * size else _thinned(kinds)


def tallies(kinds: Kinds, weights: Numbers, size: int) -> list[Counts]:
    """Each model's counts, with a row for each column of `weights` (kinds by draws)."""

    def added(classes: Numbers, chosen: Numbers) -> Numbers:
        totals = np.zeros((size + 1, weights.shape[1]))
        for kind in np.flatnonzero(chosen):
            totals[classes[kind]] += weights[kind]
        return totals[:size].T

    actual, *predictions = kinds.classes
    return [
        Counts(added(actual, ~wrong), added(predicted, wrong), added(actual, wrong))
        for predicted, wrong in zip(predictions, kinds.wrong, strict=True)
    ]


def _thinned(kinds: Kinds) -> Kinds:
    """A few kinds for each class, in place of one for each pair or triple of classes.

    Every class keeps its hits and errors, and two models keep the items that they agree on.
    All that is lost is which class was mistaken for which.
    """
    disagree = kinds.classes[1] != kinds.classes[-1]
    patterns = 4 * kinds.wrong[0] + 2 * kinds.wrong[-1] + disagree
    parts = [_matched_in_order(kinds.only(patterns == one)) for one in np.unique(patterns)]
    return Kinds(*(np.concatenate(fields, axis=-1) for fields in zip(*parts, strict=True)))


def _matched_in_order(kinds: Kinds) -> Kinds:
    """Sort each row of the items by class, and read the kinds off side by side."""
    ends = [np.bincount(row, kinds.sizes).cumsum() for row in kinds.classes]
    total = kinds.sizes.sum()
    # Two different errors must not line up and cancel, so the second model's run backwards.
    backwards = kinds.wrong.all() and kinds.classes[1, 0] != kinds.classes[-1, 0]
    cuts = np.unique(np.concatenate([[0], *ends[:-1], total - ends[-1] if backwards else ends[-1]]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    classes = [np.searchsorted(row, middles) for row in ends]
    if backwards:
        classes[-1] = np.searchsorted(ends[-1], total - middles)
    return Kinds(np.array(classes), kinds.wrong[:, :1].repeat(len(middles), axis=1), np.diff(cuts))
