"""The exercises of lesson 2: recall and F."""

from ihkam.course.making import number_of_largest, told
from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.matrix import lettered, ten_items
from ihkam.views.tables import table
from ihkam.wording import say


def most_missed(key: str) -> Exercise:
    return Choice(
        Script(key), number_of_largest([-score for score in ten_items().recall().values()])
    )


def macro_recall(key: str) -> Exercise:
    return told(key, lettered([[3, 1, 1], [0, 1, 0], [0, 2, 2]]).recall("macro"))


def beta(key: str) -> Exercise:
    first, _, last = ten_items().f_score(beta=2).values()
    return Choice(Script(key), 2 if first == last else 1 if first > last else 3)


def macro_f1(key: str) -> Exercise:
    return told(key, lettered([[1, 2, 3], [0, 3, 0], [0, 0, 1]]).f_score("macro"))


def what_stays(key: str) -> Exercise:
    return Choice(Script(key), right=2)


def equal_sizes(key: str) -> Exercise:
    return Challenge(
        Script(key),
        start=[[4, 1], [1, 4]],
        example=[[5, 0], [4, 1]],
        sizes_differ=lambda m: len(set(m.class_counts.actual)) == 1,
        still_equal=lambda m: m.precision("macro").exact != m.precision("micro").exact,
    )


def other_way_round(key: str) -> Exercise:
    matrix = lettered([[7, 2, 3], [1, 1, 0], [2, 0, 4]])
    printed = {
        say(f"{key}.actual", label=label): {
            say(f"{key}.predicted", label=other): count
            for other, count in zip(matrix.labels, row, strict=True)
        }
        for label, row in zip(matrix.labels, matrix.counts.tolist(), strict=True)
    }
    return told(key, matrix.precision("macro"), given=table(printed))


EXERCISES = (most_missed, macro_recall, beta, macro_f1, what_stays, equal_sizes, other_way_round)
