"""DataFrames and arrays, as people make them, given to ConfusionMatrix."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

import ihkam
from ihkam import ConfusionMatrix, InputError

TEN = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]
ITEMS = pd.DataFrame(
    {"actual": list("aaaaaabbbc"), "predicted": list("aaabbbbbcc"), "id": range(10)}
)
A, P = ITEMS["actual"], ITEMS["predicted"]
CROSS = pd.crosstab(A, P)
NUMBERS = ITEMS.replace({"a": 0, "b": 1, "c": 2}).astype(int)
WITH_TOTALS = pd.crosstab(A, P, margins=True).to_numpy()


def pivot(**options):
    return ITEMS.pivot_table(index="actual", columns="predicted", aggfunc="count", **options)


def two_levels(side):
    return pd.MultiIndex.from_product([[side], list("abc")])


def answered(table, containing=""):
    """Run a line that the error gives."""
    with pytest.raises(InputError) as caught:
        ConfusionMatrix(table)
    lines = re.findall(r"`(ihkam\.[^`]*)`", caught.value.remedy)
    return eval(
        next(line for line in lines if containing in line), {"ihkam": ihkam, "table": table}
    )


READ = {
    "plain": pd.DataFrame(TEN),
    "rows reordered": pd.DataFrame(TEN).loc[[1, 0, 2]],
    "rows reversed": pd.DataFrame(TEN)[::-1],
    "columns reordered": pd.DataFrame(TEN)[[2, 0, 1]],
    "columns named": pd.DataFrame(TEN, columns=list("abc")),
    "rows named": pd.DataFrame(TEN, index=list("abc")),
    "margins": pd.crosstab(A, P, margins=True),
    "margins of numbers": pd.crosstab(NUMBERS.actual, NUMBERS.predicted, margins=True),
    "margins named": pd.crosstab(A, P, margins=True, margins_name="Jumla"),
    "margins sorted in": pd.crosstab(A, P, margins=True, margins_name="ab").sort_index(),
    "margins, dropna": pd.crosstab(A, P, margins=True, dropna=False),
    "shares of all": pd.crosstab(A, P, normalize="all", margins=True),
    "turned": pd.crosstab(P, A),
    "turned, margins": pd.crosstab(P, A, margins=True),
    "turned, Arabic": pd.crosstab(P, A, rownames=["المتوقَّعة"], colnames=["الفعلية"]),
    "turned, y_test": pd.crosstab(P.rename("y_pred"), A.rename("y_test")),
    "turned, label": pd.crosstab(P, A.rename("label")),
    "unnamed columns": pd.crosstab(A.to_numpy(), P.to_numpy()),
    "one side understood": pd.crosstab(A.rename("species"), P),
    "pivot with margins": pivot(values="id", margins=True),
    "pivot of two levels": pivot(fill_value=0),
    "two levels": pd.DataFrame(np.transpose(TEN), two_levels("Predicted"), two_levels("Actual")),
    "prefixes": CROSS.T.add_prefix("true_")
    .add_prefix("pred_", axis=0)
    .rename_axis(index=None, columns=None),
    "names in a column": CROSS.reset_index(),
    "numbers in a column": pd.crosstab(NUMBERS.actual, NUMBERS.predicted).reset_index(),
    "a column of remarks": CROSS.T.assign(remark="checked"),
    "read back": pd.read_csv(io.StringIO(pd.DataFrame(TEN)[[2, 0, 1]].to_csv()), index_col=0),
    "read back whole": pd.read_csv(io.StringIO(CROSS.to_csv())),
    "nullable": CROSS.astype("Int64"),
    "objects": CROSS.astype(object),
    "categories": pd.crosstab(A.astype("category"), P.astype("category")),
}


@pytest.mark.parametrize("name", READ)
def test_tables_that_are_read_without_a_question(name):
    assert ConfusionMatrix(READ[name]).precision("macro") == pytest.approx(19 / 30)


ASKED = {
    "unknown sides": (pd.crosstab(P.rename("system"), A.rename("judge")), "'predicted'"),
    "half known sides": (pd.crosstab(P.rename("system"), A), "'predicted'"),
    "pivot with gaps": (pivot(values="id"), "blank=0"),
    "unstacked": (ITEMS.groupby(["actual", "predicted"]).size().unstack(), "blank=0"),
    "one total": (CROSS.assign(n=CROSS.sum(axis=1)), "totals=True"),
    "recall": (CROSS.assign(hit_rate=np.diag(CROSS) / CROSS.sum(axis=1)), "scores=True"),
    "errors": (CROSS.assign(wrong=[3, 1, 0]), "scores=True"),
    "an id": (pd.DataFrame(np.c_[[1, 2, 3], TEN], list("abc"), ["id", *"abc"]), "scores=True"),
    "rows with scores": (
        [[3, 3, 0, 0.5], [0, 2, 1, 0.67], [0, 0, 1, 1], [1, 0.4, 0.5, 0.6]],
        "True",
    ),
    "whole percentages": (CROSS.assign(found=[50, 67, 100]), "scores=True"),
    "array with totals": (WITH_TOTALS, "totals=True"),
    "numbered with totals": (pd.DataFrame(WITH_TOTALS), "totals=True"),
    "items": (ITEMS, ""),
    "numbered items": (NUMBERS, ""),
    "grouped": (ITEMS.groupby(["actual", "predicted"], as_index=False).size(), ""),
    "grouped series": (ITEMS.groupby(["actual", "predicted"]).size(), ""),
    "value counts": (NUMBERS[["predicted", "actual"]].value_counts().to_frame(), ""),
}


@pytest.mark.parametrize("name", ASKED)
def test_a_question_gives_the_line_that_answers_it(name, language):
    assert answered(*ASKED[name]).counts.tolist() == TEN


def test_a_list_that_has_margins_is_asked_about():
    with pytest.raises(InputError, match="totals=True"):
        ConfusionMatrix(WITH_TOTALS.tolist())
    assert ihkam.read_matrix(WITH_TOTALS.tolist(), totals=True).counts.tolist() == TEN


SHARES = [
    *(
        pd.crosstab(A, P, normalize=by, margins=on)
        for by in ("index", "columns")
        for on in (False, True)
    ),
    *(confusion_matrix(A, P, normalize=by) for by in ("true", "pred")),
    confusion_matrix(A, P, normalize="true").astype(np.float32),
    confusion_matrix(A, P, normalize="true").round(2).tolist(),
    (100 * confusion_matrix(A, P, normalize="true")).round(1),
    confusion_matrix(A, ["a"] * 10, normalize="true"),
    confusion_matrix(A, P, labels=list("abcd"), normalize="true"),
    np.full((30, 30), 1 / 30).round(2),
]


@pytest.mark.parametrize("shares", SHARES, ids=range(len(SHARES)))
def test_shares_are_told_to_bring_counts(shares):
    with pytest.raises(InputError, match=r"these are shares.*Bring the counts"):
        ConfusionMatrix(shares)


@pytest.mark.parametrize("kind", [int, float])
def test_truth_values_are_matched_with_zeros_and_ones(kind):
    table = pd.crosstab(np.array([0, 0, 1], kind), np.array([False, True, True]))
    assert ConfusionMatrix(table).counts.tolist() == [[1, 1], [0, 1]]
    assert ConfusionMatrix(table.T).counts.tolist() == [[1, 0], [1, 1]]


def test_equal_classes_under_a_majority_baseline_are_not_totals():
    table = pd.crosstab(pd.Series([0, 0, 1, 1, 2, 2]), pd.Series([0] * 6))
    assert ConfusionMatrix(table).counts.tolist() == [[2, 0, 0]] * 3


def test_weights_that_look_like_shares_are_kept():
    weighted = ConfusionMatrix.from_labels("aabb", "abab", sample_weight=[0.5, 0.5, 0.25, 0.75])
    assert (weighted + weighted).counts.tolist() == [[1, 1], [0.5, 1.5]]
    assert ConfusionMatrix(weighted.counts, "ab", has_item_weights=True) == weighted
    assert ConfusionMatrix(pd.DataFrame(weighted.counts), "ab", has_item_weights=True) == weighted


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 1], [1, 1]],
        np.eye(3).tolist(),
        [[90, 10], [20, 80]],
        [[1, 0], [1, 0]],
        [[1, 1, 2], [1, 1, 2], [2, 2, 4]],
    ],
)
def test_counts_that_merely_look_like_totals_or_shares(rows):
    assert (
        ConfusionMatrix(rows).counts.tolist()
        == ConfusionMatrix(np.array(rows)).counts.tolist()
        == rows
    )


def test_declared_classes_are_never_totals():
    assert ConfusionMatrix(WITH_TOTALS, labels="abcd").counts.tolist() == WITH_TOTALS.tolist()
    frame = pd.DataFrame([[1, 2], [3, 4]], ["a", "all"], ["a", "all"])
    assert ConfusionMatrix(frame, labels=["a", "all"]).counts.tolist() == [[1, 2], [3, 4]]


def test_labels_name_an_unnamed_frame_and_order_a_named_one():
    assert ConfusionMatrix(pd.DataFrame(TEN), "xyz") == ConfusionMatrix(TEN, "xyz")
    assert ConfusionMatrix(pd.DataFrame(TEN, columns=list("abc")), "xyz").labels == tuple("xyz")
    assert ConfusionMatrix(CROSS, "cbad") == ConfusionMatrix.from_labels(A, P, labels=list("cbad"))


@pytest.mark.parametrize(
    "classes",
    [
        [False, True],
        ["0", "1"],
        [1.5, 2.5],
        ["A", "a"],
        ["1.1", "1.10"],
        list(pd.date_range("2024", periods=2)),
    ],
)
def test_a_frame_keeps_its_own_labels(classes):
    table = pd.DataFrame([[5, 1], [2, 3]], classes, classes).iloc[:, ::-1]
    matrix = ConfusionMatrix(table)
    assert matrix == ConfusionMatrix([[5, 1], [2, 3]], classes)
    assert isinstance(classes[0], type(matrix.labels[0]))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (pd.crosstab(A, P.where(P != "c"), dropna=False), "no class name for column 3"),
        (pd.crosstab(NUMBERS.actual, P), "share no class"),
        (pd.DataFrame(TEN, columns=list("abc")).loc[[1, 0, 2]], "share no class"),
        (CROSS - 1, "holds -1"),
        (pd.DataFrame(), "no"),
        (pd.Series([1, 2]), "square|list of rows"),
    ],
)
def test_faults(table, cause):
    with pytest.raises(InputError, match=cause):
        ConfusionMatrix(table)


@given(
    st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), min_size=1, max_size=40),
    st.booleans(),
    st.booleans(),
)
def test_a_crosstab_is_read_rightly_or_asked_about(pairs, margins, turned):
    items = pd.DataFrame(pairs, columns=["actual", "predicted"])
    table = pd.crosstab(items.actual, items.predicted, margins=margins)
    right = ConfusionMatrix.from_labels(items.actual, items.predicted)
    try:
        matrix = ConfusionMatrix(table.T if turned else table)
    except InputError as error:
        assert error.answers or set(items.actual).isdisjoint(items.predicted)
    else:
        assert dict(matrix.precision()) == dict(right.precision())
        assert dict(matrix.recall()) == dict(right.recall())
