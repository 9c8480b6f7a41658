"""An interval, with what it says in words."""

import math
from collections.abc import Hashable, Iterable, Sequence

from ihkam.views.markup import Shown, View
from ihkam.views.values import decimal, fixed, rounded, short_names
from ihkam.views.working import named_result, score_name, undefined_note
from ihkam.wording import InputError, Phrase, refusal, say
from ihkam.working import Working

FEWEST_PLACES_SHOWN, MOST_PLACES = 2, 8


class Interval(Shown, tuple[float, float]):
    """The low and high ends, which work wherever a tuple does. They are NaN if there are none.

    It lies around the `value` of a score, or of the difference between two `models`.
    """

    low: float
    high: float
    value: float
    level: float
    working: Working
    models: tuple[Hashable, ...]

    @property
    def has_ends(self) -> bool:
        return not math.isnan(self.low)

    @property
    def includes_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def why_no_ends(self) -> InputError:
        return refusal("intervals.classes_missed", classes=f"{len(self.working.positions):,}")

    def written(self, places: int | None = None) -> dict[str, str]:
        """The `value`, the `level`, and the `span`, such as `0.31 to 0.88`."""
        places = places or places_for([self])
        value, low, high = (fixed(one, places, bool(self.models)) for one in (self.value, *self))
        span = say("intervals.span" if self.has_ends else "intervals.none", low=low, high=high)
        return {"value": value, "level": f"{decimal(100 * self.level)}%", "span": span}

    def reading(self, wording: str) -> Phrase:
        """What the interval of a difference says about the models, in one of two catalogues."""
        if not self.has_ends:
            return say("comparison.no_verdict")
        if self.includes_zero:
            return say(f"{wording}.includes_zero")
        return say(f"{wording}.excludes_zero", model=short_names(self.models)[self.high < 0])

    def view(self) -> View:
        name = subject(self.working, self.models)
        ends = say("intervals.ends", **self.written())
        remark = self.reading("intervals") if self.models else undefined_note(self.working)
        text = f"{name}: {ends} ({remark})" if remark else f"{name}: {ends}"
        return View(named_result(name, ends, remark), text)


def places_for(intervals: Iterable[Interval]) -> int:
    """Enough to show two digits of each width, and which side of 0 a difference's ends are on."""

    def is_enough(one: Interval, places: int) -> bool:
        hides_side = one.models and not one.includes_zero and not rounded(min(one, key=abs), places)
        return (one.high - one.low) * 10**places >= 10 and not hides_side

    shown = [one for one in intervals if one.has_ends]
    choices = range(FEWEST_PLACES_SHOWN, MOST_PLACES)
    return next((n for n in choices if all(is_enough(one, n) for one in shown)), MOST_PLACES)


def minus(models: Sequence[Hashable]) -> Phrase:
    first, second = short_names(models)
    return say("intervals.minus", first=first, second=second)


def subject(working: Working, models: Sequence[Hashable]) -> Phrase:
    name = score_name(working)
    return say("intervals.difference_in", score=name, models=minus(models)) if models else name
