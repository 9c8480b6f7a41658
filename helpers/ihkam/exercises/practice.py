"""Endless problems that can be worked by hand."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from numbers import Integral
from random import Random
from typing import TypeVar

from ihkam.exercises.question import Question, question
from ihkam.matrix import lettered
from ihkam.recipe import AVERAGES, METRICS, checked_recipe
from ihkam.wording import refusal

CLASSES = 3
PAIRS = len(METRICS) * len(AVERAGES)
TOTALS = (10, 20)
# Values this far apart differ at two decimal places, however they are rounded.
CLEAR_GAP = 0.0151
# Counts with nothing in common, on which two values agree only if they always do.
_GENERIC = ((101, 13, 47), (29, 71, 5), (3, 37, 17))

T = TypeVar("T")


def practice(
    seed: int | str = 1, *, metric: str | None = None, average: str | None = None
) -> Question:
    """A question on a small matrix; the same seed always gives the same one.

    The right answer and all mistakes that can be told apart differ at two decimal places.
    """
    if not isinstance(seed, Integral | str) or seed in (*METRICS, "f1", *AVERAGES):
        raise refusal("exercises.bad_seed", given=repr(seed))
    metric = metric and checked_recipe(metric).metric
    name = "-".join(str(part) for part in ("practice", seed, metric, average) if part is not None)
    turn = int(seed) - 1 if isinstance(seed, Integral) else pick(Random(seed), range(PAIRS))
    usual_metric, usual_average = usual_pair(turn)
    metric, average = metric or usual_metric, average or usual_average
    chance = Random(f"ihkam practice {seed} {metric} {average}")
    problem = clear_problem(chance, metric, average, TOTALS)
    problem.name = name
    return problem


def usual_pair(turn: int) -> tuple[str, str]:
    """Consecutive seeds go through all nine pairs of a metric and an average."""
    return METRICS[(1 + turn + turn // 3) % 3], AVERAGES[turn % 3]


def clear_problem(chance: Random, metric: str, average: str, totals: Sequence[int]) -> Question:
    """Draw tables with one of these numbers of items, until one keeps its mistakes apart."""
    apart = _pairs_that_can_differ(metric, average)
    while True:
        counts = _small_counts(chance, totals)
        if counts:
            candidate = question(lettered(counts), metric, average)
            values = _values(candidate)
            if all(abs(values[first] - values[second]) >= CLEAR_GAP for first, second in apart):
                return candidate


def _small_counts(chance: Random, totals: Sequence[int]) -> list[list[int]] | None:
    """A few items, mostly right; None unless every class has a hit and cells stay small."""
    counts = [[0] * CLASSES for _ in range(CLASSES)]
    sizes = [at for at in range(CLASSES) for _ in range(pick(chance, (1, 2, 4)))]
    for _ in range(pick(chance, totals)):
        actual = pick(chance, sizes)
        counts[actual][actual if chance.random() < 0.35 else pick(chance, range(CLASSES))] += 1
    usable = all(counts[at][at] for at in range(CLASSES)) and max(map(max, counts)) < 10
    return counts if usable else None


@cache
def _pairs_that_can_differ(metric: str, average: str) -> list[tuple[int, int]]:
    values = _values(question(_GENERIC, metric, average))
    pairs = combinations(range(len(values)), 2)
    return [
        (first, second) for first, second in pairs if abs(values[first] - values[second]) > 1e-9
    ]


def _values(candidate: Question) -> list[float]:
    return [candidate.asked, *(slip.value for slip in candidate.slips)]


def pick(chance: Random, options: Sequence[T]) -> T:
    # Python promises the same sequence in every version for random() alone.
    return options[int(chance.random() * len(options))]
