"""Columns that cannot be scored get a message with the cause and the place."""

import math
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csr_array

from ihkam import ConfusionMatrix, InputError


def refusal(*arguments, **options):
    with pytest.raises(InputError) as caught:
        ConfusionMatrix.from_labels(*arguments, **options)
    return caught.value.cause


GAPS = [
    *((["a", gap], list) for gap in (None, math.nan, pd.NA, pd.NaT, Decimal("NaN"), np.ma.masked)),
    ([1, math.nan], np.array),
    (["2020", "NaT"], lambda values: np.array(values, dtype="M8[ns]")),
    (["a", None], lambda values: np.array(values, dtype=np.dtypes.StringDType(na_object=None))),
    ([1, 9], lambda values: np.ma.masked_equal(values, 9)),
    *((["a", None], dress) for dress in (np.array, pd.Series, pd.Categorical, pl.Series)),
    ([1, None], lambda values: pd.Series(values, dtype="Int64")),
    ([1, None], pl.Series),
    ([1.0, math.nan], pl.Series),
]


@pytest.mark.parametrize("position", [2, 300])
@pytest.mark.parametrize(("pair", "dress"), GAPS)
def test_a_missing_label_is_named_by_position(pair, dress, position):
    label, gap = pair
    message = refusal(dress([label] * (position + 2)), dress([label] * position + [gap, gap]))
    assert message.key == "labels.missing.cause"
    assert "`y_pred`" in message
    assert f"position {position} " in message


SHUFFLED = pd.Series([0, 1], index=[1, 0])
FAULTS = [
    ("mixed", [1, 2], ["1", "2"], {}),
    ("mixed", [1, "2"], [1, "2"], {}),
    ("mixed", np.array([1, 2]), pd.Categorical(["1", "2"]), {}),
    ("mixed", [1, 2], ["1", "2"], {"labels": [1, 2]}),
    ("mixed", [b"a"], ["a"], {}),
    ("probabilities", [1, 0, 0], [0.9, 0.2, 0.4], {}),
    ("probabilities", [1, 0], [1.0, 0.2], {"labels": [0, 1]}),
    ("probabilities", np.ones(120_000), np.linspace(0, 1, 120_000), {}),
    ("probabilities", [1, 0], np.array([[0.9], [0.2]], dtype="f4"), {}),
    ("measured", [1, 0], [2.5, -1.2], {}),
    ("measured", [1, 0], [math.inf, 0], {}),
    *(
        ("probability_table", [1, 0], dress([[0.1, 0.9], [0.8, 0.2]]), {})
        for dress in (list, np.array, pd.DataFrame, pd.Series, pl.Series)
    ),
    *(("table", [1, 0], dress(np.eye(2)), {}) for dress in (np.array, pl.DataFrame, csr_array)),
    *(("several", "ab", ["a", dress("ab")], {}) for dress in (set, frozenset, list, tuple)),
    ("unordered", {"a", "b"}, "ab", {}),
    ("unordered", "ab", {0: "a", 1: "b"}, {}),
    *(("not_a_column", given, "a", {}) for given in (None, 3, np.array(3))),
    ("lengths", "ab", "a", {}),
    ("empty", [], np.array([]), {}),
    ("outside", "ab", "ac", {"labels": "ab"}),
    ("repeated", "ab", "ab", {"labels": "aba"}),
    *(("not_names", "a", "a", {"labels": given}) for given in (3, ["a", None], [["a"]])),
    ("index_order", pd.Series([1, 0]), SHUFFLED, {}),
    ("index_order", pd.Series([1, 0]).to_frame(), SHUFFLED, {}),
    ("index_order", pd.Series([1, 0]), [1, 0], {"sample_weight": SHUFFLED}),
    *(
        ("bad_weight", "abc", "abc", {"sample_weight": [3, weight, 1]})
        for weight in (-2, math.nan, math.inf, None, pd.NA, "2", 10**400)
    ),
    ("bad_weight", "ab", "ab", {"sample_weight": np.ma.masked_equal([1, 2], 2)}),
    ("bad_weight", "ab", "ab", {"sample_weight": pd.Series([1, None], dtype="Int64")}),
    ("zero_weights", "ab", "ab", {"sample_weight": [0, 0]}),
    ("weight_table", "ab", "ab", {"sample_weight": np.ones((2, 2))}),
    ("unordered", "ab", "ab", {"sample_weight": {"a": 1, "b": 2}}),
    ("lengths", "ab", "ab", {"sample_weight": [1]}),
    ("too_many", range(1_500), range(1_500, 3_000), {}),
    ("too_many_categories", pd.Categorical([1], categories=range(2_001)), [1], {}),
    ("mixed", [pd.Timestamp("2020")], [pd.Timestamp("2020", tz="UTC")], {}),
    ("too_many", [1], [1], {"labels": range(2_001)}),
]


@pytest.mark.parametrize(("cause", "actual", "predicted", "options"), FAULTS)
def test_each_fault_is_named(language, cause, actual, predicted, options):
    assert refusal(actual, predicted, **options).key == f"labels.{cause}.cause"


def test_weights_are_counted_against_a_generator_too():
    assert refusal(iter("ab"), "ab", sample_weight=[1]).key == "labels.lengths.cause"


def test_the_message_shows_the_first_stray_label():
    assert "'z' at position 1 " in refusal("aaa", "azc", labels="a")
    assert "-2 at position 1 " in refusal("abc", "abc", sample_weight=[3, -2, -1])


@pytest.mark.parametrize("dress", [list, np.array, pd.Series, pd.Categorical, pl.Series])
@pytest.mark.parametrize("name", [int, "id{}".format])
def test_an_id_column_is_refused(name, dress):
    ids = dress(list(map(name, range(15_000))))
    assert "more than 2,000 classes" in refusal(ids, ids)
