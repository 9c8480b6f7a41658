"""Check what a caller asks of a score."""

import math
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

from ihkam.labels.encoding import Label, distinct_classes
from ihkam.scores.formulas import METRICS, Recipe
from ihkam.wording import InputError, listing, say


def checked_recipe(
    metric: str, average: str | None, beta: Any, zero_division: Any, averages: Sequence[str]
) -> Recipe:
    if metric not in METRICS:
        raise InputError(say("scores.unknown_metric", given=repr(metric), known=_quoted(METRICS)))
    if average is not None and average not in averages:
        if average == "samples":
            raise InputError(say("scores.samples_needs_multilabel"))
        raise InputError(
            say("scores.unknown_average", given=repr(average), known=_quoted(averages))
        )
    if not isinstance(beta, Real) or not float(beta) >= 0:
        raise InputError(say("scores.bad_beta", given=repr(beta)))
    if not isinstance(zero_division, Real) or not (
        float(zero_division) in (0, 1) or math.isnan(zero_division)
    ):
        raise InputError(say("scores.bad_zero_division", given=repr(zero_division)))
    return Recipe(metric, average, float(beta), float(zero_division))


def positions_of(chosen: Iterable[Label] | None, classes: Sequence[Label]) -> tuple[int, ...]:
    """Where the chosen classes stand among all of them; every class if none is chosen."""
    if chosen is None:
        return tuple(range(len(classes)))
    position = {label: index for index, label in enumerate(classes)}
    if not isinstance(chosen, Iterable) or (isinstance(chosen, str) and chosen in position):
        chosen = [chosen]
    labels = distinct_classes(chosen)
    if not labels:
        raise InputError(say("scores.no_classes", classes=listing(classes)))
    for label in labels:
        if label not in position:
            known = listing(list(map(repr, classes)))
            raise InputError(say("scores.unknown_class", given=repr(label), classes=known))
    return tuple(position[label] for label in labels)


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
