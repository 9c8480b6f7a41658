"""The exercises of lesson 2: recall and F."""

from ihkam.course.coding import coding, label_trial, slips_in
from ihkam.course.making import number_of_largest, told
from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.views.tables import table
from ihkam.wording import say


def most_missed(key: str) -> Exercise:
    missed = [1 - recall for recall in ten_items().recall().values()]
    return Choice(Script(key), number_of_largest(missed))


def macro_recall(key: str) -> Exercise:
    return told(key, lettered([[3, 1, 1], [0, 1, 0], [0, 2, 2]]).recall("macro"))


def beta(key: str) -> Exercise:
    first, _, last = ten_items().f_score(beta=2).values()
    return Choice(Script(key), 2 if first == last else 1 if first > last else 3)


def macro_f1(key: str) -> Exercise:
    return told(key, lettered([[1, 2, 3], [0, 3, 0], [0, 0, 1]]).f_score("macro"))


def write_f_beta(key: str) -> Exercise:
    trials = []
    for rows in ([[1, 3, 0], [0, 2, 1], [0, 0, 1]], [[4, 1, 3], [0, 2, 0], [1, 0, 1]]):
        f_score = ConfusionMatrix(rows, list("abc")).f_score
        wrong = {"beta-four": f_score("macro", beta=4), "swapped": f_score("macro", beta=0.5)}
        trials.append(label_trial(f_score("macro", beta=2), *slips_in(key, wrong)))
    return coding(key, trials)


def other_way_round(key: str) -> Exercise:
    matrix = lettered([[7, 2, 3], [1, 1, 0], [2, 0, 4]])
    headings = [say(f"{key}.predicted", label=label) for label in matrix.labels]
    printed = {
        say(f"{key}.actual", label=label): dict(zip(headings, row, strict=True))
        for label, row in zip(matrix.labels, matrix.counts.tolist(), strict=True)
    }
    return told(key, matrix.precision("macro"), given=table(printed))


def equal_sizes(key: str) -> Exercise:
    return Challenge(
        Script(key),
        start=[[4, 1], [1, 4]],
        example=[[5, 0], [4, 1]],
        sizes_differ=lambda m: len(set(m.class_counts.actual)) == 1,
        still_equal=lambda m: m.precision("macro").exact != m.precision("micro").exact,
    )


def what_stays(key: str) -> Exercise:
    return Choice(Script(key), right=2)


EXERCISES = (
    most_missed,
    macro_recall,
    beta,
    macro_f1,
    write_f_beta,
    other_way_round,
    equal_sizes,
    what_stays,
)
