"""The formulas that a learner reads are the ones that give every score."""

import csv
import doctest
import io
import json
import math
import pickle
import statistics
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import ihkam
from ihkam import ConfusionMatrix, InputError, arithmetic

TEN = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]
EXPECTED = {
    "precision": ("19/30", "77/100", "3/5"),
    "recall": ("13/18", "3/5", "3/5"),
    "f_score": ("11/18", "37/60", "3/5"),
}
AVERAGES = (arithmetic.macro, arithmetic.weighted, arithmetic.micro)


def test_the_example_at_the_top_of_the_file_is_true():
    results = doctest.testmod(arithmetic)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("name", EXPECTED)
def test_the_same_lines_serve_floats_fractions_and_stacks_of_tables(name):
    metric, counts = getattr(arithmetic, name), arithmetic.counts_of(TEN)
    exact = arithmetic.counts_of([list(map(Fraction, row)) for row in TEN])
    stacked = arithmetic.Counts(*(np.stack([count, 7 * count]) for count in counts))
    for average, expected in zip(AVERAGES, map(Fraction, EXPECTED[name]), strict=True):
        assert average(metric, exact) == expected
        assert average(metric, counts) == pytest.approx(expected)
        assert average(metric, stacked) == pytest.approx([expected, expected])


def test_a_class_that_is_never_predicted_counts_as_zero_unless_told_otherwise():
    counts = arithmetic.counts_of([[3, 0], [1, 0]])
    assert arithmetic.macro(arithmetic.precision, counts) == 0.375
    assert arithmetic.mean(arithmetic.precision(counts, math.nan), weights=1) == 0.75


def test_a_score_is_its_number_wherever_it_is_written_or_averaged(language):
    matrix = ConfusionMatrix(TEN)
    score = matrix.precision("weighted")
    gap = ihkam.compare("aabb", {"first": "aabb", "second": "abbb"}).difference("micro")
    text = io.StringIO()
    csv.writer(text).writerow([score, gap])
    assert text.getvalue().strip() == f"{score},{gap!s}" == "0.77,0.25"
    assert json.dumps(score) == "0.77"
    assert statistics.mean(matrix.precision().values()) == pytest.approx(19 / 30)
    assert statistics.variance([gap, gap]) == 0
    assert pickle.loads(pickle.dumps(score)).exact == Fraction(77, 100)
    assert score.name in repr(score)


def test_class_scores_and_pulls_are_dicts():
    matrix = ConfusionMatrix(TEN)
    assert pd.DataFrame({"p": matrix.precision()})["p"].tolist() == [1, 0.4, 0.5]
    assert json.loads(json.dumps(matrix.precision())) == {"0": 1, "1": 0.4, "2": 0.5}
    for values in (matrix.precision(), matrix.report().gap()):
        assert pickle.loads(pickle.dumps(values)) == dict(values)
        with pytest.raises(TypeError):
            np.mean(values)


def test_accuracy_is_a_score_with_a_name_of_its_own():
    accuracy = ihkam.ten_items().accuracy()
    assert (accuracy.exact, repr(accuracy)) == (Fraction(3, 5), "accuracy = 0.6")
    assert accuracy.interval() == ihkam.ten_items().precision("micro").interval()
    assert "accuracy" in repr(accuracy.sentence())
    assert ConfusionMatrix.from_labels("ab", "aa", sample_weight=[3, 1]).accuracy() == 0.75


def test_f1_names_the_f_score_wherever_a_metric_is_named():
    matrix = ihkam.ten_items()
    assert matrix.score("f1", "macro").exact == Fraction(11, 18)
    assert repr(matrix.report("f1")) == repr(matrix.report("f_score"))
    assert matrix.plot_weights("f1").alt == matrix.plot_weights("f_score").alt
    assert ihkam.question(matrix, "f1", "macro").check("11/18").correct
    with pytest.raises(InputError, match="f_score"):
        matrix.score("f1", "macro", beta=2)


def test_an_error_holds_its_cause_and_remedy_apart(language):
    with pytest.raises(InputError) as caught:
        ConfusionMatrix([[1, 2], [3]])
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.cause and error.remedy and error.argument is None
    assert str(error) == f"{error.cause} {error.remedy}"


@pytest.mark.parametrize(
    "name",
    [
        lambda n: f"Products / Electronics / Phones / model {n} / Accessories / Other things",
        lambda n: f"{'x' * 30}{n // 7}{'y' * 60}{n % 7}{'z' * 30}",
    ],
)
def test_long_names_that_differ_in_the_middle_stay_distinct(name):
    matrix = ConfusionMatrix(np.eye(50), [name(n) for n in range(50)])
    shown = [line.split("  ")[0] for line in repr(matrix.report("precision")).splitlines()[1:51]]
    assert len(set(shown)) == 50
    texts = {text.get_text() for text in matrix.plot().figure.axes[0].texts}
    assert len(texts) == 50
