import io
import time
import unicodedata
import zipfile
from datetime import datetime

import openpyxl
import pytest

import ihkam
from ihkam import InputError, preview, read_predictions, settled_by

PAIRS = list(zip("aaaaaabbbc", "aaabbbbbcc", strict=True))
TEN = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]
START = "actual,predicted\na,a\na,b\nb,b\n"


def lines(header="actual,predicted", row="{a},{p}", names="abc"):
    name = dict(zip("abc", names, strict=True))
    body = [row.format(a=name[a], p=name[p], n=n) for n, (a, p) in enumerate(PAIRS, start=1)]
    return "\n".join([header, *body]) + "\n"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        read_predictions(source, **options)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        lines(),
        lines().replace(",", ";"),
        lines().replace(",", "\t"),
        lines().replace(",", "،"),
        lines().replace(",", " , "),
        lines().replace("\n", "\r"),
        lines().replace("\n", "\r\r\n"),
        lines().rstrip(),
        lines() + ",\n  \n,,,\n",
        "Results, first run\n\n" + lines(),
        "sep=;\n" + lines().replace(",", ";"),
        lines(",Y_Pred,yTrue", "{n},{p},{a}"),
        lines('"label","prediction"', '"{n}","{a}","{p}"'),
        lines(row="{a},{p},"),
        lines(row="\u200f{a}\u00a0,\u202b{p}\u202c"),
        lines("الفئة الحقيقية,التصنيف المتوقَّع"),
        lines("الفعلى,التنبؤ"),
        lines("text,gold,pred", '"one, ""two""\nthree",{a},{p}'),
        lines("text,gold,pred", '5" disk,{a},{p}'),
        lines("text;gold;pred", "one, two, three;{a};{p}"),
        lines("text,gold,pred", "x" * 140_000 + ",{a},{p}"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_files_as_people_save_them_give_the_clean_result(text):
    matrix = read_predictions(text.encode())
    assert (matrix.labels, matrix.counts.tolist()) == (("a", "b", "c"), TEN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("header", ["actual,predicted", "الفعلية,المتوقعة"])
@pytest.mark.parametrize("names", ["أبج", ["إيجابي", "سلبي", "محايد"], ["خبر", "رأي", "نقد"]])
def test_arabic_in_each_encoding(encoding, header, names):
    matrix = read_predictions(lines(header, names=names).encode(encoding))
    assert (matrix.labels, matrix.counts.tolist()) == (tuple(names), TEN)
    assert matrix.encoding == encoding.removesuffix("-sig")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256"])
def test_arabic_that_first_appears_far_down(encoding):
    content = (START + "a,a\n" * 20_000 + "رياضة,رياضة\n" * 9000).encode(encoding)
    assert read_predictions(content).labels == ("a", "b", "رياضة")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1256"])
def test_a_long_file_with_no_latin_letters(encoding):
    content = ("الفعلية,المتوقعة\n" + "رياضة,صحة\nصحة,صحة\n" * 5000).encode(encoding)
    assert read_predictions(content).counts.tolist() == [[0, 5000], [0, 5000]]


def test_number_spellings_stay_apart_far_down_a_long_file():
    text = "actual,predicted\n" + "1.1,1.1\n" * 9000 + "1.10,1.1\n"
    assert refusal(text).rows == (9002,)


def test_encoding_overrides_the_guess():
    content = lines(names="абв").encode("cp1251")
    assert read_predictions(content, encoding="cp1251").labels == tuple("абв")
    error = refusal(content, encoding="utf-8")
    assert (settled_by(error), error.cause.values["row"]) == ("encoding", 2)


def test_every_kind_of_source(tmp_path):
    import ipywidgets

    path = tmp_path / "نتائج.csv"
    path.write_text(lines(), encoding="utf-8")
    entry = {"name": "a.csv", "type": "text/csv", "size": 1, "last_modified": datetime.now()}
    entry["content"] = memoryview(lines().encode())
    upload = ipywidgets.FileUpload()
    upload.value = (entry,)
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        in_memory = [lines(), io.StringIO(lines()), io.BytesIO(lines().encode())]
        for source in [path, str(path), upload, upload.value, entry, binary, text, *in_memory]:
            assert preview(source).actual == "actual"
            assert read_predictions(source).counts.tolist() == TEN


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("None,NA\nNA,NA\nnan,null", ("NA", "None", "nan", "null")),
        ("1,1.0\n2,2.0\n10,10.0", (1, 2, 10)),
        ("١,1\n٢,2", (1, 2)),
        ("ب,ب \nب ,ب", ("ب",)),
        (f"أ,{unicodedata.normalize('NFD', 'أ')}\n{unicodedata.normalize('NFD', 'أ')},أ", ("أ",)),
        ("cat,CAT\ndog,DOG", ("cat", "dog")),
        ("007,007\n010,010", ("007", "010")),
        ("<b>x</b>,$5$\n=1+1,=1+1", ("$5$", "<b>x</b>", "=1+1")),
        ("accuracy,macro\nmacro,macro", ("accuracy", "macro")),
    ],
)
def test_classes(rows, labels):
    matrix = read_predictions("actual,predicted\n" + rows)
    assert (matrix.labels, matrix.counts.sum()) == (labels, rows.count("\n") + 1)


@pytest.mark.parametrize(
    ("one", "other"),
    [("a", "A"), ("1.1", "1.10"), ("عَلَم", "عِلْم"), ("أمل", "امل"), ("مسؤول", "مسئول")],
)
def test_two_spellings_in_one_column_are_questioned(one, other):
    text = f"actual,predicted\n{one},{one}\n{other},{one}\n"
    assert settled_by(refusal(text)) == "spellings"
    assert read_predictions(text, spellings="merge").precision("micro") == 1
    assert read_predictions(text, spellings="separate").precision("micro") == 0.5
    assert read_predictions(text, labels=[one, other]).precision("micro") == 0.5


def test_hamza_is_questioned_between_the_columns_too():
    assert settled_by(refusal("actual,predicted\nأمل,امل\nب,ب\n")) == "spellings"


def test_declared_classes_keep_their_order_and_type():
    matrix = read_predictions("actual,predicted\n1.0,1\n2.0,1\n", labels=[3, 2, 1])
    assert (matrix.labels, matrix.counts[:, 2].tolist()) == ((3, 2, 1), [0, 1, 1])


GROUPED = "actual;predicted;{}\na;a;{}\na;b;2\nb;b;4\n"
QUOTED = 'text,actual,predicted\n"x,a,a\ny,a,b\nz",b,b\nw,a,a\n'


@pytest.mark.parametrize(
    ("text", "given", "row", "answer", "total"),
    [
        (START + "b,\n", {}, 5, {"blank": "none"}, 4),
        (START + "\nb\n", {}, 6, {"skip": [6]}, 3),
        (START + "b,b,b\n", {}, 5, {"skip": 5}, 3),
        (START + "Total,3\n", {}, 5, {"skip": [5]}, 3),
        (START + "accuracy,0.66\n", {}, 5, {"skip": [5]}, 3),
        (START + "\nChecked on Monday, twice\n", {}, 6, {"skip": [6]}, 3),
        (START + "predicted,actual\nb,a\n", {}, 5, {"skip": [5]}, 4),
        (START + "a,#N/A\na,a\n", {}, 5, {"skip": [5]}, 4),
        ("actual,predicted\n-,-\n0,1\n1,1\n", {}, 2, {"skip": [2]}, 2),
        ("actual,predicted\nالفعلية,المتوقعة\n0,1\n1,1\n", {}, 2, {"skip": [2]}, 2),
        ("a,b\n" + START, {}, 1, {"skip": [1]}, 3),
        (START + "c,a\n", {"labels": "ab"}, 5, {"labels": "abc"}, 4),
        ("actual,predicted\n0,cat\n1,cat\n", {}, None, {"labels": [0, 1, "cat"]}, 2),
        (QUOTED, {}, 2, {"quotes": False}, 4),
        (QUOTED, {}, 2, {"quotes": True}, 2),
        (QUOTED.replace('z"', "z"), {}, 2, {"quotes": False}, 4),
        (QUOTED.replace('z"', '"z'), {}, 2, {"quotes": False}, 4),
        (GROUPED.format("n", 3), {}, None, {"count": "n"}, 9),
        (GROUPED.format("COUNT(*)", 3), {}, None, {"count": False}, 3),
        (GROUPED.format("0", 3), {}, None, {"count": "0"}, 9),
        (GROUPED.format("الوزن", "0,5"), {}, None, {"weight": "الوزن"}, 6.5),
        (GROUPED.format("w", "1,250"), {"weight": "w"}, 2, {"decimal": ","}, 7.25),
        (GROUPED.format("n", "1.000"), {"count": "n"}, 2, {"decimal": ","}, 1006),
        (GROUPED.format("n", 3) + "a;All;5\nb;a;1", {"count": "n"}, 5, {"skip": [5]}, 10),
        ("x,y\na,a\nb,a\n", {"actual": 0, "predicted": 1}, 1, {"header": False}, 3),
        ("bird\tfish\ncat\tcat\ndog\tdog", {"actual": 0}, 1, {"header": False}, 3),
        ("0,1\n0,0\n1,1\n", {"actual": 0, "predicted": 1}, 1, {"header": True}, 2),
        ("a,a\n", {"actual": 0, "predicted": 1}, 1, {"header": False}, 1),
        ("a,b\na,a\nb,b\n", {"actual": "a", "predicted": "b"}, 1, {"header": True}, 2),
        ("actual,one,two\na,a,b\n", {}, None, {"predicted": "ONE"}, 1),
        ("actual,pred,pred\na,a,b\n", {"predicted": "pred"}, None, {"predicted": 2}, 1),
        ("actual predicted\na a\n", {}, 1, {"separator": " "}, 1),
    ],
)
def test_each_question_names_its_row_and_argument(language, text, given, row, answer, total):
    error = refusal(text, **given)
    assert [settled_by(error)] == list(answer)
    assert f"{settled_by(error)}=" in str(error)
    assert error.cause.values.get("row") == row
    assert read_predictions(text, **given | answer).counts.sum() == total
    assert settled_by(error) in dict(error.answers)
    assert "`" not in error.cause


@pytest.mark.parametrize(
    ("source", "options", "key"),
    [
        ("missing.csv", {}, "source.no_file"),
        (b"", {}, "source.empty"),
        ((), {}, "source.uploads"),
        ([1, 2], {}, "source.not_a_file"),
        (b"PK\x03\x04 cut short", {}, "source.other_format"),
        ("actual,predicted\n", {}, "row.none"),
        (START, {"actual": 0, "predicted": 0}, "column.twice"),
        (START, {"spellings": "yes"}, "argument.choice"),
        ("actual,predicted\n1,0.9\n0,0.2\n", {}, "labels.probabilities"),
        (GROUPED.format("w", "-2"), {"weight": "w"}, "numbers.out_of_range"),
        (GROUPED.format("w", "NaN"), {"weight": "w"}, "numbers.not_a_number"),
        (GROUPED.format("w", ""), {"weight": "w"}, "numbers.empty"),
        (GROUPED.format("n", "2.5"), {"count": "n"}, "numbers.not_whole"),
    ],
)
def test_faults(language, source, options, key):
    assert refusal(source, **options).cause.key.removesuffix(".cause") == f"files.{key}"


def test_a_file_without_a_header_keeps_its_first_row():
    text = lines("")
    assert settled_by(refusal(text)) == "actual"
    matrix = read_predictions(text, 0, 1)
    assert (matrix.counts.tolist(), matrix.origin.header_row) == (TEN, None)
    assert refusal("a,\n" + text, actual=0, predicted=1).cause.values["row"] == 1


@pytest.mark.parametrize("number", ["1234.5", "1234,5", "1.234,5", "1,234.5", "١٬٢٣٤٫٥"])
def test_spellings_of_a_weight(number):
    assert read_predictions(GROUPED.format("w", number), weight="w").counts[0, 0] == 1234.5


@pytest.mark.parametrize(
    ("name", "argument"),
    [
        ("Sample_Wt", "weight"),
        ("total_count", "count"),
        ("عدد الحالات", "count"),
        ("nRows", "count"),
    ],
)
def test_an_amount_column_is_never_passed_over(name, argument):
    assert settled_by(refusal(lines(f"actual,predicted,{name}", "{a},{p},2"))) == argument


def test_a_feature_is_not_taken_for_an_amount():
    text = lines("actual,predicted,word_count,body_weight", "{a},{p},2,70")
    assert read_predictions(text).counts.tolist() == TEN


def test_a_sparse_first_item_is_not_taken_for_a_title():
    text = "1,,,a,b\n" + lines("", "{n},x,y,{a},{p}")
    assert read_predictions(text, 3, 4).counts.sum() == 11


def test_weights_are_marked_and_counts_are_not():
    text = GROUPED.format("x", 3)
    assert read_predictions(text, weight="x").has_item_weights
    assert not read_predictions(text, count="x").has_item_weights


def test_the_result_shows_how_it_was_read(language):
    content = "gold,<i>guess\nرياضة,رياضة\ncat,CAT\n".encode("cp1256")
    matrix = read_predictions(content, predicted="<i>guess")
    assert matrix.columns == {"actual": "gold", "predicted": "<i>guess"}
    assert matrix.merged == {"cat": ("cat", "CAT")}
    for view in (repr(matrix), matrix._repr_html_()):
        assert all(fact in view for fact in ("gold", "guess", "cp1256", "CAT"))
    assert "<i>" not in matrix._repr_html_()


def test_a_repeated_header_is_left_out_and_listed():
    matrix = read_predictions(lines() + "\ufeff" + lines())
    assert (matrix.counts.sum(), matrix.origin.skipped) == (20, (12,))


def test_workbooks():
    rows = [[], [None, "Results"], [None, "actual", "predicted", "w"]]
    rows += [[None, 1, "1", 1.125], [None, 2.0, 1, "0,5"]]
    content = workbook(Notes=[["Read me"], ["first"]], Data=rows)
    matrix = read_predictions(content, 1, 2, "w")
    assert (matrix.labels, matrix.counts.tolist()) == ((1, 2), [[1.125, 0], [0.5, 0]])
    blank = workbook(Data=[*rows, [], [None, 1, None, 1]])
    assert refusal(blank, weight="w").cause.values["row"] == 7


def test_a_long_sheet_keeps_its_row_numbers_and_its_decimal_points():
    rows = [['one, "two"\nthree', "a", "b", 1.125]] * 1500
    rows = [["text", "actual", "predicted", "w"], ["", "a", "a", "0,5"], *rows]
    matrix = read_predictions(workbook(Data=rows), weight="w", quotes=False)
    assert matrix.counts.tolist() == [[0.5, 1687.5], [0, 0]]
    assert refusal(workbook(Data=[*rows, ["", "a", None, 1]]), weight="w").rows == (1503,)


def test_a_stored_number_does_not_settle_the_same_text_in_another_column():
    rows = [["x", "actual", "predicted", "w"], [1.125, "a", "a", "1.125"], [2, "a", "b", "0,5"]]
    assert read_predictions(workbook(Data=rows), weight="w").counts[0].tolist() == [1125, 0.5]


def test_several_sheets_are_questioned_but_can_be_previewed():
    content = workbook(One=[["x", "y"], ["a", "a"]], Two=[["gold", "pred"], *PAIRS])
    assert settled_by(refusal(content)) == settled_by(refusal(content, sheet="Three")) == "sheet"
    assert preview(content)[:7] == (("x", "y"), None, None, None, None, ("One", "Two"), "One")
    for sheet in ("Two", "two", 1):
        assert read_predictions(content, sheet=sheet).counts.tolist() == TEN
    assert preview(content, sheet="Two").predicted == "pred"


def test_an_id_column_is_refused_before_the_end_of_the_file():
    text = "id,predicted\n" + "".join(f"{n},a\n" for n in range(300_000))
    done = []
    error = refusal(text, actual="id", progress=done.append)
    assert "2,000" in str(error)
    assert max(done, default=0) < 0.5


def test_limits_on_size(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["T1048576"] = "actual", "stray"
    book.save(path := tmp_path / "far.xlsx")
    assert "T1048576" in refusal(path).cause
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/padding.xml", "")
        archive.getinfo("xl/padding.xml").file_size = 10**9
    assert "Unpacked" in refusal(path).cause
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(10**9 + 1)
    assert "1 GB" in refusal(path).cause
    path.unlink()
    assert "Row 5 is longer" in refusal(START + "a" * 11_000_000).cause


def test_progress_rises_to_one():
    done = []
    ihkam.read_predictions(START + "a,a\n" * 1_200_000, progress=done.append)
    assert done == sorted(done)
    assert done[0] < done[1] < done[-1] == 1


def test_a_slow_load_shows_itself_in_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    read_predictions(START)
    assert not terminal.getvalue()
    clock = iter(range(0, 10**6, 2))
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    read_predictions(START + "a,a\n" * 600_000)
    assert "%" in terminal.getvalue()
