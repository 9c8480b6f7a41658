"""The exercises of lesson 1: three averages, one table."""

from fractions import Fraction

from ihkam.course.coding import coding
from ihkam.course.making import (
    number_of_largest,
    number_of_nearest,
    number_of_order,
    precision_trials,
    told,
)
from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.matrix import TEN_ITEMS, ConfusionMatrix, lettered, ten_items
from ihkam.recipe import AVERAGES

ANOTHER_DAY = [[9, 3, 2], [1, 2, 1], [0, 0, 2]]


def which_cell(key: str) -> Exercise:
    return Choice(Script(key), right=2)


def cleanest_inbox(key: str) -> Exercise:
    return Choice(Script(key), number_of_largest(list(ten_items().precision().values())))


def one_class(key: str) -> Exercise:
    matrix = lettered(ANOTHER_DAY)
    return told(key, matrix.precision()[matrix.labels[0]])


def rare_vote(key: str) -> Exercise:
    return Choice(
        Script(key), number_of_nearest([1 / 10, 2 / 10, 1 / 3], 1 / len(ten_items().labels))
    )


def macro(key: str) -> Exercise:
    return told(key, lettered(ANOTHER_DAY).precision("macro"))


def up_or_down(key: str) -> Exercise:
    matrix = ten_items()
    return Choice(
        Script(key), number_of_order(matrix.precision("weighted"), matrix.precision("macro"))
    )


def weighted(key: str) -> Exercise:
    return told(key, lettered(ANOTHER_DAY).precision("weighted"))


def pile_size(key: str) -> Exercise:
    hits, false_positives, false_negatives = (int(part.sum()) for part in ten_items().class_counts)
    sizes = {"hits": hits, "items": hits + false_positives}
    sizes["twice"] = sizes["items"] + false_negatives
    return Choice(Script(key, **sizes), right=2)


def micro(key: str) -> Exercise:
    return told(key, lettered([[1, 0, 4], [4, 5, 3], [0, 0, 3]]).precision("micro"))


def macro_on_top(key: str) -> Exercise:
    return Challenge(
        Script(key),
        TEN_ITEMS,
        example=[[6, 0, 0], [2, 1, 0], [2, 0, 1]],
        not_above=lambda m: m.precision("macro").exact > m.precision("weighted").exact,
    )


def purpose(key: str) -> Exercise:
    return Choice(Script(key), right=1)


def write_weighted(key: str) -> Exercise:
    four_classes = [[5, 1, 0, 2], [0, 3, 4, 0], [1, 0, 2, 0], [6, 1, 0, 9]]
    tables = [[[3, 2], [1, 1]], [[1, 4], [2, 6]], ANOTHER_DAY, four_classes]
    return coding(key, precision_trials("weighted", tables))


def all_equal(key: str) -> Exercise:
    def has_an_error(matrix: ConfusionMatrix) -> bool:
        return bool(matrix.class_counts.false_positives.any())

    return Challenge(
        Script(key),
        TEN_ITEMS,
        example=[[4, 1, 0], [0, 4, 1], [1, 0, 4]],
        no_error=has_an_error,
        not_equal=lambda m: len({m.precision(average).exact for average in AVERAGES}) == 1,
    )


def hidden_failure(key: str) -> Exercise:
    high, low = Fraction(9, 10), Fraction(1, 2)
    return Challenge(
        Script(key, high=high, low=low),
        TEN_ITEMS,
        example=[[60, 1, 1], [1, 0, 0], [1, 0, 0]],
        micro_too_low=lambda m: m.precision("micro").exact > high,
        macro_too_high=lambda m: m.precision("macro").exact < low,
    )


EXERCISES = (
    which_cell,
    cleanest_inbox,
    one_class,
    rare_vote,
    macro,
    up_or_down,
    weighted,
    pile_size,
    micro,
    macro_on_top,
    purpose,
    write_weighted,
    all_equal,
    hidden_failure,
)
