"""A score as plain data, from which a teacher's computer can work it out again."""

from typing import Any

from ihkam.matrix import ConfusionMatrix
from ihkam.multilabel import Multilabel
from ihkam.score import Score
from ihkam.wording import entry


def score_data(score: Score, keep_letters: bool) -> dict[str, Any]:
    """Unless a prompt may speak of them, classes named A, B, C take the reader's own letters."""
    source: Any = score.source
    metric, average, beta, zero_division = score.working.recipe
    labels = list(map(str, source.labels))
    data: dict[str, Any] = {
        "metric": "accuracy" if score.working.is_accuracy else metric,
        "average": average,
        # As text, since JSON has neither infinity nor NaN.
        "beta": str(beta),
        "zero_division": str(zero_division),
        "labels": labels,
        "classes": list(score.working.positions),
    }
    if isinstance(source, Multilabel):
        items = source.distinct_items().items()
        return data | {"items": [[*map(list, pair), weight] for pair, weight in items]}
    if not keep_letters and labels == entry("common.letters")[: len(labels)]:
        data["labels"] = None
    return data | {"counts": source.counts.tolist()}


def score_from(data: dict[str, Any]) -> Score:
    source = _items(data) if "items" in data else _matrix(data)
    if data["metric"] == "accuracy":
        return _matrix(data).accuracy()
    classes = [source.labels[at] for at in data["classes"]]
    options = {name: float(data[name]) for name in ("beta", "zero_division")}
    found = source.score(data["metric"], data["average"], labels=classes, **options)
    score: Score = found[classes[0]] if data["average"] is None else found
    return score


def _matrix(data: dict[str, Any]) -> ConfusionMatrix:
    counts = data["counts"]
    labels = data["labels"] or entry("common.letters")[: len(counts)]
    return ConfusionMatrix(counts, labels, has_item_weights=isinstance(counts[0][0], float))


def _items(data: dict[str, Any]) -> Multilabel:
    labels = data["labels"]
    actual = [{labels[at] for at in item[0]} for item in data["items"]]
    predicted = [{labels[at] for at in item[1]} for item in data["items"]]
    weights = [item[2] for item in data["items"]]
    return Multilabel(actual, predicted, labels, None if set(weights) == {1} else weights)
