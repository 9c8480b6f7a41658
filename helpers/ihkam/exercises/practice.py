"""Endless problems that can be worked by hand, and a learner's way through them in a drill."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from numbers import Integral
from random import Random
from typing import Any, TypeVar

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.exercises.mistakes import slips
from ihkam.exercises.question import Question, question
from ihkam.exercises.saved import Progress, Store
from ihkam.matrix import lettered
from ihkam.wording import refusal
from ihkam.working import AVERAGES, METRICS, checked_recipe

CLASSES = 3
PAIRS = len(METRICS) * len(AVERAGES)
TOTALS = (10, 20)
# Values this far apart differ at two decimal places, however they are rounded.
CLEAR_GAP = 0.0151
# Counts with nothing in common, on which two values agree only if they always do.
_GENERIC = ((101, 13, 47), (29, 71, 5), (3, 37, 17))
T = TypeVar("T")
FIRST = 2  # Problem 1 is an exercise of lesson 2.
LAST = 10_000  # A saved place beyond this is taken for damage.


def practice(
    seed: int | str = 1, *, metric: str | None = None, average: str | None = None
) -> Question:
    """A question on a small matrix; the same seed always gives the same one.

    The right answer and all mistakes that can be told apart differ at two decimal places.
    """
    if not isinstance(seed, Integral | str) or seed in (*METRICS, "f1", *AVERAGES):
        raise refusal("exercises.bad_seed", given=repr(seed))
    checked = checked_recipe(metric or "precision", average or None)
    metric = metric and checked.metric
    name = "-".join(str(part) for part in ("practice", seed, metric, average) if part is not None)
    turn = int(seed) - 1 if isinstance(seed, Integral) else pick(Random(seed), range(PAIRS))
    usual_metric, usual_average = usual_pair(turn)
    metric, average = metric or usual_metric, average or usual_average
    counts = clear_counts(f"ihkam practice {seed} {metric} {average}", metric, average, TOTALS)
    problem = question(lettered(counts), metric, average)
    problem.name = name
    return problem


def usual_pair(turn: int) -> tuple[str, str]:
    """Consecutive seeds go through all nine pairs of a metric and an average."""
    return METRICS[(1 + turn + turn // 3) % 3], AVERAGES[turn % 3]


@cache
def clear_counts(seed: str, metric: str, average: str, totals: Sequence[int]) -> list[list[int]]:
    """Draw tables with one of these numbers of items, until one keeps its mistakes apart."""
    chance, can_differ = Random(seed), _can_differ(metric, average)
    while True:
        counts = [[0] * CLASSES for _ in range(CLASSES)]
        sizes = [at for at in range(CLASSES) for _ in range(pick(chance, (1, 2, 4)))]
        for _ in range(pick(chance, totals)):
            actual = pick(chance, sizes)
            counts[actual][actual if chance.random() < 0.35 else pick(chance, range(CLASSES))] += 1
        is_usable = all(counts[at][at] for at in range(CLASSES)) and max(map(max, counts)) < 10
        if is_usable and (_gaps(counts, metric, average)[can_differ] >= CLEAR_GAP).all():
            return counts


@cache
def _can_differ(metric: str, average: str) -> Numbers:
    return _gaps(_GENERIC, metric, average) > 1e-9


def _gaps(counts: Sequence[Sequence[int]], metric: str, average: str) -> Numbers:
    """Between each two of the right value and those of the mistakes."""
    asked = lettered(counts).score(metric, average)
    values = [asked, *(slip.value for slip in slips(asked))]
    return abs(np.subtract.outer(values, values))


def pick(chance: Random, options: Sequence[T]) -> T:
    # Python promises the same sequence in every version for random() alone.
    return options[int(chance.random() * len(options))]


def drill_numbers(metric: str | None, average: str | None, after: int = 0) -> Iterator[int]:
    """The numbers of a drill's problems. No table is set twice, in one drill or across the two.

    Runs of nine numbers go in turn to the mixed drill and to those that keep to one kind.
    """
    is_mixed = metric is None and average is None
    for number in count(max(FIRST, after + 1)):
        its_metric, its_average = usual_pair(number - 1)
        is_ours = ((number - 1) // PAIRS % 2 == 0) == is_mixed
        if is_ours and metric in (None, its_metric) and average in (None, its_average):
            same_kind = range(number - PAIRS, 0, -PAIRS)
            if key_of_problem(number) not in map(key_of_problem, same_kind):
                yield number


class Route:
    """The problems that a learner has been set, and which of them is open.

    Format 1 kept only a place. It counted the problems of each drill from 1, so its first
    `earlier` problems come before the `numbers`, and are not always `practice(n)`.
    """

    def __init__(self, metric: str | None, average: str | None) -> None:
        recipe = checked_recipe(metric or "precision", average)
        self._kind = (metric and recipe.metric, average)
        self._store = Store(f"drill.{self._kind[0] or 'any'}.{average or 'any'}")
        self.earlier, self.numbers, self.place = self._resumed(self._store.load().draft)
        self.step(0)

    @property
    def number(self) -> int | None:
        """The n for which the open problem is `practice(n)`, if there is one."""
        if self.place >= self.earlier:
            return self.numbers[self.place - self.earlier]
        return (
            self.place + 1
            if self._earlier(self.place).key == key_of_problem(self.place + 1)
            else None
        )

    def problem(self) -> Question:
        return practice(number) if (number := self.number) else self._earlier(self.place)

    def step(self, by: int) -> None:
        self.place = max(0, self.place + by)
        while self.place >= self.earlier + len(self.numbers):
            offered = drill_numbers(*self._kind, after=max([self.earlier, *self.numbers]))
            self.numbers.append(
                next(n for n in offered if Store(key_of_problem(n)).load() == Progress())
            )

    def save(self) -> None:
        # A second copy of the drill may have gone further, and its problems must stay in reach.
        earlier, numbers, _ = self._resumed(self._store.load().draft)
        if earlier == self.earlier:
            self.numbers += [number for number in numbers if number not in self.numbers]
        state = {"earlier": self.earlier, "numbers": self.numbers, "place": self.place}
        self._store.update(draft=state)

    def _resumed(self, saved: Any) -> tuple[int, list[int], int]:
        match saved:
            case {"earlier": int(earlier), "numbers": list(numbers), "place": int(place)} if (
                all(type(number) is int and 0 < number < LAST for number in numbers)
                and 0 <= earlier < LAST
                and 0 <= place < earlier + len(numbers)
            ):
                return earlier, numbers, place
        reached = saved if isinstance(saved, int) and 0 < saved < LAST else 0
        earlier = reached
        while not Store(self._earlier(earlier).key).load().from_start:
            earlier += 1
        return earlier, [], max(0, reached - 1)

    def _earlier(self, place: int) -> Question:
        metric, average = self._kind
        return practice(place + 1, metric=metric, average=average)


@cache
def key_of_problem(number: int, metric: str | None = None) -> str:
    return practice(number, metric=metric).key
