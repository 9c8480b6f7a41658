"""Several labels for each item: the forms of input, known values, and refusals."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from ihkam import InputError, Multilabel

ACTUAL, PREDICTED = [{"a", "b"}, {"b"}, set(), {"c"}], [{"a"}, {"a", "b"}, set(), {"b"}]
ACTUAL_ROWS = [[1, 1, 0], [0, 1, 0], [0, 0, 0], [0, 0, 1]]
PREDICTED_ROWS = [[1, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 0]]
COUNTS = [[1, 1, 0], [1, 1, 0], [0, 1, 1]]


def counts(scored):
    return [column.tolist() for column in scored.class_counts]


def frame(rows, columns="abc"):
    return pd.DataFrame(rows, columns=list(columns))


def test_known_values():
    scored = Multilabel(ACTUAL, PREDICTED)
    values = [str(scored.precision(average).exact) for average in scored.averages]
    assert values == ["1/3", "3/8", "1/2", "3/8"]
    assert scored.precision("samples", zero_division=math.nan).exact == Fraction(1, 2)
    assert scored.recall("samples", labels=["b"], zero_division=1).exact == Fraction(3, 4)


def as_lists(sets):
    return [sorted(labels) for labels in sets]


@pytest.mark.parametrize(
    "dress",
    [iter, np.array, pd.Series, as_lists, lambda sets: pl.Series(as_lists(sets))],
)
def test_sets_in_any_container(dress):
    scored = Multilabel(dress(ACTUAL), dress(PREDICTED))
    assert (scored.labels, counts(scored)) == (tuple("abc"), COUNTS)


@pytest.mark.parametrize(
    "dress",
    [
        np.ndarray.tolist,
        list,
        np.bool_,
        np.float32,
        pd.DataFrame,
        sparse.dok_array,
        sparse.csc_matrix,
    ],
)
def test_tables_in_any_container(dress):
    tables = dress(np.array(ACTUAL_ROWS)), dress(np.array(PREDICTED_ROWS))
    assert Multilabel(*tables).labels == (0, 1, 2)
    assert Multilabel(*tables, labels="xyz").labels == tuple("xyz")
    assert counts(Multilabel(*tables, sample_weight=[1, 1, 1, 1])) == COUNTS


def test_named_columns_match_by_name():
    actual, predicted = frame(ACTUAL_ROWS), frame(PREDICTED_ROWS)
    in_polars = pl.DataFrame(PREDICTED_ROWS, schema=list("abc"), orient="row")
    for other in (predicted[list("cab")], in_polars, PREDICTED_ROWS, PREDICTED):
        assert counts(Multilabel(actual, other)) == COUNTS
    assert counts(Multilabel(actual, predicted[list("ba")], labels="abc")) == COUNTS


def test_a_stored_zero_is_not_a_label():
    stored = sparse.csr_array(([1, 0], [0, 1], [0, 2]), shape=(1, 2))
    assert counts(Multilabel(stored, stored)) == [[1, 0], [0, 0], [0, 0]]
    assert stored.nnz == 2


def test_lists_of_different_lengths_are_labels():
    assert counts(Multilabel([[0], [0, 1]], [[0], [1]])) == [[1, 1], [0, 0], [1, 0]]


def test_rare_labels_among_many():
    scored = Multilabel([{0, 1_999}, {5}], [{1_999}, {6}], labels=range(2_000))
    assert [np.flatnonzero(x).tolist() for x in scored.class_counts] == [[1_999], [6], [0, 5]]


@pytest.mark.parametrize("labels", [None, "ab"])
@pytest.mark.parametrize("average", Multilabel.averages)
def test_every_set_may_be_empty(average, labels):
    scored = Multilabel([set(), set()], [[], []], labels)
    assert [scored.f_score(average, zero_division=x).exact for x in (0, 1, math.nan)] == [
        0,
        1,
        None,
    ]
    assert "<div" in scored.precision(average)._repr_html_()
    assert "samples" in repr(scored.report())
    assert counts(scored + Multilabel(ACTUAL, PREDICTED)) == COUNTS


def test_the_view_shows_the_counts_and_keeps_names_as_text(language):
    scored = Multilabel([{"<b>x</b>"}] * 3, [{"<b>x</b>"}, set(), set()])
    assert repr(scored).splitlines()[1].split() == ["<b>x</b>", "1", "0", "2"]
    assert "&lt;b&gt;x&lt;/b&gt;" in scored._repr_html_()
    assert f'lang="{language}"' in scored._repr_html_()


ROW = np.array([[1, 0]])
FAULTS = [
    *(
        ("indicators.bad_cell", ROW, np.array([[1, cell]]), {})
        for cell in (2, -1, math.nan, None, pd.NA, "0")
    ),
    ("indicators.bad_cell", [[1, 0]], [[1, 2]], {}),
    ("indicators.bad_cell", ROW, np.ma.masked_equal(ROW, 0), {}),
    ("indicators.bad_cell", ROW, sparse.coo_array(([1, 1], ([0, 0], [1, 1]))), {}),
    ("indicators.cell_probability", ROW, [[0.9, 0.2]], {}),
    ("sets.ambiguous", [[0], [1]], [[1], [1]], {}),
    ("sets.ambiguous", [[0, 1], [1, 0]], [[0, 1], [1]], {}),
    ("sets.repeated_in_item", [["a", "a"]], [["a"]], {}),
    ("classes.repeated", ROW, ROW, {"labels": "aa"}),
    ("classes.repeated", frame(ROW, "aa"), ROW, {}),
    ("sets.not_a_set", ["ab", "c"], [{"a"}, {"c"}], {}),
    ("sets.not_a_set", np.array([0, 1]), np.array([0, 1]), {}),
    ("sets.missing_set", [{"a"}, None], [{"a"}, {"a"}], {}),
    ("value.missing", [{"a", None}], [{"a"}], {}),
    ("value.mixed", [{1}], [{"1"}], {}),
    ("value.outside", [{"a"}], [{"b"}], {"labels": "a"}),
    ("column.lengths", [{"a"}], [], {}),
    ("column.empty", [], [], {}),
    ("indicators.widths", [[1, 0]], [[1, 0, 0]], {}),
    ("indicators.widths", ROW, ROW, {"labels": "abc"}),
    ("indicators.column_names", frame(ROW, "ab"), frame(ROW, "ac"), {}),
    ("indicators.column_order", frame(ROW, "ab"), ROW, {"labels": "ba"}),
    ("indicators.not_flat", np.ones((1, 2, 2)), ROW, {}),
    ("column.index_order", frame(ACTUAL_ROWS), frame(ACTUAL_ROWS)[::-1], {}),
    ("classes.too_many", np.ones((1, 2_001)), np.ones((1, 2_001)), {}),
    ("classes.too_many", [set(range(2_001))], [set()], {}),
    ("weight.bad", ROW, ROW, {"sample_weight": [-1]}),
    ("weight.heavy", ROW, ROW, {"sample_weight": [1e308]}),
]


@pytest.mark.parametrize(("cause", "actual", "predicted", "options"), FAULTS)
def test_each_fault_is_named(language, cause, actual, predicted, options):
    with pytest.raises(InputError) as caught:
        Multilabel(actual, predicted, **options)
    assert caught.value.cause.key.removesuffix(".cause") == f"labels.{cause}"


def test_a_stray_label_is_placed_by_its_item():
    with pytest.raises(InputError, match="'z' at position 1 "):
        Multilabel([["a", "b"], ["a", "z"]], [[], []], labels="ab")


def test_numbered_and_named_labels_do_not_add():
    with pytest.raises(InputError, match="numbers"):
        Multilabel([{1}], [{1}]) + Multilabel([{"1"}], [{"1"}])


def test_rows_of_a_table_inside_an_object_array_are_still_a_table():
    tables = [[1, 0], [0, 1], [1, 0]], [[0, 1], [0, 1], [1, 0]]
    scored = Multilabel(*(pd.Series(rows).to_numpy() for rows in tables))
    assert scored.precision("micro").exact == Fraction(2, 3)
