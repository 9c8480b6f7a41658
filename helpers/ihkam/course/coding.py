"""Short ways to make the exercises in which a learner writes code."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ihkam.exercises.exercise import Script
from ihkam.exercises.function import FunctionExercise, Trial
from ihkam.exercises.mistakes import Slip
from ihkam.exercises.question import Question
from ihkam.score import Score
from ihkam.wording import say


@cache
def course_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def coding(key: str, trials: Sequence[Trial], **values: object) -> FunctionExercise:
    """Solutions are kept as text, since some use scikit-learn and the package never imports it."""
    lesson, name = key.split(".")
    return FunctionExercise(Script(key, **values), course_data("solutions")[lesson][name], trials)


def label_lists(matrix: Any) -> dict[str, list[Any]]:
    """Two lists that give this matrix."""
    cells, size = matrix.counts.ravel(), len(matrix.labels)
    rows, columns = np.divmod(np.repeat(np.arange(cells.size), cells), size)
    sides = {"actual": rows, "predicted": columns}
    return {side: [matrix.labels[at] for at in places] for side, places in sides.items()}


def label_trial(asked: Score, *also: Slip, **lists: list[Any]) -> Trial:
    """A trial for a function that takes these lists, or else the actual and predicted labels."""
    lists = lists or label_lists(asked.source)
    shown = "\n".join(f"{name} = {labels!r}" for name, labels in lists.items())
    return Trial(tuple(lists.values()), Question(asked, also), shown)


def slips_in(key: str, values: Mapping[str, float]) -> list[Slip]:
    """Mistakes that only one exercise makes possible, in the words of its `slips` table."""
    return [
        Slip(
            name, float(value), say(f"{key}.slips.{name}.title"), say(f"{key}.slips.{name}.advice")
        )
        for name, value in values.items()
    ]
