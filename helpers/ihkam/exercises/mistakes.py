"""The known mistakes, each made afresh on the counts of the question."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ihkam import arithmetic
from ihkam.arithmetic import Counts, counts_of
from ihkam.matrix import ConfusionMatrix
from ihkam.score import Score
from ihkam.views.matrix import MOST_COLUMNS, SUM, Positions
from ihkam.views.values import decimal
from ihkam.views.working import metric_name, recipe_name, undefined_as
from ihkam.wording import Phrase, listing, say
from ihkam.working import METRICS, Recipe

# The cells from which each metric takes its denominator, and each average its weights.
_LOOK_AT = {
    "precision": "column_sums",
    "recall": "row_sums",
    "f_score": "both_sums",
    "weighted": "row_sums",
}


class Slip(NamedTuple):
    """A mistake, the number that it leads to, and what to tell a learner who made it."""

    name: str
    value: float
    title: Phrase
    advice: Phrase
    look_at: str = ""
    is_accuracy: bool = False


def slips(asked: Score) -> list[Slip]:
    """The mistakes that can be made on the way to a score, the likeliest first."""
    finders = (_column_weights, _wrong_classes, _other_averages, _other_metrics, _wrong_sums)
    return [slip for find in finders for slip in find(asked) if not math.isnan(slip.value)]


def double_slips(asked: Score) -> list[Slip]:
    """Both the metric and the average mistaken, which is rarer than either."""
    recipe = asked.working.recipe
    return [
        _other_metric(asked, recipe._replace(metric=metric, average=average, beta=1))
        for metric, average in product(METRICS, asked.source.averages)
        if metric != recipe.metric and recipe.average not in (None, average)
    ]


def slip_of(name: str, value: float, look_at: str = "", key: str = "", **values: object) -> Slip:
    """A mistake in the words that the catalogue has under `key`, or else under its name."""
    key = key or f"mistakes.{name}"
    title, advice = say(f"{key}.title", **values), say(f"{key}.advice", **values)
    return Slip(name, float(value), title, advice, look_at)


def how_to_read(recipe: Recipe) -> Phrase:
    """Which cells a metric comes from."""
    topic = "samples" if recipe.average == "samples" else recipe.metric
    return say(f"mistakes.reads.{topic}", metric=metric_name(recipe))


def cells_to_look_at(asked: Score, kind: str) -> Positions:
    """Positions as (row, column); none if the table is not a matrix that is shown whole."""
    matrix = asked.source if kind else None
    if not isinstance(matrix, ConfusionMatrix) or len(matrix.labels) > MOST_COLUMNS:
        return frozenset()
    chosen, filled = set(asked.working.positions), np.argwhere(matrix.counts).tolist()
    errors = {(row, column) for row, column in filled if row != column and {row, column} & chosen}
    row_sums, column_sums = {(at, SUM) for at in chosen}, {(SUM, at) for at in chosen}
    kinds = {
        "row_sums": row_sums,
        "column_sums": column_sums,
        "both_sums": row_sums | column_sums,
        "hits": {(at, at) for at in chosen},
        "errors": errors,
        "outside_errors": {cell for cell in errors if not chosen.issuperset(cell)},
    }
    return frozenset(kinds[kind])


def _rescored(asked: Score, recipe: Recipe, every_class: bool = False) -> float:
    """The same table under another recipe."""
    options = recipe._replace(average=recipe.average or "macro")._asdict()
    return float(asked.source.score(**options, labels=None if every_class else asked.classes))


def _gives_accuracy(asked: Score, recipe: Recipe) -> bool:
    whole = isinstance(asked.source, ConfusionMatrix) and asked.classes == asked.source.labels
    return whole and (recipe.average == "micro" or recipe[:2] == ("recall", "weighted"))


def _column_weights(asked: Score) -> Iterator[Slip]:
    sums, recipe = asked.working.counts.predicted, asked.working.recipe
    if recipe.average == "weighted":
        value = arithmetic.mean(asked.working.scores, sums)
        used = listing([*map(decimal, sums)])
        is_micro = recipe.metric == "precision"
        is_accuracy = is_micro and _gives_accuracy(asked, recipe._replace(average="micro"))
        slip = slip_of("column-weights", value, "column_sums", used=used)
        yield slip._replace(is_accuracy=is_accuracy)


def _wrong_classes(asked: Score) -> Iterator[Slip]:
    working, recipe, source = asked.working, asked.working.recipe, asked.source
    if recipe.average is not None and len(asked.classes) < len(source.labels):
        if isinstance(source, ConfusionMatrix):
            cropped = counts_of(source.counts[np.ix_(working.positions, working.positions)])
            yield slip_of("cropped", recipe.apply(cropped), "outside_errors")
        everything = _rescored(asked, recipe, every_class=True)
        yield slip_of("all-classes", everything, "hits", classes=listing(asked.classes))
    if recipe.average is not None and working.has_undefined:
        rule, look_at = undefined_as(recipe), _LOOK_AT[recipe.metric]
        for other in (recipe._replace(zero_division=policy) for policy in (0, 1, math.nan)):
            if (used := undefined_as(other)) != rule:
                yield slip_of(
                    "zero-division", _rescored(asked, other), look_at, used=used, asked=rule
                )


def _other_averages(asked: Score) -> Iterator[Slip]:
    recipe = asked.working.recipe
    look_at = _LOOK_AT.get(str(recipe.average), _LOOK_AT[recipe.metric])
    for average in asked.source.averages:
        if recipe.average not in (None, average):
            does = (say(f"mistakes.does.{one}") for one in (average, recipe.average))
            slots = dict(zip(("other_does", "asked_does"), does, strict=True))
            yield _other("other-average", asked, recipe._replace(average=average), look_at, slots)


def _other_metrics(asked: Score) -> Iterator[Slip]:
    counts, recipe = asked.working.counts, asked.working.recipe
    if recipe.average == "weighted":
        value = recipe.apply(Counts(counts.hits, counts.false_negatives, counts.false_positives))
        look_at, how = _LOOK_AT[recipe.metric], how_to_read(recipe)
        yield slip_of("other-metric", value, look_at, "mistakes.transposed", how=how)
    others = [recipe._replace(metric=one, beta=1) for one in METRICS if one != recipe.metric]
    if recipe.metric == "f_score" and recipe.beta not in (0, 1, math.inf):
        others += [recipe._replace(beta=1), recipe._replace(beta=1 / recipe.beta)]
    yield from (_other_metric(asked, other) for other in others)


def _other_metric(asked: Score, other: Recipe) -> Slip:
    how = how_to_read(asked.working.recipe)
    return _other("other-metric", asked, other, _LOOK_AT[asked.metric], {"how": how})


def _other(name: str, asked: Score, other: Recipe, look_at: str, slots: dict[str, Any]) -> Slip:
    """The right value of a score that was not asked for."""
    slip = slip_of(name, _rescored(asked, other), look_at, other=recipe_name(other), **slots)
    return slip._replace(is_accuracy=_gives_accuracy(asked, other))


def _wrong_sums(asked: Score) -> Iterator[Slip]:
    counts = asked.working.counts
    recipe = asked.working.recipe
    look_at = _LOOK_AT[asked.metric]
    if recipe.metric == "f_score":
        precision, recall = (_rescored(asked, recipe._replace(metric=name)) for name in METRICS[:2])
        if recipe.average in (None, "micro"):
            yield slip_of("plain-mean", (precision + recall) / 2, "both_sums")
        elif precision and recall:
            # The counts of a single class that has this precision and this recall.
            one_class = Counts(1, 1 / precision - 1, 1 / recall - 1)
            yield slip_of("f-of-averages", recipe.formula(one_class), "both_sums")
    if recipe.average not in (None, "micro"):
        total = (np.nan_to_num(asked.working.scores) * asked.working.votes).sum()
        divisor = say(f"mistakes.divisor.{recipe.average}")
        yield slip_of(
            "not-divided", total, _LOOK_AT.get(str(recipe.average), look_at), divisor=divisor
        )
        if recipe.average == "weighted":
            yield slip_of("divided-by-classes", total / len(asked.classes), "row_sums")
    elif hits := counts.hits.sum():
        twice = hits / sum(counts.pooled())
        yield slip_of("errors-twice", twice, "errors", f"mistakes.errors-twice.{recipe.metric}")
        yield slip_of("not-divided", hits, look_at, "mistakes.only-hits")
        if len(asked.classes) < len(asked.source.labels):
            of_all = hits / asked.source.total_weight
            yield slip_of("divided-by-all-items", of_all, look_at, how=how_to_read(recipe))
