import io
import re

import numpy as np
import pandas as pd
import pytest

import ihkam
from ihkam import InputError, read_matrix

TEN = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]
BODY = "a,3,3,0\nb,0,2,1\nc,0,0,1\n"
TURNED = "a,3,0,0\nb,3,2,0\nc,0,1,1\n"
BARE = "3,3,0\n0,2,1\n0,0,1\n"
NUMBERED = "0,3,3,0\n1,0,2,1\n2,0,0,1\n"
CARET = """Confusion Matrix and Statistics

          Reference
Prediction a b c
         a 3 0 0
         b 3 2 0
         c 0 1 1

Overall Statistics
               Accuracy : 0.6
                 95% CI : (0.2624, 0.8784)

                     Class: a Class: b Class: c
Sensitivity            0.5000   0.6667   1.0000
Pos Pred Value         1.0000   0.4000   0.5000
"""
WEKA = """=== Confusion Matrix ===

 a b c   <-- classified as
 3 3 0 | a = cat
 0 2 1 | b = dog
 0 0 1 | c = fox
"""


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
        ",Reference,,\nPrediction,a,b,c\n" + TURNED,
        ",,a,b,c\n,a,3,0,0\nالمتوقعة,b,3,2,0\n,c,0,1,1\n",
        ",true a,true b,true c\npred_a,3,0,0\npred_b,3,2,0\npred_c,0,1,1\n",
        "Results,,,2024-05-01\nRun,7,,\n,a,b,c\n" + BODY + "\nAccuracy,0.6,,\nMade on Monday\n",
        ",a,b,c\n" + BODY + "Accuracy:,60%\n",
        ",a,b,c\na,3,3,0\n\nb,0,2,1\n\nc,0,0,1\n",
        ",a,b,c,Gesamt\na,3,3,0,6\nb,0,2,1,3\nc,0,0,1,1\nGesamt,3,5,2,10\n",
        ",a,b,c,n\na,3,3,0,6\nb,0,2,1,3\nc,0,0,1,1\nfound,3,5,2,10\n",
        ",Jumla,a,b,c\nJumla,10,3,5,2\na,6,3,3,0\nb,3,0,2,1\nc,1,0,0,1\n",
        "Count of id,predicted,,,\nactual,a,b,c,Grand Total\n"
        "a,3,3,,6\nb,,2,1,3\nc,,,1,1\nGrand Total,3,5,2,10\n",
        "عدد من رقم,تسميات الأعمدة,,,\nتسميات الصفوف,a,b,c,الإجمالي الكلي\n"
        "a,3,3,,6\nb,,2,1,3\nc,,,1,1\nالإجمالي الكلي,3,5,2,10\n",
        ",,الفئة الفعلية,,\n,,a,b,c\nالفئة المتوقعة,a,3,0,0\n,b,3,2,0\n,c,0,1,1\n",
        ",,Predicted,Predicted,Predicted\n,,a,b,c\nActual,a,3,3,0\nActual,b,0,2,1\nActual,c,0,0,1\n",
        "| | a | b | c |\n|---|---|---|---|\n"
        "| a | 3 | 3 | 0 |\n| b | 0 | 2 | 1 |\n| c | 0 | 0 | 1 |\n",
        "actual \\ predicted a b c\na 3 3 0\nb 0 2 1\nc 0 0 1\n",
        "    pred\ntruth a b c\n    a 3 3 0\n    b 0 2 1\n    c 0 0 1\n",
        ",Confusion matrix,,\n,a,b,c\n" + BODY,
        "Results\n  a b c\na 3 3 0\nb 0 2 1\nc 0 0 1\n",
        ",a فعلية,b فعلية,c فعلية\n" + TURNED,
        "sep=,\na,b,c\n" + BARE,
        "Count of actual,Column Labels,,,\nRow Labels,a,b,c,Grand Total\n"
        "a,3,3,,6\nb,,2,1,3\nc,,,1,1\nGrand Total,3,5,2,10\n",
        "actual,a,b,c\n,3,3,0\n,0,2,1\n,0,0,1\n",
        CARET,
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
        ",Results,\n" + BARE,
        "0,1,2\n" + BARE,
        "Year:,2024\n" + BARE + "Made on Monday\n",
        "Model A,,2024-05-01\n" + BARE,
        f"Confusion Matrix:\n{np.array(TEN)}\n",
        f"Confusion matrix, without normalization\n{np.array(TEN)}\nAccuracy: 0.6\n",
        f"مصفوفة الالتباس للنموذج\n{np.array(TEN)!r}\n",
        f"Fold 1 of 5: {TEN}\n",
        "C =\n\n     3     3     0\n     0     2     1\n     0     0     1\n",
        "Confusion matrix\n3 3 0\n0 2 1\n0 0 1\n",
        f"{pd.DataFrame(TEN)}\n",
        ",0,1,2,All\n0,3,3,0,6\n1,0,2,1,3\n2,0,0,1,1\nAll,3,5,2,10\n",
        ",2,1,0\n0,0,3,3\n1,1,2,0\n2,1,0,0\n",
        ",actual,0,1,2\n0,0,3,3,0\n1,1,0,2,1\n2,2,0,0,1\n",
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
        (",a,b,\na,1,2,3\nb,2,1,3\n,3,3,6\n", {"totals": True}, [[1, 2], [2, 1]]),
        (",a,b,n\na,1,2,3\nb,3,4,7\n", {"totals": True}, [[1, 2], [3, 4]]),
        ("1,0,1\n0,1,1\n1,1,2\n", {"totals": False}, [[1, 0, 1], [0, 1, 1], [1, 1, 2]]),
        (",a,all\na,1,2\nall,3,4\n", {"totals": False}, [[1, 2], [3, 4]]),
        (",a,b\na,1,\nb,3,4\n", {"blank": 0}, [[1, 0], [3, 4]]),
        ("0,1,2\n1,5,3\n2,4,9\n", {"names": True}, [[5, 3], [4, 9]]),
        ("0.5,0.5\n0.25,0.75\n", {"weighted": True}, [[0.5, 0.5], [0.25, 0.75]]),
        ("1.200;3\n4;5\n", {"decimal": ","}, [[1200, 3], [4, 5]]),
        (",a,c\na,1,2\nb,3,4\n", {"labels": "abc"}, [[1, 0, 2], [3, 0, 4], [0, 0, 0]]),
        (",a,A\na,1,2\nA,3,4\n", {"spellings": "separate"}, [[1, 2], [3, 4]]),
        ("Classified \\ Reference,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("Map / Field,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        (",Reference,,\nMap,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("Reference\nPrediction,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        (",,Target,,\n,,a,b,c\nOutput,a,3,0,0\n,b,3,2,0\n,c,0,1,1\n", {"rows": "predicted"}, TEN),
        ("النظام \\ الخبير,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        (
            ",a,b,c,%\na,3,3,0,50.0\nb,0,2,1,66.7\nc,0,0,1,100.0\n%,100,40,50,60\n",
            {"scores": True},
            TEN,
        ),
        ("actual → / predicted ↓,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("rows: predicted; columns: actual\n,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("الصفوف: المتوقَّعة\n,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("a b c\n3 3 0\n0 2 1\n0 0 1\n", {"names": True}, TEN),
        (",a,b,c,recall\na,3,3,0,0.5\nb,0,2,1,0.67\nc,0,0,1,1\n", {"scores": True}, TEN),
        (
            ",a,b,c,PA\na,3,3,0,50%\nb,0,2,1,66.7%\nc,0,0,1,100%\nUA,100%,40%,50%,60%\n",
            {"scores": True},
            TEN,
        ),
        (
            ";a;b;c;Summe;Fehler\na;3;3;0;6;0,5\nb;0;2;1;3;0,33\nc;0;0;1;1;0\nSumme;3;5;2;10;0,4\n",
            {"scores": True},
            TEN,
        ),
        (",a,b,c,الاسترجاع\na,3,3,0,٥٠\nb,0,2,1,٦٧\nc,0,0,1,١٠٠\n", {"scores": True}, TEN),
        ("3,3,0,0.5\n0,2,1,0.67\n0,0,1,1\n1,0.4,0.5,0.6\n", {"scores": True}, TEN),
        ("Dataset:,gold,,\n,a,b,c\n" + BODY, {"rows": "actual"}, TEN),
        ("Rows are predictions\n a b c\n" + TURNED.replace(",", " "), {"rows": "predicted"}, TEN),
        (",a,b,c,x\na,3,3,0,3\nb,0,2,1,1\nc,0,0,1,0\nx,0,3,1,4\n", {"scores": True}, TEN),
        (",a,b\na,5,1\nb,2,3\n\n,a,b\na,6,2\nb,1,9\n", {"skip": (5, 6, 7)}, [[5, 1], [2, 3]]),
        (",Expert,,\n,a,b,c\n" + TURNED, {"rows": "predicted"}, TEN),
        ("Real Madrid,Real Betis\n5,1\n2,3\n", {"rows": "actual"}, [[5, 1], [2, 3]]),
        ("10,1,2,3\n1,3,3,0\n2,0,2,1\n3,0,0,1\n", {"names": True}, TEN),
        (",a,b,c\n" + BODY + "n,10,,\n", {"scores": True}, TEN),
        (
            ",a,b,UA,K\na,5,1,0.71,0\nb,2,3,0.75,0\nPA,0.83,0.6,0,0\nK,0,0,0,0.4\n",
            {"scores": True},
            [[5, 1], [2, 3]],
        ),
        (",a,b,c,Kappa\na,3,3,0,0.44\nb,0,2,1,0.2\nc,0,0,1,0.62\n", {"scores": True}, TEN),
        (",a,b,c,rank\na,3,3,0,3\nb,0,2,1,2\nc,0,0,1,1\n", {"scores": True}, TEN),
        (",a,b,c\n" + BODY + "Errors,0,3,1\n", {"scores": True}, TEN),
        (",a,b,c\n" + BODY + "UA,100,40,50\n", {"scores": True}, TEN),
        (",a,b,c\n" + BODY + "NPV,57,80,100\n", {"scores": True}, TEN),
        (",a,b,c\na,5,1,1\nb,2,3,0\n", {"scores": False}, [[5, 1, 1], [2, 3, 0], [0, 0, 0]]),
        (",a,b\na,5,1\nb,2,3\nsupport,1,0\n", {"scores": False}, [[5, 1, 0], [2, 3, 0], [1, 0, 0]]),
        ("Confusion Matrix\n50 10\n5 35\n", {"names": False}, [[50, 10], [5, 35]]),
        ("species,1\n0,5\n1,3\n", {"names": True}, [[0, 5], [0, 3]]),
        (
            ",a,b\na,5,1\nb,2,3\nModel 2\n,a,b\na,6,0\nb,1,4\n",
            {"skip": (4, 5, 6, 7)},
            [[5, 1], [2, 3]],
        ),
        (",a,b\na,5,1\nchecked,by me\nb,2,3\n", {"skip": (3,)}, [[5, 1], [2, 3]]),
        (",a,b\na,5,-\nb,2,3\n", {"blank": 0}, [[5, 0], [2, 3]]),
        (",a,b\na,5,1\nb,,\n", {"blank": 0}, [[5, 1], [0, 0]]),
    ],
)
def test_each_question_names_its_argument(language, text, answer, counts):
    error = refusal(text)
    assert [error.argument] == list(answer)
    assert f"{error.argument}=" in error.remedy and "`" not in error.cause
    assert error.argument in ("weighted", "labels", "decimal", "spellings") or (
        answer.items() <= set(error.answers)
    )
    assert read_matrix(text, **answer).counts.tolist() == counts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            ",a,b,Total\na,1,2,3\nb,3,4,8\n",
            "column 4 “Total” .* in row 3 “b”, the cells add up to 7",
        ),
        (",a,b,c,S\na,3,3,0,6\nb,0,2,1,3\nc,0,0,1,1\nS,3,5,4,10\n", "total"),
        (",a,b\na,1,x\nb,3,4\n", "Row 2, column 3 holds “x”"),
        (",a,b\na,1,-2\nb,3,4\n", "Row 2, column 3 holds -2"),
        (",a,b\na,1,2\na,3,4\n", "row 3 “a” has appeared before"),
        (",x,y\na,1,2\nb,3,4\n", "share no class"),
        ("actual,a,b,c\n" + NUMBERED, "square|share no class"),
        ("c,b,a,actual\n0,3,3,a\n1,2,0,b\n1,0,0,c\n", "Row 2, column 4 holds “a”"),
        (WEKA, "cannot be read as a number"),
        ("[3 3 0; 0 2 1; 0 0 1]\n", "holds “0;”"),
        ("     [,1] [,2]\n[1,]    5    1\n[2,]    2    3\n", "share no class"),
        ("1,2,7\n3,4,5\n", "do not form a square"),
        ("some,words\nand,more\n", "no block of counts"),
        ("1,2\n" * 3000, "limit of 2,000"),
        (f"{np.ones((40, 40), int)}\n", "“...”"),
        (f"{pd.DataFrame(np.ones((90, 90), int))}\n", r"\.\.\.|holds counts too"),
        (",a,b\na,75%,25%\nb,40%,60%\n", "shares"),
        (",a,b\na,100%,0%\nb,100%,0%\n", "shares"),
        (",a,b,n\na,0.75,0.25,40\nb,0.4,0.6,10\n", "shares"),
        (",a,b,Total\na,62.5,37.5,100\nb,40,60,100\n", "shares"),
        ("0.3,0.3,0.3\n0,0.7,0.3\n0,0,1\n", "shares"),
    ],
    ids=lambda value: value[:24],
)
def test_faults(text, cause):
    assert re.search(cause, refusal(text).cause)


@pytest.mark.parametrize("first", ["Real", "True", "حقيقي", "Actual", "predicted", "recall"])
@pytest.mark.parametrize("layout", [",{0},Fake\n{0},50,10\nFake,5,35\n", "{0},50,10\nFake,5,35\n"])
def test_no_class_name_is_taken_for_a_heading(first, layout):
    for text in (layout, layout.replace(",", " ")):
        matrix = read_matrix(text.format(first))
        assert matrix.labels == (first, "Fake")
        assert matrix.precision("macro") == pytest.approx(0.84343, abs=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "1,1\n1,1\n",
        "1,0,0\n0,1,0\n0,0,1\n",
        "90,10\n20,80\n",
        "1,0\n1,0\n",
        "0,1\n1,0\n",
        "1,2,3\n4,5,9\n1,1,7\n",
        "1,0,1\n0,1,1\n1,1,9\n",
        "0.5,2\n1.5,3\n",
        "3,0\n0,0.5\n",
    ],
)
def test_true_matrices_that_look_like_something_else(text):
    assert (
        read_matrix(text).counts.tolist() == np.loadtxt(io.StringIO(text), delimiter=",").tolist()
    )


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted,n\na,a,3\na,b,1\nb,b,2\n",
        "Results\njudge,system,items\na,a,3\na,b,1\nb,b,2\n",
        "a,a,3\na,b,1\nb,b,2\n",
        "predicted,actual,n\n0,0,3\n1,0,1\n1,1,2\n",
        "y,p,count\n0,0,3\n0,1,1\n1,1,2\n",
        "id,actual,predicted\n1,0,0\n2,0,0\n3,0,0\n4,0,1\n5,1,1\n6,1,1\n",
    ],
)
def test_a_list_is_told_what_it_is_with_a_line_that_works(text, language, tmp_path):
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    error = refusal(tmp_path / "mine.csv")
    assert error.answers == (("reader", "read_predictions"),)
    matrix = eval(re.search("`(.*)`", error.remedy)[1], {"ihkam": ihkam})
    assert matrix.counts.tolist() == [[3, 1], [0, 2]]


def test_totals_that_are_promised_must_be_there():
    assert "No row or column adds up" in refusal(BARE, totals=True).cause


def test_what_is_left_out_is_listed():
    text = "Results\n,a,b,recall,note\na,1,1,0.5,hard\nb,0,4,1,\nTotal,1,5,,\n"
    assert re.search(
        "totals.*row 1.*column 5.*column 4 “recall”",
        repr(read_matrix(text, scores=True)),
        re.DOTALL,
    )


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


def test_a_printed_crosstab_keeps_its_names_and_its_sides():
    actual, predicted = pd.Series(list("aaab"), name="actual"), pd.Series(list("abbb"), name="pred")
    matrix = read_matrix(str(pd.crosstab(actual, predicted, margins=True)))
    assert (matrix.labels, matrix.counts.tolist()) == (("a", "b"), [[1, 2], [0, 1]])
    assert read_matrix(str(pd.crosstab(np.array([0, 0, 1]), np.array([0, 1, 1])))).labels == (0, 1)
    assert read_matrix(str(pd.crosstab(predicted, actual))).counts.tolist() == [[1, 2], [0, 1]]
