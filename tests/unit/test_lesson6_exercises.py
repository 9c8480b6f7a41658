"""Lesson 6's answers, worked out here by hand."""

from fractions import Fraction

import pytest
from sklearn.metrics import precision_score

import ihkam
from ihkam.wording import say

pytestmark = pytest.mark.usefixtures("language")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("6-who-pulls", 1),
        ("6-one-pull", (15 / 20 - 1 / 4) * (1 - 5 / 8)),
        ("6-one-pull", "+٠٫١٩"),
        ("6-spellings", 3),
        ("6-grouped", (Fraction(600, 750) + Fraction(200, 400) + Fraction(60, 100)) / 3),
    ],
)
def test_the_solution_passes(name, answer):
    exercise = ihkam.exercise(name)
    assert exercise.check(answer).correct
    assert exercise.check(None).status == "unattempted"
    assert exercise.check("what?").status == "unreadable"
    assert exercise.solution().text


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("6-one-pull", "-0.19", "wrong-sign"),
        ("6-one-pull", "0.5", "whole-score"),
        ("6-one-pull", "0.28", "whole-weight"),
        ("6-one-pull", "0.075", "column-weights"),
        ("6-one-pull", "0.3", "whole-gap"),
        ("6-one-pull", "0.9", None),
        ("6-grouped", 0.5, "rows-once"),
        ("6-grouped", (600 / 800 + 200 / 240 + 60 / 210) / 3, "other-metric"),
    ],
)
def test_a_typical_mistake_is_named(name, answer, mistake):
    verdict = ihkam.exercise(name).check(answer)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)


def test_a_wrong_pull_gets_its_own_advice():
    verdict = ihkam.exercise("6-one-pull").check(0.5)
    assert verdict.remarks == (say("lesson6.one_pull.slips.whole-score.advice"),)


def tidy(label):
    return label.strip().lower()


@pytest.mark.parametrize(
    ("for_actual", "for_predicted", "average", "mistake"),
    [
        (tidy, tidy, "macro", None),
        (tidy, tidy, "weighted", "other-average"),
        (str, str, "macro", "untidied"),
        (str.lower, str.lower, "macro", "spaces-left"),
        (str.strip, str.strip, "macro", "capitals-left"),
        (tidy, str, "macro", "actual-only"),
        (str, tidy, "macro", "predicted-only"),
    ],
)
def test_tidying_is_judged_as_scikit_learn_scores_it(for_actual, for_predicted, average, mistake):
    def mine(actual, predicted):
        y_true, y_pred = list(map(for_actual, actual)), list(map(for_predicted, predicted))
        return precision_score(y_true, y_pred, average=average, zero_division=0)

    verdict = ihkam.exercise("6-write-tidy").check(mine)
    assert (verdict.correct, verdict.mistake) == (mistake is None, mistake)
    assert ("actual = [" in verdict.as_html()) == (mistake is not None)
