"""The values that the course states, typed here from hand calculation."""

import copy
import json
import math
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import ihkam
from ihkam import ConfusionMatrix, InputError
from ihkam.views.working import steps

KNOWN = {
    "precision": ("1 2/5 1/2", "19/30 77/100 3/5"),
    "recall": ("1/2 2/3 1", "13/18 3/5 3/5"),
    "f_score": ("2/3 1/2 2/3", "11/18 37/60 3/5"),
}


@pytest.mark.parametrize("metric", KNOWN)
def test_known_values(metric):
    score = getattr(ihkam.ten_items(), metric)
    scores = [*score().values(), *map(score, ("macro", "weighted", "micro"))]
    expected = [Fraction(text) for text in " ".join(KNOWN[metric]).split()]
    assert [one.exact for one in scores] == expected
    assert scores == pytest.approx(expected)


def test_the_headline_values_compare_equal_as_floats():
    m = ihkam.ten_items()
    assert (m.precision("weighted"), m.precision("micro")) == (0.77, 0.6)


def test_classes_are_named_in_the_current_language(language):
    assert ihkam.ten_items().labels == {"en": ("A", "B", "C"), "ar": ("أ", "ب", "ج")}[language]


@pytest.mark.parametrize(
    ("average", "working"),
    [
        ("macro", "(1 + 0.4 + 0.5) ÷ 3 = 19/30 ≈ 0.63333"),
        ("weighted", "(6×1 + 3×0.4 + 1×0.5) ÷ 10 = 0.77"),
        ("micro", "6 ÷ (6 + 4) = 0.6"),
    ],
)
def test_a_score_shows_its_working(average, working, language):
    assert working in ihkam.ten_items().precision(average)._repr_html_()


def test_a_score_names_its_metric_average_and_classes():
    score = ihkam.ten_items().precision("micro", labels=["B", "C"])
    assert repr(score) == "micro precision over B, C ≈ 0.42857"
    assert (score.metric, score.average, score.classes) == ("precision", "micro", ("B", "C"))


def test_a_score_works_wherever_a_float_does():
    score = ihkam.ten_items().precision("micro")
    assert (f"{score:.2f}", json.dumps(score), score + 1, {0.6: "x"}[score]) == (
        "0.60",
        "0.6",
        1.6,
        "x",
    )
    assert np.array([score]).dtype == pd.Series([score]).dtype == float
    for twin in (pickle.loads(pickle.dumps(score)), copy.deepcopy(score)):
        assert (twin, twin.exact) == (0.6, Fraction(3, 5))


def test_zero_over_zero_is_said_aloud():
    m = ConfusionMatrix([[3, 0], [1, 0]], ["a", "b"])
    assert "b: undefined, counted as 0" in repr(m.precision("macro"))
    assert "undefined, counted as 0" in repr(m.report())
    assert steps(m.precision("macro", zero_division=math.nan).working) == "(0.75) ÷ 1 = 0.75"
    assert m.precision(zero_division=math.nan)["b"].exact is None


def test_counts_are_a_read_only_copy():
    mine = np.array([[1, 2], [3, 4]])
    m = ConfusionMatrix(mine)
    mine[0, 0] = 9
    assert m.counts[0, 0] == 1
    with pytest.raises(ValueError, match="read-only"):
        m.counts[0, 0] = 5


def test_a_crosstab_is_matched_by_name():
    frame = pd.crosstab(pd.Series(list("aabc")), pd.Series(list("abbb")))[["b", "a"]]
    assert ConfusionMatrix(frame) == ConfusionMatrix.from_labels("aabc", "abbb")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [3]],), "matrix.ragged"),
        (([[1, 2, 3], [4, 5, 6]],), "matrix.not_square"),
        ((np.ones((2, 3)),), "matrix.not_square"),
        (([[1, -2], [3, 4]],), "matrix.negative"),
        (([[0, 0], [0, 0]],), "matrix.all_zero"),
        (([[1, "2"], [3, 4]],), "matrix.not_a_number"),
        (([[1, None], [3, 4]],), "matrix.not_a_number"),
        (([[1, math.nan], [3, 4]],), "matrix.not_a_number"),
        (([[1, 10**400], [3, 4]],), "matrix.too_large"),
        (([1, 2],), "matrix.not_a_table"),
        (([],), "matrix.not_a_table"),
        (("12",), "matrix.not_a_table"),
        (([[1, 2], [3, 4]], ["a"]), "matrix.label_count"),
        (([[1, 2], [3, 4]], ["a", "a"]), "labels.classes.repeated"),
    ],
)
def test_a_bad_matrix_names_its_cause(arguments, cause, language):
    with pytest.raises(InputError) as caught:
        ConfusionMatrix(*arguments)
    assert caught.value.cause.key.removesuffix(".cause") == cause
    assert any("ء" <= letter <= "ي" for letter in str(caught.value)) == (language == "ar")


def test_a_bad_cell_is_located():
    with pytest.raises(InputError, match="Row 2, column 1 holds -3"):
        ConfusionMatrix([[1, 2], [-3, 4]])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"average": "mean"}, "unknown_average"),
        ({"average": "samples"}, "samples_needs_multilabel"),
        ({"labels": ["Z"]}, "unknown_class"),
        ({"labels": []}, "no_classes"),
        ({"beta": -1}, "bad_beta"),
        ({"beta": math.nan}, "bad_beta"),
        ({"zero_division": 2}, "bad_zero_division"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause, language):
    with pytest.raises(InputError) as caught:
        ihkam.ten_items().f_score(**options)
    assert caught.value.cause.key.removesuffix(".cause") == f"scores.{cause}"


def test_a_class_named_like_an_average_keeps_its_own_row():
    frame = ConfusionMatrix([[3, 1], [0, 2]], ["macro", "accuracy"]).report().to_frame()
    assert frame.loc[("class", "macro"), "precision"] == 1
    assert frame.loc[("average", "macro"), "precision"] == pytest.approx(5 / 6)


def test_the_sentence_leaves_nothing_out():
    assert repr(ihkam.ten_items().precision("macro").sentence()) == (
        "On 10 items, macro precision over all the classes (A, B, C) is 0.63, "
        "with a 95% confidence interval of 0.32 to 0.88."
    )
    weighted = ConfusionMatrix.from_labels("aab", "aaa", sample_weight=[1, 2, 1])
    assert repr(weighted.precision("macro").sentence()) == (
        "On weighted items with a total weight of 4, macro precision over all the classes (a, b) "
        "is 0.375. Scores of 0/0: b: undefined, counted as 0."
    )
