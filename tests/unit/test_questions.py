from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import ihkam

KINDS = list(product(("precision", "recall", "f_score"), ("macro", "weighted", "micro")))


def ask(metric, average, **options):
    return ihkam.question(ihkam.ten_items(), metric, average, **options)


@pytest.mark.parametrize(
    "answer",
    [
        *("0.77", ".77", "0,77", "٠٫٧٧", "۰٫۷۷", "٠،٧٧", "77%", "٧٧٪", "٪٧٧", "77 %", "77/100"),
        *(" 0.7700000000000 ", "\u200f0.77\u200e", "= 0.77", "7.7 / 10", "٧٧÷١٠٠"),
        *(0.77, 0.77 + 9e-10, np.float32(0.77), np.float64(0.77), Fraction(77, 100)),
    ],
)
def test_answers_are_read_as_people_type_them(answer):
    assert ask("precision", "weighted").check(answer).correct


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        *product(
            ("0.63", "0.633", "0.63333", "63%", "63.3%", "19/30", "38/60", 0.63, 19 / 30), [True]
        ),
        *product(
            ("0.6", "0.60", 0.6, "60%", "0.64", "0.630", "0.6334", "63/100", "-0.63", 1), [False]
        ),
    ],
)
def test_a_rounding_needs_two_places_and_must_be_correct(answer, right):
    assert ask("precision", "macro").check(answer).status == ("right" if right else "wrong")


def test_an_exact_value_is_right_at_any_length_and_a_tie_goes_either_way():
    assert ask("precision", "micro").check("0.6").correct
    assert ask("precision", "micro").check(ihkam.ten_items().recall("weighted")).correct
    five_eighths = ask("precision", "micro", labels=["A", "B"])
    assert [five_eighths.check(text).correct for text in ("0.62", "0.63", "0.61")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("answer", [None, ..., "", "  "])
def test_no_answer_is_not_a_wrong_answer(answer, language):
    verdict = ask("precision", "macro").check(answer)
    assert (verdict.status, verdict.correct, verdict.mistake) == ("unattempted", False, None)


@pytest.mark.parametrize(
    "answer",
    [
        "abc",
        "1/0",
        "0.7.7",
        "6/(6+4)",
        "0.3*2",
        "print(1)",
        "9" * 9999,
        "²",
        True,
        [0.6],
        float("nan"),
    ],
)
def test_unreadable_answers_get_a_message(answer, language, capsys):
    verdict = ask("precision", "micro").check(answer)
    assert (verdict.status, verdict.mistake, capsys.readouterr().out) == ("unreadable", None, "")


@pytest.mark.parametrize(
    ("metric", "average", "answer", "mistake"),
    [
        ("precision", "weighted", "0.6", "column-weights"),
        ("precision", "macro", "0.77", "other-average"),
        ("precision", "macro", "0.72222", "other-metric"),
        ("precision", "weighted", "0.68333", "other-metric"),
        ("precision", "macro", "1.9", "not-divided"),
        ("precision", "weighted", "7.7", "not-divided"),
        ("precision", "micro", "6", "not-divided"),
        ("precision", "weighted", "2.56667", "divided-by-classes"),
        ("precision", "micro", "6/14", "errors-twice"),
        ("f_score", "micro", "0.43", "errors-twice"),
        ("f_score", "macro", "0.67486", "f-of-averages"),
        ("precision", "weighted", "0.72222", "other-metric"),
        ("precision", "macro", "0.12", None),
    ],
)
def test_each_mistake_is_named_without_giving_the_answer(
    metric, average, answer, mistake, language
):
    verdict = ask(metric, average).check(answer)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)
    assert bool(verdict.marked) == bool(mistake)
    right = ihkam.ten_items().score(metric, average)
    assert f"{right:.5f}"[:4].rstrip("0") not in verdict.message


def test_mistakes_are_recomputed_on_any_matrix():
    question = ihkam.question([[8, 5, 3], [10, 60, 30], [1, 50, 200]], "precision", "weighted")
    weighted_sum = 16 * 8 / 19 + 100 * 60 / 115 + 251 * 200 / 233
    answers = [268 / 367, weighted_sum, weighted_sum / 3, 0.77]
    mistakes = [question.check(answer).mistake for answer in answers]
    assert mistakes == ["column-weights", "not-divided", "divided-by-classes", None]
    assert question.check(weighted_sum / 367).correct


def test_mistakes_with_the_same_number_are_all_mentioned():
    assert "always the same number" in ask("precision", "weighted").check("0.6").message
    assert "same number" not in ask("precision", "macro").check("0.77").message
    verdict = ihkam.question([[5, 0], [4, 1]], "recall", "micro").check(7 / 9)
    assert verdict.mistakes == ("other-metric",)
    assert "same number also comes from: weighted precision" in verdict.message


def test_options_have_mistakes_of_their_own():
    without_a = ask("precision", "micro", labels=["B", "C"])
    assert [without_a.check(answer).mistake for answer in ("3/4", "0.6")] == [
        "cropped",
        "all-classes",
    ]
    assert (
        ihkam.question([[3, 0], [1, 0]], "precision", "macro").check(0.875).mistake
        == "zero-division"
    )


def test_unrecognised_answers_get_an_honest_next_step():
    question = ask("precision", "macro")
    assert "matches none of the mistakes" in question.check("0.12").message
    assert "% sign" in question.check("63").message
    assert "close" in question.check("0.64").message


def test_hints_are_graded_and_only_the_solution_has_the_answer(language):
    question = ask("precision", "weighted")
    hints = [repr(question.hint()) for _ in range(4)]
    assert len(set(hints)) == 3
    assert "0.77" not in repr(question) + "".join(hints)
    assert "(6×1 + 3×0.4 + 1×0.5) ÷ 10 = 0.77" in repr(question.solution())


@pytest.mark.parametrize(
    "arguments", [("accuracy", "macro"), ("precision", "mean"), ("precision", None)]
)
def test_an_unknown_metric_or_average_is_refused(arguments):
    with pytest.raises(ihkam.InputError, match="Choose one of"):
        ask(*arguments)


def test_a_seed_gives_the_same_problem_in_both_languages_and_every_release(language):
    problem = ihkam.practice(7)
    assert (problem.metric, problem.average, problem.matrix.counts.tolist()) == (
        "precision",
        "macro",
        [[6, 3, 5], [0, 1, 1], [1, 0, 3]],
    )


@pytest.mark.parametrize(("metric", "average"), KINDS)
def test_practice_mistakes_differ_at_two_places(metric, average):
    for seed in range(5):
        problem = ihkam.practice(seed, metric=metric, average=average)
        assert problem.matrix.counts.sum() <= 20
        values = {
            round(value, 9) for value in (problem.asked, *(slip.value for slip in problem.slips))
        }
        assert len({round(value, 2) for value in values}) == len(values) >= 3
        for slip in problem.slips:
            if round(slip.value - problem.asked, 9):
                assert slip.name in problem.check(f"{slip.value:.2f}").mistakes


def test_practice_varies():
    problems = [ihkam.practice(seed) for seed in range(30)]
    assert len({problem.key for problem in problems}) == 30
    assert len({(problem.metric, problem.average) for problem in problems}) == 9
    with pytest.raises(ihkam.InputError, match="metric="):
        ihkam.practice("recall")
