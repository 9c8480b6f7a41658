"""What must not change a score, and the identities that the lessons claim. All are exact."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ihkam import ConfusionMatrix, Multilabel

LETTERS = st.sampled_from("abcd")
KINDS = pytest.mark.parametrize(
    ("build", "label"),
    [(ConfusionMatrix.from_labels, LETTERS), (Multilabel, st.frozensets(LETTERS))],
    ids=["one label", "label sets"],
)
MATRICES = (
    st.integers(2, 5)
    .flatmap(lambda size: arrays(int, (size, size), elements=st.integers(0, 9)))
    .filter(np.any)
    .map(ConfusionMatrix)
)
FEW = settings(max_examples=12)


def pairs(label):
    return st.lists(st.tuples(label, label), min_size=1, max_size=10)


def scored(build, items, **options):
    return build(*zip(*items, strict=True), **options)


def scores(counted):
    return [
        counted.score(metric, average, zero_division=policy).exact
        for metric in ("precision", "recall", "f_score")
        for average in counted.averages
        for policy in (0, math.nan)
    ]


@KINDS
@given(data=st.data())
@FEW
def test_the_order_of_items_does_not_matter(build, label, data):
    items = data.draw(pairs(label))
    assert scores(scored(build, data.draw(st.permutations(items)))) == scores(scored(build, items))


@KINDS
@given(data=st.data(), names=st.permutations(range(4)))
@FEW
def test_the_names_of_classes_do_not_matter(build, label, data, names):
    def renamed(value):
        return names["abcd".index(value)] if isinstance(value, str) else set(map(renamed, value))

    items = data.draw(pairs(label))
    others = [tuple(map(renamed, item)) for item in items]
    assert scores(scored(build, others)) == scores(scored(build, items))


@KINDS
@given(data=st.data())
@FEW
def test_a_whole_weight_repeats_an_item(build, label, data):
    items = data.draw(pairs(label))
    weights = data.draw(arrays(int, len(items), elements=st.integers(0, 3)).filter(np.any))
    repeated = [item for item, weight in zip(items, weights, strict=True) for _ in range(weight)]
    weighted = scored(build, items, labels="abcd", sample_weight=weights)
    assert scores(weighted) == scores(scored(build, repeated, labels="abcd"))


@KINDS
@given(data=st.data(), weight=st.sampled_from([None, 2]))
@FEW
def test_adding_pools_the_items(build, label, data, weight):
    first, second = data.draw(pairs(label)), data.draw(pairs(label))
    weights = weight and [weight] * len(second)
    pooled = sum([scored(build, first), scored(build, second, sample_weight=weights)])
    assert scores(pooled) == scores(scored(build, first + second * (weight or 1)))


@given(pairs(LETTERS))
@FEW
def test_sets_of_one_label_score_like_the_matrix(items):
    matrix = scored(ConfusionMatrix.from_labels, items)
    sets = scored(Multilabel, [({actual}, {predicted}) for actual, predicted in items])
    assert [x.tolist() for x in sets.class_counts] == [x.tolist() for x in matrix.class_counts]
    assert sets.f_score("samples").exact == matrix.f_score("micro").exact


@given(MATRICES)
def test_micro_and_weighted_recall_are_accuracy(matrix):
    micro = [matrix.precision("micro"), matrix.recall("micro"), matrix.f_score("micro", beta=2)]
    accuracy = Fraction(int(matrix.counts.trace()), int(matrix.counts.sum()))
    assert {score.exact for score in [*micro, matrix.recall("weighted")]} == {accuracy}


@given(MATRICES)
def test_precision_weighted_by_columns_is_micro(matrix):
    sums = matrix.counts.sum(axis=0).tolist()
    total = sum(sums[label] * score.exact for label, score in matrix.precision().items())
    assert total / sum(sums) == matrix.precision("micro").exact


@given(MATRICES, st.integers(2, 50))
def test_growing_a_class_leaves_macro_recall_alone(matrix, times):
    grown = matrix.counts.copy()
    grown[0] *= times
    assert ConfusionMatrix(grown).recall("macro").exact == matrix.recall("macro").exact


@given(MATRICES)
def test_transposing_swaps_macro_precision_and_recall(matrix):
    transposed = ConfusionMatrix(matrix.counts.T)
    assert transposed.precision("macro").exact == matrix.recall("macro").exact
    assert transposed.recall("macro").exact == matrix.precision("macro").exact


@given(MATRICES)
def test_macro_f1_never_exceeds_the_f1_of_the_averages(matrix):
    precision, recall = matrix.precision("macro").exact, matrix.recall("macro").exact
    of_averages = 2 * precision * recall / (precision + recall or 1)
    assert matrix.f_score("macro").exact <= of_averages
