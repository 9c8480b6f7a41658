import io

import numpy as np
import pandas as pd
import pytest

from ihkam import InputError, read_matrix
from ihkam.reading.readers import settled_by

TEN = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]
BODY = "a,3,3,0\nb,0,2,1\nc,0,0,1\n"
TURNED = "a,3,0,0\nb,3,2,0\nc,0,1,1\n"
BARE = "3,3,0\n0,2,1\n0,0,1\n"
NUMBERED = "0,3,3,0\n1,0,2,1\n2,0,0,1\n"


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        read_matrix(source, **options)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\n" + BODY,
        BODY,
        "a,b,c\n" + BARE,
        ",actual,a,b,c,notes\n0,a,3,3,0,checked\n1,b,0,2,1,\n2,c,0,0,1,rare\n",
        "c,b,a,actual\n0,3,3,a\n1,2,0,b\n1,0,0,c\n",
        "a,b,c\n" + BODY,
        ",a,b,c\n" + NUMBERED,
        "Confusion matrix,,,\nYear:,2024,,\n\nactual,A,B,C\n" + BODY + ",,,\n",
        ",c,a,b\na,0,3,3\nb,1,0,2\nc,1,0,0\n",
        "\ta\tb\tc\na\t٣\t٣\t٠\nb\t0\t2.0\t1\nc\t0\t0\t1\n",
        ",a,b,c,المجموع\na,3,3,0,6\nb,0,2,1,3\nc,0,0,1,1\nالمجموع,3,5,2,10\n",
        "Count of id,Column Labels,,,\nRow Labels,a,b,c,Grand Total\n"
        "a,3,3,,6\nb,,2,1,3\nc,,,1,1\nGrand Total,3,5,2,10\n",
        "predicted,a,b,c\nactual,,,\n" + BODY,
        "actual \\ predicted,a,b,c\n" + BODY,
        "الفعلية / المتوقَّعة,a,b,c\n" + BODY,
        ",,Predicted,,\n,,a,b,c\nActual,a,3,3,0\n,b,0,2,1\n,c,0,0,1\n",
        "predicted \\ actual,a,b,c\n" + TURNED,
        "actual → / predicted ↓,a,b,c\n" + TURNED,
        "rows: predicted; columns: actual\n,a,b,c\n" + TURNED,
        ",Reference,,\nPrediction,a,b,c\n" + TURNED,
        ",,a,b,c\n,a,3,0,0\nالمتوقعة,b,3,2,0\n,c,0,1,1\n",
        ",true a,true b,true c\npred_a,3,0,0\npred_b,3,2,0\npred_c,0,1,1\n",
    ],
)
def test_named_layouts(text):
    matrix = read_matrix(text)
    assert (matrix.labels, matrix.counts.tolist()) == (("a", "b", "c"), TEN)


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        "Results\n" + BARE,
        "0,1,2\n" + BARE,
        ",0,1,2\n" + NUMBERED,
        "0,1,2\n" + NUMBERED,
        "actual,0.0,1.0,2.0\n" + NUMBERED,
        "row_0,0,1,2\n" + NUMBERED,
        "predicted,0,1,2\nactual,,,\n" + NUMBERED,
        ",,Predicted,,\n,,0,1,2\nActual,0,3,3,0\n,1,0,2,1\n,2,0,0,1\n",
    ],
)
def test_numbered_layouts(text):
    matrix = read_matrix(text)
    assert (matrix.labels, matrix.counts.tolist()) == ((0, 1, 2), TEN)


@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize("classes", ["abc", [0, 1, 2]])
@pytest.mark.parametrize("guesses", [(0, 2, 2, 2), (2, 2, 2, 2)])
def test_a_crosstab_has_no_column_for_a_class_never_predicted(margins, classes, guesses):
    actual = pd.Series([classes[at] for at in (0, 0, 1, 2)], name="actual")
    table = pd.crosstab(actual, pd.Series([classes[at] for at in guesses]), margins=margins)
    table.to_excel(book := io.BytesIO())
    expected = [[guesses.count(0), 0, 2 - guesses.count(0)], [0, 0, 1], [0, 0, 1]]
    for source in (table.to_csv(), book):
        matrix = read_matrix(source)
        assert (matrix.labels, matrix.counts.tolist()) == (tuple(classes), expected)


@pytest.mark.parametrize(
    ("text", "answer", "counts"),
    [
        ("predicted,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("المتوقعة/الفعلية,a,b,c\n" + BODY, {"rows": "actual"}, TEN),
        ("3,3,0,6\n0,2,1,3\n0,0,1,1\n3,5,2,10\n", {"totals": True}, TEN),
        ("3,3,0,6\n0,2,1,3\n0,0,1,1\n", {"totals": True}, TEN),
        (",a,b,\na,1,2,3\nb,3,4,7\n,4,6,10\n", {"totals": True}, [[1, 2], [3, 4]]),
        (",a,b,n\na,1,2,3\nb,3,4,7\n", {"totals": True}, [[1, 2], [3, 4]]),
        ("1,0,1\n0,1,1\n1,1,2\n", {"totals": False}, [[1, 0, 1], [0, 1, 1], [1, 1, 2]]),
        (",a,all\na,1,2\nall,3,4\n", {"totals": False}, [[1, 2], [3, 4]]),
        (",a,b\na,1,\nb,3,4\n", {"blank": 0}, [[1, 0], [3, 4]]),
        ("0,1,2\n1,5,3\n2,4,9\n", {"names": True}, [[5, 3], [4, 9]]),
        ("0.5,0.5\n0.25,0.75\n", {"weighted": True}, [[0.5, 0.5], [0.25, 0.75]]),
        ("1.200;3\n4;5\n", {"decimal": ","}, [[1200, 3], [4, 5]]),
        (",a,c\na,1,2\nb,3,4\n", {"labels": "abc"}, [[1, 0, 2], [3, 0, 4], [0, 0, 0]]),
        (BARE + "Made on Monday\n", {"skip": [4]}, TEN),
        (",a,A\na,1,2\nA,3,4\n", {"spellings": "separate"}, [[1, 2], [3, 4]]),
    ],
)
def test_each_question_names_its_argument(language, text, answer, counts):
    error = refusal(text)
    assert [settled_by(error)] == list(answer)
    assert f"{settled_by(error)}=" in str(error)
    assert read_matrix(text, **answer).counts.tolist() == counts


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (",a,b,Total\na,1,2,3\nb,3,4,8\n", "totals.wrong"),
        (",a,b,recall\na,1,1,0.5\nb,0,4,1\n", "fault.score"),
        (",a,b\na,1,x\nb,3,4\n", "fault.not_a_number"),
        (",a,b\na,1,-2\nb,3,4\n", "fault.out_of_range"),
        (",a,b\na,1,2\na,3,4\n", "fault.name_twice"),
        (",x,y\na,1,2\nb,3,4\n", "fault.axes_differ"),
        ("1,2,7\n3,4,5\n", "fault.not_square"),
        ("actual,predicted\na,b\n", "fault.no_counts"),
        ("1,2\n" * 3000, "fault.matrix_too_large"),
    ],
    ids=lambda value: value[:24],
)
def test_faults(language, text, key):
    assert refusal(text).cause.key.endswith(f".{key}.cause")


def test_labels_name_a_bare_matrix_and_order_a_named_one():
    assert read_matrix(BARE, labels="xyz").labels == ("x", "y", "z")
    assert read_matrix(BODY, labels="cba").counts.tolist() == [[1, 0, 0], [1, 2, 0], [0, 3, 3]]


@pytest.mark.parametrize("size", [2, 3, 30])
def test_a_matrix_pasted_as_python_prints_it(size):
    counts = np.arange(size * size).reshape(size, size) ** 2 + 1
    saved = io.StringIO()
    np.savetxt(saved, counts)
    printed = [counts, repr(counts.astype(np.int32)), counts * 1.0, counts.tolist()]
    for text in (*printed, saved.getvalue()):
        assert read_matrix(f"{text}\n").counts.tolist() == counts.tolist()


def test_a_printed_crosstab_keeps_its_names_and_is_questioned_if_turned():
    actual, predicted = pd.Series(list("aaab"), name="actual"), pd.Series(list("abbb"), name="pred")
    matrix = read_matrix(str(pd.crosstab(actual, predicted, margins=True)))
    assert (matrix.labels, matrix.counts.tolist()) == (("a", "b"), [[1, 2], [0, 1]])
    assert read_matrix(str(pd.crosstab(np.array([0, 0, 1]), np.array([0, 1, 1])))).labels == (0, 1)
    turned = str(pd.crosstab(predicted, actual))
    with pytest.raises(InputError, match="rows="):
        read_matrix(turned)
    assert read_matrix(turned, rows="predicted").counts.tolist() == [[1, 2], [0, 1]]
