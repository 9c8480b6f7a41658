import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ihkam import ConfusionMatrix
from ihkam.intervals import Kinds, condensed, tallies
from ihkam.working import AVERAGES, METRICS

tables = arrays(int, (3, 3), elements=st.sampled_from([0, 0, 1, 3, 10**9])).filter(np.any)


@settings(max_examples=40)
@given(
    tables,
    st.sampled_from(METRICS),
    st.sampled_from(AVERAGES),
    st.sampled_from([0, 0.5, 1, math.inf]),
    st.sampled_from([None, [0], [2, 1]]),
    st.sampled_from([0, 1, math.nan]),
)
def test_an_interval_has_width_and_holds_its_score(cells, metric, average, beta, labels, zero):
    matrix = ConfusionMatrix(cells)
    score = matrix.score(metric, average, beta=beta, labels=labels, zero_division=zero)
    low, high = score.interval()
    assert 0 <= low < high <= 1
    assert math.isnan(score) or low <= score <= high


@settings(max_examples=6)
@given(st.permutations(range(3)))
def test_the_order_of_classes_does_not_matter(order):
    cells = np.array([[3, 3, 0], [0, 2, 1], [0, 0, 1]])
    first, second = (ConfusionMatrix(one) for one in (cells, cells[np.ix_(order, order)]))
    assert first.f_score("macro").interval() == pytest.approx(second.f_score("macro").interval())


@settings(max_examples=10)
@given(st.integers(0, 1000), st.sampled_from([1, 2]), st.sampled_from([25, 30]))
def test_thinning_keeps_every_count_and_the_agreement_on_hits(seed, models, size):
    random = np.random.default_rng(seed)
    kinds = Kinds.of(random.integers(30, size=(1 + models, 5000)), random.integers(1, 9, 5000))
    places = np.minimum(np.arange(30), size)
    whole, thin = kinds._replace(classes=places[kinds.classes]), condensed(kinds, places, size)
    assert len(thin.sizes) <= (3, 11)[models - 1] * (size + 1)
    for one, other in zip(
        *(tallies(k, k.sizes[:, None], size) for k in (whole, thin)), strict=True
    ):
        assert np.array_equal(one, other)
    both = [k.sizes[~k.wrong.any(axis=0) & (k.classes[0] < size)].sum() for k in (whole, thin)]
    assert both[0] == both[1]
