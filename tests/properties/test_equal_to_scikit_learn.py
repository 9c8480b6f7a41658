"""Every metric, average and option gives scikit-learn's value, as a float and as a fraction."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import precision_recall_fscore_support

from ihkam import ConfusionMatrix, Multilabel

METRICS = ("precision", "recall", "f_score")
POLICIES = pytest.mark.parametrize("policy", [0, 1, math.nan])
BETAS = st.sampled_from([0, 0.5, 1, 2, math.inf]) | st.floats(0.001, 1_000)
WEIGHTS = st.sampled_from([0, 1, 3]) | st.floats(0.001, 1_000)
CLASSES = range(4)
CHOICES = st.none() | st.lists(st.sampled_from(CLASSES), min_size=1, unique=True)


@st.composite
def items(draw, values, *width):
    size = draw(st.integers(1, 12))
    column = arrays(int, (size, *width), elements=values, fill=st.nothing())
    weights = st.lists(WEIGHTS, min_size=size, max_size=size).filter(any)
    return draw(column), draw(column), draw(st.none() | weights)


def assert_equal(scored, data, average, **options):
    actual, predicted, weights = data
    *expected, _ = precision_recall_fscore_support(
        actual, predicted, average=average, sample_weight=weights, **options
    )
    for metric, theirs in zip(METRICS, expected, strict=True):
        ours = scored.score(metric, average, **options)
        scores = [ours] if average else list(ours.values())
        exact = [math.nan if score.exact is None else float(score.exact) for score in scores]
        assert scores == pytest.approx(np.ravel(theirs).tolist(), abs=1e-9, nan_ok=True)
        assert exact == pytest.approx(scores, abs=1e-12, nan_ok=True)


@POLICIES
@given(items(st.sampled_from(CLASSES)), CHOICES, BETAS)
@settings(max_examples=30)
def test_one_label_for_each_item(policy, data, chosen, beta):
    actual, predicted, weights = data
    matrix = ConfusionMatrix.from_labels(actual, predicted, chosen and CLASSES, weights)
    for average in (None, *matrix.averages):
        assert_equal(matrix, data, average, labels=chosen, beta=beta, zero_division=policy)


@POLICIES
@given(items(st.integers(0, 1), len(CLASSES)), CHOICES, BETAS, st.booleans())
@settings(max_examples=25)
def test_several_labels_for_each_item(policy, data, chosen, beta, as_sets):
    *tables, weights = data
    if as_sets:
        tables = [[set(np.flatnonzero(row)) for row in table] for table in tables]
    scored = Multilabel(*tables, CLASSES, weights)
    options = {"labels": chosen, "beta": beta, "zero_division": policy}
    for average in (None, "macro", "weighted", "micro"):
        assert_equal(scored, data, average, **options)
    # When only items of weight 0 have a score, scikit-learn averages them; we leave them out.
    assume(not (math.isnan(policy) and 0 in (weights or ())))
    assert_equal(scored, data, "samples", **options)


def test_items_with_hundreds_of_labels():
    actual, predicted = np.random.default_rng(0).integers(2, size=(2, 50, 300))
    assert_equal(Multilabel(actual, predicted), (actual, predicted, None), "samples", beta=1)
