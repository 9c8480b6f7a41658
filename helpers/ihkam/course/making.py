"""Short ways to make the exercises that several lessons use."""

from collections.abc import Mapping, Sequence

from ihkam.exercises.exercise import Script
from ihkam.exercises.function import Trial
from ihkam.exercises.mistakes import Slip
from ihkam.exercises.question import Question
from ihkam.matrix import lettered
from ihkam.score import Score
from ihkam.views.markup import View

Rows = list[list[int]]
FOUR_CLASSES = [[5, 1, 0, 2], [0, 3, 4, 0], [1, 0, 2, 0], [6, 1, 0, 9]]


def told(key: str, asked: Score, *also: Slip, given: View | None = None) -> Question:
    """A question in the words that the catalogue has under `key`."""
    made, script = Question(asked, also), Script(key)
    script.set_out(made)
    own_advice = script.entry.get("on_mistake", {})
    made.advice = {name: script.fill(text) for name, text in own_advice.items()}
    made.given = given
    return made


def precision_trials(key: str, average: str, tables: Sequence[Rows]) -> list[Trial]:
    """Trials for a function that takes a list of rows: these tables, then a larger one."""
    tables = [*tables, FOUR_CLASSES]
    return [Trial((rows,), told(key, lettered(rows).precision(average))) for rows in tables]


def number_of_largest(values: Sequence[float]) -> int:
    """The option to pick, where the options stand in the order of these values."""
    return 1 + values.index(max(values))


def number_of_nearest(values: Sequence[float], to: float) -> int:
    return number_of_largest([-abs(value - to) for value in values])


def number_of_order(first: float, second: float) -> int:
    """The option to pick among "lower", "the same" and "higher"."""
    return 1 if first < second else 2 if first == second else 3


def leader(scores: Mapping[str, float]) -> str:
    """The name with the highest score. A tie has no leader."""
    highest = max(scores.values())
    (name,) = (name for name, score in scores.items() if score == highest)
    return name
