"""Labels in every usual container give the same matrix, and the known awkward values."""

import enum
import math
import subprocess
import sys
from collections import Counter, deque
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ihkam import ConfusionMatrix

count = ConfusionMatrix.from_labels
ACTUAL, PREDICTED = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2], [0, 0, 0, 1, 1, 1, 1, 1, 2, 2]
CELLS = np.array([[3, 3, 0], [0, 2, 1], [0, 0, 1]])
TEXT, WHOLE, FLOATS = ("أ", "بحر", "جبل عال"), (-1, 0, 7), (0.0, 1.0, 2.0)


def array(dtype):
    return lambda values: np.array(values, dtype=dtype)


def series(library, dtype):
    return lambda values: library.Series(values, dtype=dtype)


CONTAINERS = [
    *((TEXT, dress) for dress in (list, tuple, iter, deque, pd.Index, pd.Categorical)),
    (tuple("abc"), "".join),
    (TEXT, lambda values: [np.str_(value) for value in values]),
    (WHOLE, lambda values: [[value] for value in values]),
    *((TEXT, array(dtype)) for dtype in ("U", "T", object)),
    *((WHOLE, array(dtype)) for dtype in ("i1", "i8", object)),
    *((FLOATS, array(dtype)) for dtype in ("f4", "f8")),
    ((-128, 0, 127), array("i1")),
    ((-(2**63), 0, 2**63 - 1), array("i8")),
    ((0, 1, 2), array("u8")),
    (TEXT, lambda values: np.repeat(values, 2)[::2]),
    (TEXT, lambda values: np.array(values).reshape(-1, 1)),
    *((TEXT, series(pd, dtype)) for dtype in (None, object, "string", "category")),
    *((WHOLE, series(pd, dtype)) for dtype in (None, "Int8", "category")),
    (FLOATS, series(pd, "Float64")),
    *((TEXT, series(pl, dtype)) for dtype in (None, pl.Categorical, pl.Enum(TEXT))),
    *((values, pl.Series) for values in (WHOLE, FLOATS)),
    (TEXT, lambda values: pd.DataFrame({"y": values})),
    (TEXT, lambda values: pl.DataFrame({"y": values})),
]


@pytest.mark.parametrize("copies", [1, 30])
@pytest.mark.parametrize(("names", "dress"), CONTAINERS)
def test_every_container_gives_the_same_matrix_with_plain_labels(names, dress, copies):
    actual, predicted = ([names[at] for at in column] * copies for column in (ACTUAL, PREDICTED))
    for matrix in (count(dress(actual), dress(predicted)), count(dress(actual), predicted)):
        assert matrix.labels == names
        assert list(map(type, matrix.labels)) == list(map(type, names))
        assert (matrix.counts == CELLS * copies).all()


@pytest.mark.parametrize("copies", [1, 100])
@pytest.mark.parametrize("dress", [list, np.array, pl.Series, series(pd, "boolean")])
def test_booleans_stay_booleans_and_match_zeros_and_ones(dress, copies):
    matrix = count(dress([True, True, False] * copies), [1, 0.0, 0] * copies)
    assert repr(matrix.labels) == "(False, True)"
    assert matrix.counts.tolist() == [[copies, 0], [copies, copies]]


@pytest.mark.parametrize("dress", [list, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize("name", [int, "فئة {}".format, lambda number: number**5])
def test_many_classes_are_kept_apart_even_when_they_come_late(name, dress):
    numbers = [0] * 12_000 + np.random.default_rng(0).permutation(2_000).tolist()
    actual = list(map(name, numbers))
    matrix, sizes = count(dress(actual), actual), Counter(actual)
    assert matrix.labels == tuple(sorted(sizes))
    assert matrix.counts.diagonal().tolist() == [sizes[label] for label in matrix.labels]


def test_a_declared_class_that_never_appears_is_undefined():
    declared = count("xxz", "xxz", labels="xyz")
    assert declared.f_score("macro").exact == Fraction(2, 3)
    assert "y: undefined" in repr(declared.f_score("macro"))
    assert declared.f_score("macro", zero_division=math.nan) == 1
    assert count("xxz", "xxz").f_score("macro") == 1


@pytest.mark.parametrize(("policy", "expected"), [(0, "1/2"), (1, "5/6"), (math.nan, "3/4")])
def test_zero_division_applies_to_zero_over_zero_only(policy, expected):
    score = count("aaabc", "aaabb").precision("macro", zero_division=policy)
    assert score.exact == Fraction(expected)
    assert count("1110", "0000").f_score(zero_division=policy)["1"] == 0


def test_macro_f1_is_the_mean_of_the_class_scores():
    assert count("aaaaab", "abbbbb").f_score("macro").exact == Fraction(1, 3)


def test_errors_involving_a_class_left_out_still_count():
    matrix = count("aabbooo", "aoboaoo")
    scores = [
        matrix.score(name, "micro", labels="ab") for name in ("precision", "recall", "f_score")
    ]
    assert [str(score.exact) for score in scores] == ["2/3", "1/2", "4/7"]


def test_a_class_named_like_an_average_has_its_own_row():
    frame = count(["macro", "accuracy"], ["macro", "macro"]).report().to_frame()
    assert frame.loc[("class", "macro")].iloc[0] == 0.5
    assert frame.loc[("class", "accuracy")].iloc[1] == 0
    assert frame.loc[("average", "macro")].iloc[0] == 0.25


def test_batches_pool_their_counts():
    assert (count("111", "111") + count("100", "000")).f_score()["1"].exact == Fraction(6, 7)


@pytest.mark.parametrize(
    "dtype", [pd.CategoricalDtype(list("SML"), ordered=True), pl.Enum(list("SML"))]
)
def test_a_categorical_keeps_its_order_and_its_unused_categories(dtype):
    sizes = (pl if isinstance(dtype, pl.Enum) else pd).Series(list("LSS"), dtype=dtype)
    assert count(sizes, sizes).labels == count("LLS", sizes).labels == tuple("SML")
    assert count(sizes, "LSX").labels == tuple("SMLX")
    assert count(sizes, sizes, labels="LS").counts.tolist() == [[1, 0], [0, 2]]


def test_categoricals_made_one_by_one_are_matched_by_name():
    matrix = count(pd.Categorical(list("ac")), pd.Categorical(list("bc")))
    assert matrix == count("ac", "bc")


def test_python_enums_keep_their_order():
    size = enum.Enum("Size", "S M L")
    assert count([size.L, size.S], [size.M, size.S]).labels == tuple(size)


def test_fractional_classes_count_once_declared():
    assert count([0.5, 1.5], [0.5, 0.5], labels=[0.5, 1.5]).counts.tolist() == [[1, 0], [1, 0]]


def test_series_with_unrelated_indexes_pair_by_position():
    assert count(pd.Series(list("ab"), index=[7, 3]), pd.Series(list("ab"))).recall("micro") == 1


@pytest.mark.parametrize("dress", [list, iter, np.array, pl.Series, series(pd, "Int64")])
def test_weights_come_in_any_container(dress):
    assert count("aab", "abb", sample_weight=dress([3, 0, 2])).counts.tolist() == [[3, 0], [0, 2]]


def test_plain_input_loads_no_table_library():
    program = (
        "import sys, ihkam; ihkam.ConfusionMatrix.from_labels('ab', 'ab', sample_weight=[1, 2]);"
        "ihkam.Multilabel([{1}], [{2}]); print({'pandas', 'polars', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
