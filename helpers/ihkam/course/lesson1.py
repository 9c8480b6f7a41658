"""The exercises of lesson 1: three averages, one table."""

from fractions import Fraction

from ihkam.course.coding import coding
from ihkam.course.making import number_of_largest, number_of_order, precision_trials, told
from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.matrix import TEN_ITEMS, lettered, ten_items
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
    return Choice(Script(key), right=3)


def macro(key: str) -> Exercise:
    return told(key, lettered(ANOTHER_DAY).precision("macro"))


def up_or_down(key: str) -> Exercise:
    precision = ten_items().precision
    return Choice(Script(key), number_of_order(precision("weighted"), precision("macro")))


def weighted(key: str) -> Exercise:
    return told(key, lettered(ANOTHER_DAY).precision("weighted"))


def pile_size(key: str) -> Exercise:
    hits, false_positives, false_negatives = (int(part.sum()) for part in ten_items().class_counts)
    items = hits + false_positives
    return Choice(Script(key, hits=hits, items=items, twice=items + false_negatives), right=2)


def micro(key: str) -> Exercise:
    return told(key, lettered([[1, 0, 4], [4, 5, 3], [0, 0, 3]]).precision("micro"))


def purpose(key: str) -> Exercise:
    return Choice(Script(key), right=1)


def write_weighted(key: str) -> Exercise:
    tables = [[[3, 2], [1, 1]], [[1, 4], [2, 6]], ANOTHER_DAY]
    return coding(key, precision_trials(key, "weighted", tables))


def macro_on_top(key: str) -> Exercise:
    return Challenge(
        Script(key),
        TEN_ITEMS,
        example=[[6, 0, 0], [2, 1, 0], [2, 0, 1]],
        not_above=lambda m: m.precision("macro").exact > m.precision("weighted").exact,
    )


def all_equal(key: str) -> Exercise:
    return Challenge(
        Script(key),
        TEN_ITEMS,
        example=[[4, 1, 0], [0, 4, 1], [1, 0, 4]],
        no_error=lambda m: m.accuracy() < 1,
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
    purpose,
    write_weighted,
    macro_on_top,
    all_equal,
    hidden_failure,
)
