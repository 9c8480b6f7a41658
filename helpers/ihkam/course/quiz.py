"""The entry and exit quiz: one question for each of five false beliefs."""

from functools import cache
from typing import TYPE_CHECKING

from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Script
from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.recipe import AVERAGES
from ihkam.views.numbers import decimal
from ihkam.wording import language

if TYPE_CHECKING:
    from ihkam.widgets.rounds import EntryRound, ExitRound


def between(key: str) -> Choice:
    return Choice(Script(key, **_precisions(ten_items())), right=3)


def same_number(key: str) -> Choice:
    return Choice(Script(key), right=2)


def imbalance(key: str) -> Choice:
    always_the_commonest = lettered([[96, 0, 0], [2, 0, 0], [2, 0, 0]])
    return Choice(Script(key, **_precisions(always_the_commonest)), right=1)


def equal_sizes(key: str) -> Choice:
    rows = [[5, 0], [4, 1]]
    return Choice(Script(key, rows=str(rows), **_precisions(lettered(rows))), right=2)


def higher(key: str) -> Choice:
    rows = [[6, 0, 0], [1, 2, 0], [1, 0, 0]]
    facts: dict[str, object] = {"rows": str(rows)}
    for name, matrix in (("first", ten_items()), ("second", lettered(rows))):
        facts[name] = _precisions(matrix)["weighted"]
        facts[f"{name}_errors"] = matrix.class_counts.false_positives.sum()
    return Choice(Script(key, **facts), right=3)


EXERCISES = (between, same_number, imbalance, equal_sizes, higher)


def questions() -> list[Choice]:
    return _questions(language())


@cache
def _questions(language: str) -> list[Choice]:
    return [build(f"quiz.{build.__name__}") for build in EXERCISES]


def entry_round() -> "EntryRound":
    """The quiz before the lessons. It saves the answers, and says nothing about them."""
    from ihkam.widgets.rounds import EntryRound

    return EntryRound(questions())


def exit_round() -> "ExitRound":
    """The quiz after the lessons. Handing it in shows both rounds side by side."""
    from ihkam.widgets.rounds import ExitRound

    return ExitRound(questions())


def _precisions(matrix: ConfusionMatrix) -> dict[str, str]:
    return {average: decimal(matrix.precision(average), places=2) for average in AVERAGES}
