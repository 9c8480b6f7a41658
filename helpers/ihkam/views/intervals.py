"""An interval in words."""

from collections.abc import Hashable, Sequence
from typing import Self

from ihkam.intervals import Estimate
from ihkam.views.markup import Shown, View
from ihkam.views.values import decimal, fixed, rounded, short_names
from ihkam.views.working import named_result, score_name, undefined_note
from ihkam.wording import InputError, Phrase, refusal, say
from ihkam.working import Working

FEWEST_PLACES_SHOWN, MOST_PLACES = 2, 8


class Interval(Shown, tuple[float, float]):
    """The low and high ends. It works wherever a tuple does."""

    estimate: Estimate
    low: float
    high: float

    def __new__(cls, estimate: Estimate) -> Self:
        if not estimate.has_ends:
            raise why_no_ends(estimate)
        ends = super().__new__(cls, (estimate.low, estimate.high))
        ends.estimate, (ends.low, ends.high) = estimate, ends
        return ends

    def __reduce__(self) -> tuple[type[Self], tuple[Estimate]]:
        return type(self), (self.estimate,)

    def view(self) -> View:
        one = self.estimate
        name, ends = subject(one.working, one.models), say("intervals.ends", **interval_slots(one))
        remark = reading_of(one, "intervals") if one.models else undefined_note(one.working)
        text = f"{name}: {ends} ({remark})" if remark else f"{name}: {ends}"
        return View(named_result(name, ends, remark), text)


def why_no_ends(estimate: Estimate) -> InputError:
    return refusal("intervals.classes_missed", classes=f"{len(estimate.working.positions):,}")


def percent(level: float) -> str:
    return f"{decimal(100 * level)}%"


def places_for(estimates: Sequence[Estimate]) -> int:
    """Enough to show two digits of each width, and which side of 0 a difference's ends are on."""

    def too_few(one: Estimate, places: int) -> bool:
        hides_side = not one.includes_zero and rounded(min(one[1:3], key=abs), places) == 0
        return (one.high - one.low) * 10**places < 10 or bool(one.models and hides_side)

    for places in range(FEWEST_PLACES_SHOWN, MOST_PLACES):
        if not any(too_few(one, places) for one in estimates if one.has_ends):
            return places
    return MOST_PLACES


def written(estimate: Estimate, places: int) -> tuple[str, Phrase]:
    """The value, and `0.31 to 0.88`."""
    value, low, high = (fixed(one, places, bool(estimate.models)) for one in estimate[:3])
    key = "intervals.span" if estimate.has_ends else "intervals.none"
    return value, say(key, low=low, high=high)


def interval_slots(estimate: Estimate) -> dict[str, str]:
    value, span = written(estimate, places_for([estimate]))
    return {"value": value, "level": percent(estimate.level), "span": span}


def minus(models: Sequence[Hashable]) -> Phrase:
    first, second = short_names(models)
    return say("intervals.minus", first=first, second=second)


def subject(working: Working, models: Sequence[Hashable]) -> Phrase:
    name = score_name(working)
    return say("intervals.difference_in", score=name, models=minus(models)) if models else name


def reading_of(estimate: Estimate, wording: str) -> Phrase:
    """What the interval of a difference says about the models, in one of two `wording` files."""
    if not estimate.has_ends:
        return say("comparison.no_verdict")
    if estimate.includes_zero:
        return say(f"{wording}.includes_zero")
    return say(f"{wording}.excludes_zero", model=short_names(estimate.models)[estimate.high < 0])
