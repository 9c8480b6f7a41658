"""Columns that cannot be scored get a message with the cause and the place."""

import math
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csr_array

import ihkam
from ihkam import ConfusionMatrix, InputError


def refusal(*arguments, **options):
    with pytest.raises(InputError) as caught:
        ConfusionMatrix.from_labels(*arguments, **options)
    return caught.value.cause


GAPS = [
    *((["a", gap], list) for gap in (None, math.nan, pd.NA, pd.NaT)),
    ([1, math.nan], np.array),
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
    assert message.key == "labels.value.missing.cause"
    assert "`y_pred`" in message
    assert f"position {position} " in message


SHUFFLED = pd.Series([0, 1], index=[1, 0])
FAULTS = [
    ("value.mixed", [1, 2], ["1", "2"], {}),
    ("value.mixed", [1, "2"], [1, "2"], {}),
    ("value.mixed", np.array([1, 2]), pd.Categorical(["1", "2"]), {}),
    ("value.mixed", [1, 2], ["1", "2"], {"labels": [1, 2]}),
    ("value.probabilities", [1, 0, 0], [0.9, 0.2, 0.4], {}),
    ("value.probabilities", [1, 0], [1.0, 0.2], {"labels": [0, 1]}),
    ("value.probabilities", np.ones(120_000), np.linspace(0, 1, 120_000), {}),
    ("value.probabilities", [1, 0], np.array([[0.9], [0.2]], dtype="f4"), {}),
    ("value.measured", [1, 0], [2.5, -1.2], {}),
    ("value.measured", [1, 0], [math.inf, 0], {}),
    *(
        ("column.probability_table", [1, 0], dress([[0.1, 0.9], [0.8, 0.2]]), {})
        for dress in (list, np.array, pd.DataFrame, pd.Series, pl.Series)
    ),
    *(
        ("column.table", [1, 0], dress(np.eye(2)), {})
        for dress in (np.array, pl.DataFrame, csr_array)
    ),
    *(("column.several", "ab", ["a", dress("ab")], {}) for dress in (set, frozenset, list, tuple)),
    ("column.unordered", {"a", "b"}, "ab", {}),
    ("column.unordered", "ab", {0: "a", 1: "b"}, {}),
    *(("column.not_a_column", given, "a", {}) for given in (None, 3, np.array(3))),
    ("column.lengths", "ab", "a", {}),
    ("column.empty", [], np.array([]), {}),
    ("value.outside", "ab", "ac", {"labels": "ab"}),
    ("classes.repeated", "ab", "ab", {"labels": "aba"}),
    *(("classes.not_names", "a", "a", {"labels": given}) for given in (3, ["a", None], [["a"]])),
    ("column.index_order", pd.Series([1, 0]), SHUFFLED, {}),
    ("column.index_order", pd.Series([1, 0]).to_frame(), SHUFFLED, {}),
    ("column.index_order", pd.Series([1, 0]), [1, 0], {"sample_weight": SHUFFLED}),
    *(
        ("weight.bad", "abc", "abc", {"sample_weight": [3, weight, 1]})
        for weight in (-2, math.nan, math.inf, None, pd.NA, "2", 10**400)
    ),
    ("weight.bad", "ab", "ab", {"sample_weight": np.ma.masked_equal([1, 2], 2)}),
    ("weight.bad", "ab", "ab", {"sample_weight": pd.Series([1, None], dtype="Int64")}),
    ("weight.zero", "ab", "ab", {"sample_weight": [0, 0]}),
    ("weight.table", "ab", "ab", {"sample_weight": np.ones((2, 2))}),
    ("column.unordered", "ab", "ab", {"sample_weight": {"a": 1, "b": 2}}),
    ("column.lengths", "ab", "ab", {"sample_weight": [1]}),
    ("classes.too_many", range(1_500), range(1_500, 3_000), {}),
    ("classes.too_many_categories", pd.Categorical([1], categories=range(2_001)), [1], {}),
    ("value.mixed", [pd.Timestamp("2020")], [pd.Timestamp("2020", tz="UTC")], {}),
    ("classes.too_many", [1], [1], {"labels": range(2_001)}),
]


@pytest.mark.parametrize(("cause", "actual", "predicted", "options"), FAULTS)
def test_each_fault_is_named(language, cause, actual, predicted, options):
    assert refusal(actual, predicted, **options).key == f"labels.{cause}.cause"


def code_in(error):
    return max(error.remedy.split("`")[1::2], key=len)


@pytest.mark.parametrize("dress", [str, Path])
@pytest.mark.parametrize("names", [("gold.txt", "pred.txt"), ("الفعلية", "توقع النموذج.out")])
def test_two_file_names_get_the_line_that_reads_them(language, names, dress, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, letters in zip(names, ("أأأأأأبببج", "أأأبببببجج"), strict=True):
        Path(name).write_text("\r\n".join(letters) + "\r\n\r\n", "utf-8-sig", newline="")
    with pytest.raises(InputError) as caught:
        ConfusionMatrix.from_labels(*map(dress, names))
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        matrix = eval(code_in(caught.value), {"ihkam": ihkam})
    assert matrix == ConfusionMatrix([[3, 3, 0], [0, 2, 1], [0, 0, 1]], "أبج")


@pytest.mark.parametrize(
    ("actual", "predicted", "cause"),
    [
        ("data/gold.csv", "C:\\runs\\prediction.tsv", "files"),
        ("y_true", "y_pred", "text"),
        ("gold", "pred", "text"),
        ("a b a", "a b b", "text"),
        ("0,1,1", "0,1,0", "text"),
        ("cat\ndog\n", "dog\ndog\n", "text"),
        (b"gold.txt", b"pred.txt", "not_a_column"),
    ],
)
def test_a_string_is_letters_only_if_it_can_be_nothing_else(language, actual, predicted, cause):
    assert refusal(actual, predicted).key == f"labels.column.{cause}.cause"


def test_strings_of_letters_or_of_signs_are_labels():
    assert ConfusionMatrix.from_labels("AAAAAABBBC", "AAABBBBBCC").precision("micro") == 0.6
    assert ConfusionMatrix.from_labels("++--", "+---").labels == ("+", "-")


@pytest.mark.parametrize("dress", [list, np.array, pd.Series, pd.Categorical, pl.Series])
@pytest.mark.parametrize("odd", ["", " ", "\r", "ب ", " ب", "ب\n", "ب\xa0", "\ufeffب", "ب\u200f"])
def test_empty_labels_and_those_that_differ_unseen_are_placed(odd, dress):
    actual, predicted = dress(["ب", "ج", "ب"]), dress(["ب", "ج", odd])
    message = refusal(actual, predicted)
    assert all(part in message for part in ("`y_pred`", repr(odd), "position 2 "))
    assert ConfusionMatrix.from_labels(actual, predicted, ["ب", "ج", odd]).counts[0, 2] == 1


@pytest.mark.parametrize("dress", [list, tuple, np.array])
@pytest.mark.parametrize("tags", [["O", "B-PER", "I-PER"], [0, 1, 2]])
def test_tags_for_each_sentence_get_the_line_that_flattens_them(language, tags, dress):
    y_true, y_pred = [dress(tags), dress(tags[:1])], [dress(tags), dress(tags[1:2])]
    with pytest.raises(InputError) as caught:
        ConfusionMatrix.from_labels(y_true, y_pred)
    assert "Multilabel" not in str(caught.value)
    assert {"en": "not entity scores", "ar": "الكيانات"}[language] in caught.value.remedy
    names = {"ihkam": ihkam, "y_true": y_true, "y_pred": y_pred}
    assert eval(code_in(caught.value), names).precision("micro") == 0.75


def test_lists_of_other_lengths_are_several_labels():
    assert refusal([["a", "b"], ["a"]], [["a"], ["a", "b"]]).key == "labels.column.several.cause"


def test_weights_are_counted_against_a_generator_too():
    assert refusal(iter("ab"), "ab", sample_weight=[1]).key == "labels.column.lengths.cause"


def test_the_message_shows_the_first_stray_label():
    assert "'z' at position 1 " in refusal("aaa", "azc", labels="a")
    assert "-2 at position 1 " in refusal("abc", "abc", sample_weight=[3, -2, -1])


@pytest.mark.parametrize("dress", [list, np.array, pd.Series, pd.Categorical, pl.Series])
@pytest.mark.parametrize("name", [int, "id{}".format])
def test_an_id_column_is_refused(name, dress):
    ids = dress(list(map(name, range(15_000))))
    assert "more than 2,000 classes" in refusal(ids, ids)
