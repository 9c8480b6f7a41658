"""An interval in words."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ihkam.views.markup import Html, html, line, note, tag
from ihkam.views.names import shortened
from ihkam.views.numbers import PLACES, decimal, fixed, rounded
from ihkam.views.working import score_name, undefined_note
from ihkam.wording import Phrase, phrase, say
from ihkam.working import Working

FEWEST_PLACES, MOST_PLACES = 2, 8


class Estimate(NamedTuple):
    """A score with its interval or, when two `models` are named, the difference between them."""

    value: float
    low: float
    high: float
    level: float
    working: Working
    models: tuple[Hashable, ...] = ()

    @property
    def includes_zero(self) -> bool:
        return self.low <= 0 <= self.high


def percent(level: float) -> str:
    return f"{decimal(100 * level)}%"


def places_for(estimates: Sequence[Estimate]) -> int:
    """Enough to show two digits of each width, and which side of 0 a difference's ends are on."""

    def enough(one: Estimate, places: int) -> bool:
        hides_side = not one.includes_zero and rounded(min(one[1:3], key=abs), places) == 0
        return (one.high - one.low) * 10**places >= 10 and not (one.models and hides_side)

    candidates = range(FEWEST_PLACES, MOST_PLACES)
    return next((at for at in candidates if all(enough(one, at) for one in estimates)), MOST_PLACES)


def number(value: float, places: int, signed: bool = False) -> str:
    if math.isnan(value):
        return say("common.undefined")
    sign = "+" if signed and rounded(value, places) > 0 else ""
    return sign + fixed(value, places).replace("-", "−")


def written(estimate: Estimate, places: int) -> tuple[str, Phrase]:
    """The value, and `0.31 to 0.88`."""
    value, low, high = (number(one, places, bool(estimate.models)) for one in estimate[:3])
    return value, say("intervals.span", low=low, high=high)


def minus(models: Sequence[Hashable]) -> Phrase:
    first, second = map(shortened, models)
    return say("intervals.minus", first=first, second=second)


def subject(working: Working, models: Sequence[Hashable]) -> Phrase:
    if not models:
        return score_name(working)
    return say("intervals.difference_in", score=score_name(working), models=minus(models))


def ahead(estimate: Estimate) -> str:
    """The model that an interval on one side of 0 favours."""
    return shortened(estimate.models[estimate.high < 0])


def difference_line(working: Working, models: Sequence[Hashable], value: float) -> Phrase:
    shown = number(value, PLACES, signed=True)
    return phrase("{name}: {value}", name=subject(working, models), value=shown)


def verdict(estimate: Estimate) -> Phrase:
    """What the interval of a difference says about the two models."""
    if estimate.includes_zero:
        return say("intervals.includes_zero")
    return say("intervals.excludes_zero", model=ahead(estimate))


def estimate_text(estimate: Estimate) -> Phrase:
    text = phrase(
        "{name}: {ends}", name=subject(estimate.working, estimate.models), ends=_ends(estimate)
    )
    remark = _remark(estimate)
    return phrase("{text} ({remark})", text=text, remark=remark) if remark else text


def estimate_html(estimate: Estimate) -> Html:
    name, remark = subject(estimate.working, estimate.models), _remark(estimate)
    return html(
        line(tag("b", name), phrase(": "), _ends(estimate)), note(remark) if remark else Html()
    )


def _ends(estimate: Estimate) -> Phrase:
    value, span = written(estimate, places_for([estimate]))
    return say("intervals.ends", value=value, level=percent(estimate.level), span=span)


def _remark(estimate: Estimate) -> Phrase | None:
    return verdict(estimate) if estimate.models else undefined_note(estimate.working)
