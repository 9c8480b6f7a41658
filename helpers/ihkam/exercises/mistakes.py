"""The known mistakes, each made afresh on the counts of the question."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ihkam import arithmetic
from ihkam.arithmetic import Counts, Numbers, counts_of
from ihkam.exercises.verdict import Positions
from ihkam.matrix import ConfusionMatrix
from ihkam.recipe import METRICS, Recipe
from ihkam.score import Score
from ihkam.views.matrix import MOST_COLUMNS, SUM
from ihkam.views.numbers import decimal
from ihkam.views.working import metric_name, recipe_name, undefined_as
from ihkam.wording import Phrase, listing, say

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
    others = [
        recipe._replace(metric=metric, average=average, beta=1)
        for metric, average in product(METRICS, asked.source.averages)
        if metric != recipe.metric and recipe.average not in (None, average)
    ]
    return [_other_metric(asked, other) for other in others]


def slip_of(
    name: str,
    value: float,
    look_at: str,
    *,
    key: str = "",
    is_accuracy: bool = False,
    **values: object,
) -> Slip:
    entry = f"mistakes.{key or name}"
    title, advice = say(f"{entry}.title", **values), say(f"{entry}.advice", **values)
    return Slip(name, float(value), title, advice, look_at, is_accuracy)


def how_to_read(recipe: Recipe) -> Phrase:
    """Which cells a metric comes from."""
    topic = "samples" if recipe.average == "samples" else recipe.metric
    return say(f"mistakes.reads.{topic}", metric=metric_name(recipe))


def cells_to_look_at(asked: Score, kind: str) -> Positions:
    """Positions as (row, column); none if the table is not a matrix that is shown whole."""
    matrix, chosen = asked.source, asked.working.positions
    if not kind or not isinstance(matrix, ConfusionMatrix) or len(matrix.labels) > MOST_COLUMNS:
        return frozenset()
    filled = zip(*(axis.tolist() for axis in matrix.counts.nonzero()), strict=True)
    errors = {
        (row, column) for row, column in filled if row != column and {row, column} & {*chosen}
    }
    row_sums, column_sums = {(at, SUM) for at in chosen}, {(SUM, at) for at in chosen}
    kinds = {
        "row_sums": row_sums,
        "column_sums": column_sums,
        "both_sums": row_sums | column_sums,
        "hits": {(at, at) for at in chosen},
        "errors": errors,
        "outside_errors": {cell for cell in errors if not {*cell} <= {*chosen}},
    }
    return frozenset(kinds[kind])


def _rescored(asked: Score, recipe: Recipe, every_class: bool = False) -> float:
    """The same table under another recipe."""
    options = recipe._replace(average=recipe.average or "macro")._asdict()
    return float(asked.source.score(**options, labels=None if every_class else asked.classes))


def _gives_accuracy(asked: Score, recipe: Recipe) -> bool:
    whole = isinstance(asked.source, ConfusionMatrix) and asked.classes == asked.source.labels
    return whole and (recipe.average == "micro" or recipe[:2] == ("recall", "weighted"))


def _listed(counts: Numbers) -> Phrase:
    return listing([decimal(count) for count in counts])


def _column_weights(asked: Score) -> Iterator[Slip]:
    counts, recipe = asked.working.counts, asked.working.recipe
    if recipe.average == "weighted":
        yield slip_of(
            "column-weights",
            arithmetic.mean(asked.working.scores, weights=counts.predicted),
            "column_sums",
            is_accuracy=recipe.metric == "precision"
            and _gives_accuracy(asked, recipe._replace(average="micro")),
            used=_listed(counts.predicted),
        )


def _wrong_classes(asked: Score) -> Iterator[Slip]:
    working, recipe, source = asked.working, asked.working.recipe, asked.source
    if recipe.average is not None and len(asked.classes) < len(source.labels):
        if isinstance(source, ConfusionMatrix):
            cropped = counts_of(source.counts[np.ix_(working.positions, working.positions)])
            yield slip_of("cropped", recipe.apply(cropped), "outside_errors")
        everything = _rescored(asked, recipe, every_class=True)
        yield slip_of("all-classes", everything, "hits", classes=listing(asked.classes))
    if recipe.average is not None and working.has_undefined:
        for policy in (0, 1, math.nan):
            other = recipe._replace(zero_division=policy)
            if undefined_as(other) != undefined_as(recipe):
                yield slip_of(
                    "zero-division",
                    _rescored(asked, other),
                    _LOOK_AT[recipe.metric],
                    used=undefined_as(other),
                    asked=undefined_as(recipe),
                )


def _other_averages(asked: Score) -> Iterator[Slip]:
    recipe = asked.working.recipe
    for average in asked.source.averages if recipe.average else ():
        if average != recipe.average:
            other = recipe._replace(average=average)
            yield slip_of(
                "other-average",
                _rescored(asked, other),
                _LOOK_AT.get(str(recipe.average), _LOOK_AT[recipe.metric]),
                is_accuracy=_gives_accuracy(asked, other),
                other=recipe_name(other),
                other_does=say(f"mistakes.does.{average}"),
                asked_does=say(f"mistakes.does.{recipe.average}"),
            )


def _other_metrics(asked: Score) -> Iterator[Slip]:
    counts, recipe = asked.working.counts, asked.working.recipe
    if recipe.average == "weighted":
        transposed = Counts(counts.hits, counts.false_negatives, counts.false_positives)
        value = recipe.apply(transposed)
        look_at, how = _LOOK_AT[recipe.metric], how_to_read(recipe)
        yield slip_of("other-metric", value, look_at, key="transposed", how=how)
    others = [
        recipe._replace(metric=metric, beta=1) for metric in METRICS if metric != recipe.metric
    ]
    if recipe.metric == "f_score" and recipe.beta not in (0, 1, math.inf):
        others += [recipe._replace(beta=1), recipe._replace(beta=1 / recipe.beta)]
    yield from (_other_metric(asked, other) for other in others)


def _other_metric(asked: Score, other: Recipe) -> Slip:
    recipe = asked.working.recipe
    return slip_of(
        "other-metric",
        _rescored(asked, other),
        _LOOK_AT[recipe.metric],
        is_accuracy=_gives_accuracy(asked, other),
        other=recipe_name(other),
        how=how_to_read(recipe),
    )


def _wrong_sums(asked: Score) -> Iterator[Slip]:
    counts, recipe = asked.working.counts, asked.working.recipe
    if recipe.metric == "f_score":
        precision, recall = (_rescored(asked, recipe._replace(metric=name)) for name in METRICS[:2])
        if recipe.average in (None, "micro"):
            yield slip_of("plain-mean", (precision + recall) / 2, "both_sums")
        elif precision and recall:
            # The counts of a single class that has this precision and this recall.
            one_class = Counts(1, 1 / precision - 1, 1 / recall - 1)
            yield slip_of("f-of-averages", recipe.formula(one_class), "both_sums")
    if recipe.average in (None, "micro"):
        hits, false_positives, false_negatives = counts.pooled()
        if hits:
            twice = hits / (hits + false_positives + false_negatives)
            yield slip_of("errors-twice", twice, "errors", key=f"errors-twice.{recipe.metric}")
            yield slip_of("not-divided", hits, _LOOK_AT[recipe.metric], key="only-hits")
        if hits and len(asked.classes) < len(asked.source.labels):
            of_all, look_at = hits / asked.source.total_weight, _LOOK_AT[recipe.metric]
            yield slip_of("divided-by-all-items", of_all, look_at, how=how_to_read(recipe))
        return
    scores, weights = np.nan_to_num(asked.working.scores), asked.working.votes
    total, weighted = (scores * weights).sum(), recipe.average == "weighted"
    divisor = say(f"mistakes.divisor.{recipe.average}")
    yield slip_of(
        "not-divided", total, "row_sums" if weighted else _LOOK_AT[recipe.metric], divisor=divisor
    )
    if weighted:
        yield slip_of("divided-by-classes", total / len(scores), "row_sums")
