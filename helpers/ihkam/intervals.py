"""How far a score, or the difference between two models, may lie from its true value.

The items are reweighted at random many times (the Bayesian bootstrap) and scored each time.
That alone never imagines an error that the sample lacks, so 3 of 3 would look certain. The low
end is therefore read after adding a little bad luck, and the high end after a little good luck.
docs/intervals.md gives the details and the measured coverage.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.wording import refusal
from ihkam.working import Recipe, Working

# A higher level would need more draws; a lower one is usually a slip for one minus the level.
LOWEST_LEVEL, HIGHEST_LEVEL = 0.5, 0.999
# A class with no items must still feel its luck, which can be small enough to underflow.
LEAST_LUCK = 1e-9
FEW_CLASSES, MANY_CLASSES, AMPLE_SIZE = 5, 20, 30
# Past this many kinds, drawing a weight for each would cost too much.
SPARE_KINDS, KINDS_PER_CLASS = 150, 3


class Kinds(NamedTuple):
    """Items grouped by their actual class and predictions, so that more items cost no more.

    Kinds lie along the last axis. `classes` has a row for the actual class and one for each
    model. `wrong` has a row for each model, and still tells errors once classes are merged.
    """

    classes: Numbers
    wrong: Numbers
    sizes: Numbers

    def only(self, chosen: Numbers) -> "Kinds":
        return Kinds(*(field[..., chosen] for field in self))

    @classmethod
    def of(cls, columns: Numbers, sizes: Numbers) -> "Kinds":
        """From class numbers, the actual ones first, and how many items each entry stands for."""
        return cls(columns, columns[1:] != columns[0], sizes)

    def merged(self) -> "Kinds":
        """Each kind once."""
        rows = (*self.classes, *self.wrong)
        keys = np.ravel_multi_index(rows, [int(row.max(initial=0)) + 1 for row in rows])
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        return self.only(firsts)._replace(sizes=np.bincount(groups, self.sizes))


def checked_level(level: Any) -> float:
    if isinstance(level, Real) and LOWEST_LEVEL <= float(level) <= HIGHEST_LEVEL:
        return float(level)
    raise refusal("intervals.bad_level", given=repr(level), low=LOWEST_LEVEL, high=HIGHEST_LEVEL)


def draws_for(classes: int) -> int:
    """Fewer draws for more classes, which keeps time and memory level."""
    return min(20_000, max(500, 200_000 // classes))


def first_minus_rest(values: Iterable[Numbers]) -> Numbers:
    """One model's score, or the difference between two."""
    first, *rest = values
    return first - sum(rest)


def interval_ends(
    workings: Sequence[Working], kinds: Kinds, level: float, draws: int | None = None
) -> tuple[float, float]:
    """For one score, or the first of two minus the second. NaN if the sample can support none."""
    value = first_minus_rest(one.value for one in workings)
    classes, items = len(workings[0].positions), kinds.sizes.sum()
    missed, is_macro = _share_missed(workings, items), workings[0].recipe.average == "macro"
    if is_macro and missed > 0.5 and classes >= MANY_CLASSES and items / classes < AMPLE_SIZE:
        return math.nan, math.nan
    extremes = np.array([1 - len(workings), 1])
    ends = np.clip(_ends(workings, kinds, (1 - level) / 2, draws), *extremes)
    # A class that the sample missed may score anything.
    low, high = ends + missed * (extremes - ends)
    return float(np.fmin(low, value)), float(np.fmax(high, value))  # The value may be NaN.


def _ends(workings: Sequence[Working], kinds: Kinds, tail: float, draws: int | None) -> Numbers:
    signatures = [sorted(np.transpose(one.counts).tolist()) for one in workings]
    if signatures[0] > signatures[-1]:
        # The same draws for either order, so that swapping two models only changes the sign.
        swapped = Kinds(kinds.classes[[0, 2, 1]], kinds.wrong[::-1], kinds.sizes)
        low, high = _ends(workings[::-1], swapped, tail, draws)
        return 0 - high, 0 - low  # Unlike a bare minus, this never gives -0.0.
    recipe, places, size = _arranged(workings)
    outcomes = _outcomes(recipe, condensed(kinds, places, size), size, draws or draws_for(size))
    (low, plain_low, _), (_, plain_high, high) = np.quantile(outcomes, [tail, 1 - tail], axis=1)
    if size > FEW_CLASSES:
        # Luck also moves the weights of a weighted mean, and must not narrow it that way.
        low = min(low, plain_low) + _moves(workings, -1, _drift).sum()
        high = max(high, plain_high) + _moves(workings, +1, _drift).sum()
    if size > 1:
        # A mean of ratios is biased in small samples, and the draws repeat that bias on top of it.
        value = first_minus_rest(one.value for one in workings)
        bias = outcomes[1].mean() - value
        low, high = low - 2 * np.fmax(bias, 0), high - 2 * np.fmin(bias, 0)
        # Where one rare class holds all the doubt, there is nothing to cancel it.
        low = np.fmin(low, value + _moves(workings, -1, _surprise).min())
        high = np.fmax(high, value + _moves(workings, +1, _surprise).max())
    if len(workings) == 2 and (low > 0 or high < 0):
        inside = places[kinds.classes] < size
        wins, losses = _split(recipe, kinds, inside)[:: 1 if low > 0 else -1]
        # Unless every item counts the same, the losses may weigh next to nothing.
        count_the_same = size == 1 and (recipe.metric == "recall" or inside.all())
        if _sign_test(wins, losses if count_the_same else 0) >= tail:
            return min(low, 0), max(high, 0)
    return low, high


def _outcomes(recipe: Recipe, kinds: Kinds, size: int, draws: int) -> list[Numbers]:
    """The value in each draw: with bad luck, with none, and with good luck."""
    # Unlike NumPy's newer generators, this one promises the same numbers in every release.
    random = np.random.RandomState(0)
    weights = random.standard_gamma(kinds.sizes[:, None], (len(kinds.sizes), draws))
    models = tallies(kinds, weights, size)
    # One item's worth for a single ratio, which gives Clopper and Pearson's exact interval.
    # Chance partly cancels across classes, so each class of a mean needs less. Two models
    # both feel the luck, so they need half as much.
    luck = random.standard_gamma((2 * size - 1) ** -0.5 / len(models), (size, draws)).T + LEAST_LUCK
    return [
        # What is good luck for the first model is bad luck for the second.
        first_minus_rest(
            recipe.apply(_with_luck(counts, side, luck))
            for counts, side in zip(models, (fortune, -fortune), strict=False)
        )
        for fortune in (-1, 0, 1)
    ]


def _moves(workings: Sequence[Working], fortune: int, luck: Callable[..., Numbers]) -> Numbers:
    """How far some luck in each class of each model would move the value."""
    moves = []
    for sign, one in zip((1, -1), workings, strict=False):
        counts = _with_luck(one.counts, sign * fortune, luck(one, sign * fortune))
        moves.append(sign * one.shares * (one.recipe.formula(counts) - one.scores))
    return np.nan_to_num(moves)


def _drift(working: Working, fortune: int) -> Numbers:
    """Enough luck to outweigh the bias of small classes, which does not cancel as chance does."""
    evidence = working.counts.hits + working.recipe.errors(working.counts)
    luck = (evidence > 0) * (1 - math.sqrt(FEW_CLASSES / len(evidence))) / np.sqrt(evidence + 1)
    # A hit raises both a class's score and its weight, so a weighted mean errs upwards.
    return luck * (2.0**-fortune if working.recipe.average == "weighted" else 1)


def _surprise(_: Working, fortune: int) -> float:
    """The errors or hits that a single class may well have lacked by chance."""
    return 3 if fortune < 0 else 1.9


def _with_luck(counts: Counts, fortune: int, luck: Numbers) -> Counts:
    """Good luck is extra hits, and bad luck is extra errors."""
    hits, false_positives, false_negatives = counts
    if fortune < 0:
        return Counts(hits, false_positives + luck, false_negatives + luck)
    return counts._replace(hits=hits + fortune * luck)


def _share_missed(workings: Sequence[Working], items: float) -> float:
    """If the classes hold every item, the share of the votes that belongs to unseen ones."""
    first = workings[0]
    classes, sightings = len(first.positions), first.counts.actual
    if classes <= FEW_CLASSES or sightings.sum() < items:
        return 0
    is_subset = classes < len(first.all_classes)
    if first.recipe.average != "macro":
        return float(is_subset * (sightings == 1).sum() / items)  # Good and Turing's estimate.
    if not is_subset:  # Being predicted is then enough to bring a class in.
        sightings = np.max([sum(one.counts) for one in workings], axis=0)
    never, once, twice = (int((sightings == times).sum()) for times in range(3))
    missed = max(0, once * (once - 1) / (2 * (twice + 1)) - never)  # Chao's estimate.
    return missed / (classes + missed)


def _split(recipe: Recipe, kinds: Kinds, inside: Numbers) -> tuple[int, int]:
    """On how many items each model does better, as far as the classes `inside` the score go."""
    wrong = kinds.wrong.astype(float)
    counts = Counts((1 - wrong) * inside[0], wrong * inside[1:], wrong * inside[0])
    first, second = counts.hits - recipe.errors(counts)
    return int(kinds.sizes[first > second].sum()), int(kinds.sizes[second > first].sum())


def _sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin loses so seldom. The far tail adds nothing, and is skipped."""
    tosses = wins + losses
    common = math.lgamma(tosses + 1) - tosses * math.log(2)
    return sum(
        math.exp(common - math.lgamma(lost + 1) - math.lgamma(tosses - lost + 1))
        for lost in range(max(0, losses - 5 * math.isqrt(tosses)), losses + 1)
    )


def _arranged(workings: Sequence[Working]) -> tuple[Recipe, Numbers, int]:
    """The recipe, each class's place in the draws, and how many places enter the score."""
    first = workings[0]
    recipe, positions = first.recipe, np.array(first.positions)
    if (recipe.metric, recipe.average) == ("recall", "weighted"):
        # It is the same number as micro recall, so it gets the same interval.
        recipe = recipe._replace(average="micro")
    size = 1 if recipe.average == "micro" else len(positions)
    # Placed by their counts, the classes get the same draws under any names and in any order.
    order = np.lexsort([*(row for one in workings for row in one.counts), first.counts.actual])
    # The extra last place serves the class number -1.
    places = np.full(len(first.all_classes) + 1, size, dtype=np.int16)
    places[positions[order]] = np.arange(len(positions)) % size
    return recipe, places, size


def condensed(kinds: Kinds, places: Numbers, size: int) -> Kinds:
    """Renumber each class to its place, where `size` is outside the score, and merge like kinds.

    Too many kinds become a few for each class. Every class keeps its hits and errors, and two
    models the items that they agree on. All that is lost is which class was mistaken for which.
    """
    kinds = kinds._replace(classes=places[kinds.classes])
    kinds = kinds.only((kinds.sizes > 0) & (kinds.classes < size).any(axis=0)).merged()
    if len(kinds.sizes) <= SPARE_KINDS + KINDS_PER_CLASS * size:
        return kinds
    patterns = 4 * kinds.wrong[0] + 2 * kinds.wrong[-1] + (kinds.classes[1] != kinds.classes[-1])
    parts = [_matched_in_order(kinds.only(patterns == one)) for one in np.unique(patterns)]
    return Kinds(*(np.concatenate(fields, axis=-1) for fields in zip(*parts, strict=True)))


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
