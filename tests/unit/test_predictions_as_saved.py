"""Files of predictions as people really have them: the right number, or one true question."""

import json
import warnings

import pandas as pd
import pytest
from tests.unit.test_read_predictions import PAIRS, TEN, lines, refusal, workbook

import ihkam
from ihkam import Multilabel, preview, read_predictions


def run_remedy(error):
    """What the longest piece of code in a remedy gives."""
    *steps, last = max(error.remedy.split("`")[1::2], key=len).split("; ")
    names = {"ihkam": ihkam}
    with warnings.catch_warnings(action="ignore"):
        exec("\n".join(steps), names)
        return eval(last, names)


def answered(source, argument, **given):
    """The result of the first answer that the error offers for this argument."""
    answer = dict(reversed(refusal(source, **given).answers))[argument]
    return read_predictions(source, **given | {argument: answer})


def saved(folder, content, name="results.csv"):
    (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


SETS = [("ab", "a"), ("c", "c"), ("cd", "dc")]


@pytest.mark.parametrize(
    "write",
    [*(mark.join for mark in (",", ", ", ";", "|", "، ", "+", " ")), lambda one: str(list(one))],
)
@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_several_labels_in_a_cell_get_the_line_for_multilabel(language, write, form, tmp_path):
    frame = pd.DataFrame(SETS, columns=["actual", "predicted"]).map(write)
    getattr(frame, "to_csv" if form == "csv" else "to_excel")(path := tmp_path / f"sets.{form}")
    scored = run_remedy(refusal(path))
    assert isinstance(scored, Multilabel)
    assert (scored.labels, scored.recall("micro")) == (tuple("abcd"), 0.8)
    assert answered(path, "labels").counts.sum() == 3


@pytest.mark.parametrize(
    "names",
    [
        ("Paris, France", "Paris, Texas", "Lyon, France"),
        ("good", "good, but slow", "bad"),
        ("tench, Tinca tinca", "goldfish", "tiger cat"),
        ("very good", "good", "very bad"),
        ("1,000-2,000", "2,000-3,000", "more"),
        ("سياسة، داخلية", "رياضة", "A+"),
    ],
)
def test_a_class_whose_name_holds_a_mark_still_reads(names):
    matrix = read_predictions(lines(row='"{a}","{p}"', names=names))
    assert matrix.precision("macro") == pytest.approx(0.63333, abs=1e-5)


@pytest.mark.parametrize(
    ("rows", "recall"),
    [
        ('"a,b",a\nc,\n"c,d","d,c"', 0.6),
        ('"[1, 0, 0]","[1, 0, 0]"\n"[0, 1, 1]","[0, 0, 1]"', 2 / 3),
        ("[1. 0.],[1. 0.]\n[0. 1.],[1. 0.]", 0.5),
        ("O B-PER I-PER,O B-PER O\nO O,O O", 0.8),
        ("\"['O', 'B-PER']\",\"['O', 'O']\"\n['O'],['O']", 2 / 3),
    ],
)
def test_each_kind_of_list_in_a_cell_gets_its_own_line(language, rows, recall, tmp_path):
    error = refusal(saved(tmp_path, "actual,predicted\n" + rows))
    assert run_remedy(error).recall("micro") == pytest.approx(recall)


@pytest.mark.parametrize("form", ["lines", "records", "columns"])
def test_json_gets_the_pandas_line(language, form, tmp_path):
    records = [
        {"text": "نص، آخر", "gold": actual, "pred": predicted} for actual, predicted in PAIRS
    ]
    text = {
        "lines": "\n".join(map(json.dumps, records)),
        "records": json.dumps(records, indent=2, ensure_ascii=False),
        "columns": pd.DataFrame(records).to_json(),
    }[form]
    error = refusal(saved(tmp_path, text, "results.txt"))
    assert "JSON" in error.cause
    assert run_remedy(error).counts.tolist() == TEN


def test_two_files_of_labels_get_the_line_that_reads_them(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, column in zip(("gold.txt", "pred.txt"), zip(*PAIRS, strict=True), strict=True):
        saved(tmp_path, "\n".join(column) + "\n", name)
    for error in (refusal("gold.txt", actual="pred.txt"), refusal("gold.txt")):
        assert run_remedy(error).counts.tolist() == TEN


@pytest.mark.parametrize("columns", [{}, {"actual": 1, "predicted": 2}])
@pytest.mark.parametrize(
    "text",
    [
        "3,3,0\n0,2,1\n0,0,1\n",
        ",A,B,C\nA,3,3,0\nB,0,2,1\nC,0,0,1\n",
        ",0,1,2\n0,3,3,0\n1,0,2,1\n2,0,0,1\n",
        "actual,A,B,C,All\nA,3,3,0,6\nB,0,2,1,3\nC,0,0,1,1\nAll,3,5,2,10\n",
        "النتائج\n;قطة;كلب;طائر\nقطة;3;3;0\nكلب;0;2;1\nطائر;0;0;1\n",
        ",Predicted A,Predicted B,Predicted C\nActual A,3,3,0\nActual B,0,2,1\nActual C,0,0,1\n",
    ],
)
def test_a_matrix_gets_the_line_that_reads_it(language, text, columns, tmp_path):
    error = refusal(saved(tmp_path, text), **columns)
    assert error.answers == (("reader", "read_matrix"),)
    assert run_remedy(error).counts.tolist() == TEN


@pytest.mark.parametrize("name", ["Obs", "ref", "المرجع"])
@pytest.mark.parametrize("number", [str, "case-{}".format, lambda n: str(n * 7 % 101)])
def test_a_column_of_all_different_values_is_never_picked_unasked(name, number):
    rows = [f"{number(n)},{a},{p}\n" for n, (a, p) in enumerate(PAIRS * 10, 1)]
    body = "".join(rows).translate(str.maketrans("abc", "012"))
    assert read_predictions(f"{name},target,pred\n{body}").columns["actual"] == "target"
    assert preview(f"{name},target,pred\n{body}").actual == "target"
    assert refusal(f"{name},judge,pred\n{body}").argument == "actual"
    assert refusal(f"guess,gold,system\n{body}").argument == "predicted"


def test_one_item_for_each_class_is_not_a_column_of_ids():
    text = "actual,predicted\n" + "".join(f"{n},{n - n % 5 // 4}\n" for n in range(100))
    assert read_predictions(text).precision("micro") == 0.8


def test_rare_classes_raise_no_question():
    rare = "".join(f"c{n},c{n + 50 * (n % 3 != 1)}\n" for n in range(30))
    assert read_predictions("actual,predicted\n" + rare).counts.trace() == 10


NUMBERED = [["no.", "judge", "system"], *([n, *pair] for n, pair in enumerate(PAIRS, 1))]


@pytest.mark.parametrize(
    "above",
    [[["Results", None, "2026-01-04"], []], [["Results"], ["by", "Huda"]], [[], [None, "Results"]]],
)
def test_an_unfamiliar_header_is_found_under_titles(above):
    content = workbook(Data=above + NUMBERED)
    assert (preview(content).columns, preview(content).header) == (tuple(NUMBERED[0]), 3)
    assert read_predictions(content, "judge", "system").counts.tolist() == TEN
    assert ("header", 3) in refusal(content, actual=1, predicted=2).answers


def test_a_header_under_a_title_as_wide_as_the_table_is_not_counted():
    content = workbook(Data=[["Results", "first run", "2026-01-04"], *NUMBERED])
    assert [row.number for row in preview(content).top[:2]] == [1, 2]
    assert refusal(content, actual=1, predicted=2, header=1).rows == (2,)
    matrix = read_predictions(content, 1, 2, header=2)
    assert (matrix.counts.tolist(), matrix.columns["actual"]) == (TEN, "judge")


@pytest.mark.parametrize("fault", ["#N/A", "#REF!", "#DIV/0!", "=Sheet2!A1"])
@pytest.mark.parametrize("copies", [1, 30])
def test_a_row_of_failed_formulas_does_not_vanish(language, fault, copies):
    rows = [["actual", "predicted"], *PAIRS * copies, [fault, fault], ["a", fault], *PAIRS]
    error = refusal(content := workbook(Data=rows))
    assert error.rows == (10 * copies + 2, 10 * copies + 3)
    assert fault in error.cause or fault.startswith("=")
    assert answered(content, "skip").counts.sum() == 10 * copies + 10


@pytest.mark.parametrize("gap", ["nan", "NaN", "NA", "<NA>", "NULL", "None", "", " "])
@pytest.mark.parametrize("names", ["012", ("0.0", "1.0", "2.0"), "٠١٢"])
def test_a_gap_among_numbers_is_a_missing_label(gap, names):
    text = lines(names=names) + f"{names[0]},{gap}\n{gap},7\n"
    error = refusal(text)
    assert (error.argument, error.rows) == ("blank", (12, 13))
    without = read_predictions(text, blank=False)
    assert (without.counts.tolist(), without.origin.skipped) == (TEN, (12, 13))
    assert read_predictions(text, blank="none").class_counts.actual.sum() == 12


def test_a_gap_among_truth_values_and_a_declared_word():
    assert refusal("actual,predicted\nTrue,True\nFalse,nan\n").rows == (3,)
    assert read_predictions("actual,predicted\n1,1\n2,None\n", labels=[1, 2, "None"]).counts[1, 2]


@pytest.mark.parametrize("word", ["?", "error", "غير معروف"])
def test_other_text_among_numbers_is_asked_about_once(word):
    text = lines(names="012") + f"0,{word}\n1,{word}\n"
    assert answered(text, "skip").counts.tolist() == TEN
    assert answered(text, "keep").labels[-1] == word


@pytest.mark.parametrize(
    "row", ["Summe,10", "Checked by Huda,Monday", "judge,system", "المصدر,الوزارة", "(n),(n)"]
)
@pytest.mark.parametrize("place", [1, 11])
def test_a_row_that_shares_no_label_is_asked_about(language, row, place):
    rows = lines().splitlines()
    text = "\n".join([*rows[:place], row, *rows[place:]])
    assert refusal(text).rows == (place + 1,)
    assert answered(text, "skip").counts.tolist() == TEN
    assert answered(text, "keep").counts.sum() == 11


@pytest.mark.parametrize("footer", ["a,60\nb,30", "kappa,0.4\nMCC,0.4", "Genauigkeit,67%"])
def test_numbers_below_words_are_asked_about(language, footer):
    error = refusal(lines() + footer)
    assert (error.argument, error.rows[0]) == ("skip", 12)


def test_a_short_file_does_not_count_its_sums():
    assert refusal("id,actual,predicted\n1,1,0\n2,1,1\n3,0,0\n4,1,1\nTotal,3,2\n").rows == (6,)


def test_the_class_for_missing_labels_is_not_doubted():
    assert read_predictions(lines(names="012") + "0,\n", blank="none").labels[-1] == "none"


GROUPS = "actual,predicted,n\na,a,3\na,b,3\nb,b,2\nb,c,1\nc,c,1\n"


@pytest.mark.parametrize(
    "totals", ["X,X,10", "Σύνολο,,10", "a,Ges.,6\nb,Ges.,3\nc,Ges.,1", ",a,3\n,b,5\n,c,2"]
)
def test_totals_among_grouped_counts_are_told_by_their_arithmetic(totals):
    assert answered(GROUPS + totals, "skip", count="n").counts.tolist() == TEN


def test_a_class_called_total_can_be_kept():
    grouped = GROUPS.replace("c,", "total,")
    assert answered(grouped, "keep", count="n").counts.tolist() == TEN
    assert answered(lines() + "total,a\n", "keep").labels[-1] == "total"


def test_counts_are_noticed_in_any_place_and_under_any_name():
    text = "k,actual,predicted\n3,a,a\n3,a,b\n2,b,b\n1,b,c\n1,c,c\n"
    assert refusal(text).answers == (("count", "k"), ("count", False))


def test_grouped_shares_and_counts_beside_other_columns_are_noticed():
    pairs = pd.DataFrame(PAIRS, columns=["actual", "predicted"])
    shares = pairs.value_counts(normalize=True).to_csv()
    assert answered(shares, "weight").precision("micro") == pytest.approx(0.6)
    beside = pairs.value_counts().reset_index(name="qty").assign(share=0.1, note="x").to_csv()
    assert answered(beside, "count").counts.tolist() == TEN


@pytest.mark.parametrize("row", ["Sum,37,37", "mean,0.5,0.9", ",accuracy,0.6"])
def test_a_closing_row_under_numbered_classes_is_asked_about(row):
    text = lines("id,actual,predicted", "{n},{a},{p}", "012") + row
    assert answered(text, "skip").counts.tolist() == TEN


def test_sides_that_share_only_some_names_are_asked_about():
    text = "actual,predicted\n" + "pos,positive\nneg,negative\nneutral,neutral\n" * 5
    assert "(neg, pos)" in refusal(text).cause
    assert len(answered(text, "labels").labels) == 5


def test_measurements_on_both_sides_are_not_classes():
    text = "actual,predicted\n" + "".join(f"{n / 4},{n / 10}\n" for n in range(40))
    assert refusal(text).argument == "predicted"


def test_messages_and_lists_number_columns_alike():
    text = "1,a,a\n2,b,b\n3,a,\n4,b,a\n"
    assert "column 1, column 2, column 3" in refusal(text, header=False).cause
    assert "in column 3" in refusal(text, actual=1, predicted=2).cause
    assert "Predicted column: column 3" in repr(read_predictions(text, 1, 2, blank="b"))


@pytest.mark.parametrize("name", ["قطة", "é", "–", "٣", "😊"])
@pytest.mark.parametrize("row", ["{a}\t{p}\t1300", "{a}\t{p}\t#@$%^{n}"])
def test_valid_utf8_is_always_read_as_utf8(language, name, row):
    text = lines("actual\tpredicted\tx", row, ["cat", "dog", name])
    assert name in read_predictions(text.encode()).labels


def test_windows_1256_is_arabic_when_the_language_is():
    ihkam.set_language("ar")
    row = "This is a long English sentence about the picture number {n},{a},{p}"
    text = lines("text,actual,predicted", row, ["قطة", "كلب", "نمر"])
    assert read_predictions(text.encode("cp1256")).labels == ("قطة", "كلب", "نمر")


TWEETS = '"سطر، أول\nو""ثان""",a,a\n\nنص,b,a\r\n' * 2_000


@pytest.mark.parametrize(
    ("row", "argument"),
    [("x,a", "skip"), ("x,a,a,a", "skip"), ("x,a,", "blank"), ("x,A,a", "spellings")],
)
def test_rows_keep_their_numbers_far_down_a_long_file(row, argument):
    text = f"text,actual,predicted\n{TWEETS}{row}\n{TWEETS}"
    error = refusal(text)
    assert (error.argument, error.rows[-1]) == (argument, 8_002)
    assert read_predictions(text, skip=8_002).counts.tolist() == [[4_000, 0], [4_000, 0]]


def test_commas_in_prose_do_not_make_lines_look_like_rows():
    text = lines("text,gold,pred", '"Well, yes, no\nand maybe",{a},{p}')
    assert read_predictions(text).counts.tolist() == TEN


def test_a_short_row_is_not_padded_where_the_last_column_may_be_empty():
    rows = "1,a,b,\n" * 5_000
    assert refusal(f"id,actual,predicted,note\n{rows}a,b,\n{rows}").rows == (5_002,)


def test_a_stray_quote_swallows_no_rows_far_down_a_long_file():
    rows = "x,a,b\nx,b,b\n" * 2_500
    text = f'text,actual,predicted\n{rows}"x,a,a\nx,a,a\nx",a,a\n{rows}'
    assert "rows 5002 to 5004" in refusal(text).cause
    assert read_predictions(text, quotes=False).counts[0, 0] == 3
