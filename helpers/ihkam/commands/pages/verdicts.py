"""Every verdict that an exercise can give, and the rules by which the script finds the right one.

A verdict on a number depends only on which of a few windows the number lies in. So `check` is
asked about one number from each overlap of windows, and the script only has to find the overlap.
"""

import math
import sys
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import product

from ihkam.commands.pages.parts import fitted
from ihkam.exercises.choice import Choice
from ihkam.exercises.question import NEAR, NEAR_AT_ONE_PLACE, Question
from ihkam.views.markup import Html
from ihkam.wording import typed
from ihkam.wording.typed import reach

BLANK, UNREADABLE = "blank", "unreadable"
# Beyond ten places every number is judged alike. The last is a fraction, which has no places.
_PLACES = [*range(11), None]
_FINEST = 120  # Enough places to write out a float exactly.
# How far each kind of window reaches from its centre, for each number of places; -1 is nowhere.
_RADII = {
    "value": [reach(places) for places in _PLACES],
    "percent": [100 * reach((places or 0) + 2) for places in _PLACES],
    "near": [Fraction(NEAR) for _ in _PLACES],
    "rough": [Fraction(NEAR_AT_ONE_PLACE if places == 1 else -1) for places in _PLACES],
    "unit": [Fraction(1, 2) for _ in _PLACES],
}


def verdicts(exercise: Choice | Question) -> dict[str, object]:
    answers: dict[str, object] = {BLANK: "", UNREADABLE: "?"}
    windows = _windows(exercise) if isinstance(exercise, Question) else []
    if isinstance(exercise, Choice):
        answers |= {str(number): number for number in range(1, len(exercise.options) + 1)}
    return {
        "windows": [Html(f"{kind} {centre}") for kind, centre in windows],
        "verdicts": {
            key: fitted(exercise.check(answer).as_html())
            for key, answer in (answers | dict(_examples(windows))).items()
        },
    }


@cache
def reading_rules() -> dict[str, object]:
    """The tables and patterns of `wording.typed`, and how far each kind of window reaches."""
    letters = list(map(chr, range(sys.maxunicode + 1)))
    plain = {one: str(int(one)) for one in filter(str.isdecimal, letters)}
    plain |= dict.fromkeys(filter(str.isspace, letters), " ")
    plain |= dict.fromkeys(typed.INVISIBLE.findall("".join(letters)), "")
    return {
        "plain": plain | {chr(sign): chr(usual) for sign, usual in typed.SIGNS.items()},
        "answer": typed.ANSWER.pattern.replace("?P<", "?<"),
        "decimal": typed.DECIMALS[None].pattern.replace("?P<", "?<"),
        "longest": typed.LONGEST_NUMBER,
        "radii": {kind: list(map(str, radii)) for kind, radii in _RADII.items()},
    }


def _windows(question: Question) -> list[tuple[str, Fraction]]:
    asked = Fraction(float(question.asked))
    slips = (slip.value for slip in (*question.slips, *question.rarer_slips))
    values = sorted({asked, *(Fraction(value) for value in slips if math.isfinite(value))})
    others = [("near", asked), ("rough", asked), ("percent", 100 * asked), ("unit", Fraction(1, 2))]
    return [*(("value", value) for value in values), *others]


def _examples(windows: list[tuple[str, Fraction]]) -> Iterator[tuple[str, object]]:
    """The numbers that can be typed on each side of each edge, with the windows that hold them."""
    for column, places in enumerate(_PLACES):
        digits = _FINEST if places in _PLACES[-2:] else places or 0
        spans = [
            (math.ceil((centre - radius) * 10**digits), math.floor((centre + radius) * 10**digits))
            for centre, radius in ((centre, _RADII[kind][column]) for kind, centre in windows)
        ]
        for (low, high), step in product(spans, (0, 1)):
            for units in (low - step, high + step):
                inside = (str(at) for at, span in enumerate(spans) if span[0] <= units <= span[1])
                number = Decimal(f"{units}e-{digits}")
                yield ",".join(inside), Fraction(number) if places is None else number
