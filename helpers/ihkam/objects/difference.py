"""One model's score minus another's, on the same items."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

from ihkam.objects.interval import Interval, estimated
from ihkam.scores.intervals import value_of
from ihkam.scores.kinds import Kinds
from ihkam.scores.working import Working
from ihkam.views.intervals import difference_line
from ihkam.views.markup import line, page


class Difference(float):
    """The first model's score minus the second's. It works wherever a float does."""

    models: tuple[Hashable, ...]
    workings: Sequence[Working]
    kinds: Kinds
    level: float

    def __new__(
        cls, models: tuple[Hashable, ...], workings: Sequence[Working], kinds: Kinds, level: float
    ) -> Self:
        gap = super().__new__(cls, value_of(workings))
        gap.models, gap.workings, gap.kinds, gap.level = models, workings, kinds, level
        return gap

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), (self.models, self.workings, self.kinds, self.level)

    def interval(self, level: float | None = None) -> Interval:
        """Where the true difference plausibly lies, at the comparison's level unless told."""
        level = self.level if level is None else level
        return Interval(estimated(self.workings, self.kinds, level, self.models))

    def __repr__(self) -> str:
        return str(difference_line(self.workings[0], self.models, self))

    def _repr_html_(self) -> str:
        return page(line(difference_line(self.workings[0], self.models, self)))
