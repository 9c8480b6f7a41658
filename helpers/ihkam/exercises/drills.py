"""Which practice problems a drill sets, and how far along them a learner is."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any

from ihkam.exercises.practice import PAIRS, practice, usual_pair
from ihkam.exercises.question import Question
from ihkam.exercises.saved import Progress, Store
from ihkam.recipe import checked_recipe

FIRST = 2  # Problem 1 is an exercise of lesson 2.
LAST = 10_000  # A saved place beyond this is taken for damage.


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
            if _key(number) not in map(_key, same_kind):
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
        return self.place + 1 if self._earlier(self.place).key == _key(self.place + 1) else None

    def problem(self) -> Question:
        return practice(number) if (number := self.number) else self._earlier(self.place)

    def step(self, by: int) -> None:
        self.place = max(0, self.place + by)
        while self.place >= self.earlier + len(self.numbers):
            offered = drill_numbers(*self._kind, after=max([self.earlier, *self.numbers]))
            self.numbers.append(next(filter(_is_untried, offered)))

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
def _key(number: int) -> str:
    return practice(number).key


def _is_untried(number: int) -> bool:
    return Store(_key(number)).load() == Progress()
