"""Short ways to make the exercises that several lessons use."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import count, product
from pathlib import Path
from typing import Any

import numpy as np

from ihkam.exercises.exercise import Script
from ihkam.exercises.function import FunctionExercise, Trial
from ihkam.exercises.mistakes import Slip, slip_of
from ihkam.exercises.question import Question
from ihkam.matrix import ConfusionMatrix, lettered
from ihkam.score import Score
from ihkam.views.markup import View, line_view, stacked
from ihkam.wording import say

Rows = list[list[int]]


@cache
def course_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def told(key: str, asked: Score, *also: Slip, given: View | None = None) -> Question:
    """A question in the words that the catalogue has under `key`."""
    made = Question(asked, also)
    made.follow(script := Script(key))
    for name, advice in script.entry.get("on_mistake", {}).items():
        made.advice[name] = script.fill(advice)
    made.given = given or made.given
    return made


def coding(key: str, trials: Sequence[Trial], **values: object) -> FunctionExercise:
    """Solutions are kept as text, since some use scikit-learn and the package never imports it."""
    lesson, name = key.split(".")
    return FunctionExercise(Script(key, **values), course_data("solutions")[lesson][name], trials)


def precision_coding(key: str, average: str, tables: Sequence[Rows]) -> FunctionExercise:
    """A function that takes a list of rows. It is tried on these tables, then on a larger one."""
    tables = [*tables, [[5, 1, 0, 2], [0, 3, 4, 0], [1, 0, 2, 0], [6, 1, 0, 9]]]
    trials = [Trial((rows,), told(key, lettered(rows).precision(average))) for rows in tables]
    return coding(key, trials)


def label_trial(asked: Score, *also: Slip, **lists: list[Any]) -> Trial:
    """A trial for a function that takes these lists, or else the actual and predicted labels."""
    lists = lists or label_lists(asked.source)
    shown = "\n".join(f"{name} = {labels!r}" for name, labels in lists.items())
    return Trial(tuple(lists.values()), Question(asked, also), shown)


def label_lists(matrix: Any) -> dict[str, list[Any]]:
    """Two lists that give this matrix."""
    pairs = np.repeat(list(product(matrix.labels, repeat=2)), matrix.counts.ravel(), axis=0)
    return dict(zip(("actual", "predicted"), pairs.T.tolist(), strict=True))


def slips_in(key: str, values: Mapping[str, float]) -> list[Slip]:
    """Mistakes that only one exercise makes possible, in the words of its `slips` table."""
    return [slip_of(name, value, key=f"{key}.slips.{name}") for name, value in values.items()]


def batches_view(matrices: Sequence[ConfusionMatrix], heading: str) -> View:
    """Each matrix under the catalogue's `heading`, which takes its number."""
    titles = (line_view(say(heading, number=number)) for number in count(1))
    return stacked(*map(stacked, titles, (matrix.view() for matrix in matrices)))


def number_of_largest(values: Iterable[float]) -> int:
    """The option to pick, where the options stand in the order of these values."""
    return 1 + int(np.argmax(list(values)))


def number_of_order(first: float, second: float) -> int:
    """The option to pick among "lower", "the same" and "higher"."""
    return 1 if first < second else 2 if first == second else 3


def leader(scores: Mapping[str, float]) -> str:
    """The name with the highest score. A tie has no leader."""
    highest = max(scores.values())
    (name,) = (name for name, score in scores.items() if score == highest)
    return name
