"""How far a score, or the difference between two models, may lie from its true value.

The items are reweighted at random many times (the Bayesian bootstrap) and scored each time.
That alone never imagines an error that the sample lacks, so 3 of 3 would look certain. The low
end is therefore read after adding a little bad luck, and the high end after a little good luck.
docs/intervals.md gives the details and the measured coverage.
"""

from collections.abc import Sequence

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.kinds import Kinds, condensed, tallies
from ihkam.recipe import Recipe
from ihkam.working import Working

MOST_DRAWS, FEWEST_DRAWS = 20_000, 500
# A class with no items must still feel its luck, which can be small enough to underflow.
LEAST_LUCK = 1e-9


def draws_for(classes: int) -> int:
    """Fewer draws for more classes, which keeps time and memory level."""
    return min(MOST_DRAWS, max(FEWEST_DRAWS, 200_000 // classes))


def value_of(workings: Sequence[Working]) -> float:
    """One score, or the first of two scores minus the second."""
    return workings[0].value - sum(other.value for other in workings[1:])


def interval(
    workings: Sequence[Working], kinds: Kinds, level: float, draws: int | None = None
) -> tuple[float, float]:
    """The low and high ends around `value_of(workings)`."""
    if len(workings) == 2 and _signature(workings[0]) > _signature(workings[1]):
        # The same draws for either order, so that swapping two models only changes the sign.
        swapped = Kinds(kinds.classes[[0, 2, 1]], kinds.wrong[::-1], kinds.sizes)
        low, high = interval(workings[::-1], swapped, level, draws)
        return -high, -low
    recipe, places, size = _arranged(workings)
    kinds = condensed(kinds, places, size)
    draws = draws or draws_for(size)
    # Unlike NumPy's newer generators, this one promises the same numbers in every release.
    random = np.random.RandomState(0)
    weights = random.standard_gamma(kinds.sizes[:, None], (len(kinds.sizes), draws))
    # One item's worth for a single ratio, which gives Clopper and Pearson's exact interval.
    # Chance partly cancels across classes, so each class of a mean needs less. Two models
    # both feel the luck, so they need half as much.
    mean_luck = (2 * size - 1) ** -0.5 / len(workings)
    luck = random.standard_gamma(mean_luck, (size, draws)).T + LEAST_LUCK
    models = tallies(kinds, weights, size)

    def outcomes(fortune: int) -> Numbers:
        # What is good luck for the first model is bad luck for the second.
        return np.asarray(
            sum(
                sign * recipe.apply(_with_luck(counts, luck, sign * fortune))
                for sign, counts in zip((1, -1), models, strict=False)
            )
        )

    value = value_of(workings)
    # A mean of ratios is biased in small samples, and the draws repeat that bias on top of it.
    bias = outcomes(0).mean() - value if size > 1 else 0
    tail = (1 - level) / 2
    low = np.quantile(outcomes(-1), tail) - 2 * np.fmax(bias, 0)
    high = np.quantile(outcomes(+1), 1 - tail) - 2 * np.fmin(bias, 0)
    # fmin and fmax pass over a score that is NaN.
    ends = np.clip([np.fmin(low, value), np.fmax(high, value)], 1 - len(workings), 1)
    return float(ends[0]), float(ends[1])


def _with_luck(counts: Counts, luck: Numbers, fortune: int) -> Counts:
    """Good luck is extra hits, and bad luck is extra errors."""
    hits, false_positives, false_negatives = counts
    if fortune < 0:
        return Counts(hits, false_positives + luck, false_negatives + luck)
    return counts._replace(hits=hits + fortune * luck)


def _signature(working: Working) -> list[list[float]]:
    return sorted(np.transpose(working.counts).tolist())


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
