"""A pair of floats that knows which score it surrounds."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any, Self

from ihkam.intervals import interval, value_of
from ihkam.kinds import Kinds
from ihkam.views.intervals import Estimate, estimate_html, estimate_text
from ihkam.views.markup import page
from ihkam.wording import refusal
from ihkam.working import Working

# The draws are too few to place the ends of a higher level; a lower one is usually a slip for
# one minus the level.
LOWEST_LEVEL, HIGHEST_LEVEL = 0.5, 0.999


class Interval(tuple[float, float]):
    """The low and high ends. It works wherever a tuple does."""

    estimate: Estimate

    def __new__(cls, estimate: Estimate) -> Self:
        ends = super().__new__(cls, (estimate.low, estimate.high))
        ends.estimate = estimate
        return ends

    def __reduce__(self) -> tuple[type[Self], tuple[Estimate]]:
        return type(self), (self.estimate,)

    @property
    def low(self) -> float:
        return self[0]

    @property
    def high(self) -> float:
        return self[1]

    def __repr__(self) -> str:
        return str(estimate_text(self.estimate))

    def _repr_html_(self) -> str:
        return page(estimate_html(self.estimate))


def checked_level(level: Any) -> float:
    if not isinstance(level, Real) or not LOWEST_LEVEL <= float(level) <= HIGHEST_LEVEL:
        raise refusal(
            "intervals.bad_level", given=repr(level), low=LOWEST_LEVEL, high=HIGHEST_LEVEL
        )
    return float(level)


def estimated(
    workings: Sequence[Working], kinds: Kinds, level: float, models: Sequence[Hashable] = ()
) -> Estimate:
    """The interval of one score, or of the difference between the scores of two `models`."""
    level = checked_level(level)
    low, high = interval(workings, kinds, level)
    return Estimate(value_of(workings), low, high, level, workings[0], tuple(models))
