"""The own-data widget, driven through its controls without a browser."""

import re
from html import unescape

import openpyxl
import pytest

import ihkam
from ihkam import ConfusionMatrix, InputError
from ihkam.views.markup import View
from ihkam.widgets.own_data import named
from ihkam.wording import entry, say


@pytest.fixture(autouse=True)
def quick_and_tidy(monkeypatch, tmp_path):
    # Drawing takes most of the time, and the browser test covers it.
    monkeypatch.setattr(ConfusionMatrix, "plot_weights", lambda *_: View("", ""))
    monkeypatch.chdir(tmp_path)


def pick(picker, value):
    offered = [repr(one) for _, one in picker.options]
    assert picker.widget.layout.display != "none"
    picker.widget.value = offered.index(repr(value))


def answer(tool, name, value):
    """Answer in the list that the message points to."""
    lists = [*tool.reading.pickers.values(), *tool.reading.asked]
    picker = [one for one in lists if "ihkam-asked" in one.widget._dom_classes][-1]
    assert "<code" not in tool.message.value
    pick(picker, value if picker.name in tool.reading.pickers else (name, value))
    return picker


def paste(tool, cells, is_matrix=False):
    tool.reading.kind.widget.value = int(is_matrix)
    tool.cells.value = cells
    tool.read_cells()


def test_it_starts_on_the_example_and_writes_nothing(language, tmp_path):
    tool = ihkam.own_data()
    assert set(tool.matrix.labels) == set(entry("own_data.example.teams"))
    assert (tool.matrix.total_weight, tool.message.value) == (200, "")
    assert not list(tmp_path.iterdir())


def test_metric_and_average_reach_the_sentence():
    tool = ihkam.own_data(ihkam.ten_items(), average="weighted")
    assert float(tool.score) == pytest.approx(0.77)
    pick(tool.metric, "recall")
    assert float(tool.score) == pytest.approx(0.6)
    assert tool.score.sentence().markup in tool.result.value


THREE = [[1, 0, 0], [1, 0, 0], [0, 0, 1]]
GROUPED = "actual,predicted,n\ntotal,total,3\nb,total,2\nb,b,4"


@pytest.mark.parametrize(
    ("cells", "is_matrix", "name", "value", "counts"),
    [
        ("actual,predicted\na,a\nA,b\nb,b", False, "spellings", "merge", [[1, 1], [0, 1]]),
        ("actual,predicted,count\na,a,3\nb,a,2", False, "count", 2, [[3, 0], [2, 0]]),
        ("actual,predicted,count\na,a,3\nb,a,2", False, "count", False, [[1, 0], [1, 0]]),
        ("actual,predicted\n" + "a,a\na,\n" * 15 + "b,a", False, "blank", False, [[15, 0], [1, 0]]),
        ("actual,predicted\na,a\nb\nb,a\nb\nb,b", False, "skip", (3, 5), [[1, 0], [1, 1]]),
        ('actual,predicted\n"a,b",a\nb,b\na,a', False, "labels", ("a", "a,b", "b"), THREE),
        ("actual predicted\na a\nb a", False, "separator", " ", [[1, 0], [1, 0]]),
        ("predicted,a,b\na,5,1\nb,2,3", True, "rows", "predicted", [[5, 2], [1, 3]]),
        ("5,1,6\n2,3,5\n7,4,11", True, "totals", True, [[5, 1], [2, 3]]),
        (",a,all\na,1,2\nall,3,4", True, "totals", False, [[1, 2], [3, 4]]),
        (",a,b,rank\na,5,1,1\nb,2,3,2", True, "scores", True, [[5, 1], [2, 3]]),
        (",a,b\na,5,\nb,2,3", True, "blank", 0, [[5, 0], [2, 3]]),
        ("0,1,2\n1,5,3\n2,4,9", True, "names", True, [[5, 3], [4, 9]]),
        ("1.200;3\n4;5", True, "decimal", ",", [[1200, 3], [4, 5]]),
        ("5,1\n2,3\nModel 2\n6,0\n1,4", True, "skip", (3, 4, 5), [[5, 1], [2, 3]]),
        (",a,c\na,1,2\nb,3,4", True, "labels", tuple("abc"), [[1, 0, 2], [3, 0, 4], [0, 0, 0]]),
    ],
)
def test_a_question_keeps_the_last_result_until_answered(
    language, cells, is_matrix, name, value, counts
):
    tool = ihkam.own_data(ihkam.ten_items())
    before, shown = tool.matrix, tool.result.value
    paste(tool, cells, is_matrix)
    assert (tool.matrix, tool.result.value) == (before, shown)
    answer(tool, name, value)
    assert (tool.matrix.counts.tolist(), tool.message.value) == (counts, "")


def test_a_class_called_total_is_kept_and_the_answer_taken_back():
    tool = ihkam.own_data(GROUPED + "\n")
    answer(tool, "count", 2)
    question = tool.message.value
    picker = answer(tool, "keep", (2,))
    assert dict(tool.matrix.recall()) == {"b": pytest.approx(2 / 3), "total": 1}
    assert picker.widget in tool.reading.questions.children
    pick(picker, None)
    assert tool.message.value.startswith(question.partition("</div>")[0])
    assert tool.reading.arguments() == {"count": 2}


def test_the_headers_row_can_be_chosen():
    tool = ihkam.own_data("Trial,week,1\nno.,judge,system\n1,a,a\n2,b,a\n3,b,b\n")
    for name, value in ("header", 2), ("actual", 1), ("predicted", 2):
        pick(tool.reading.pickers[name], value)
    assert tool.matrix.counts.tolist() == [[1, 0], [1, 1]]


def test_shares_are_told_to_bring_counts(language):
    tool = ihkam.own_data(ihkam.ten_items())
    paste(tool, "0.75,0.25\n0.4,0.6", is_matrix=True)
    assert say("own_data.bring_counts") in tool.message.value
    assert not tool.reading.questions.children


def test_messages_and_lists_number_columns_alike():
    tool = ihkam.own_data("a,a\nb,\nb,b\na,b\n")
    for name, value in ("header", False), ("actual", 0), ("predicted", 1):
        if tool.reading.pickers[name].value is not value:
            pick(tool.reading.pickers[name], value)
    assert "column 2" in re.sub("<[^>]*>", "", tool.message.value)
    assert ("column 2", 1) in tool.reading.pickers["predicted"].options


def test_long_column_names_stay_distinct():
    names = [f"{'the output of the model ' * 2}{at}{' on the held-out set' * 2}" for at in "AB"]
    tool = ihkam.own_data(f"actual,{','.join(names)}\na,a,b\nb,b,b\n")
    texts = [text for text, _ in tool.reading.pickers["predicted"].options]
    assert len(set(texts)) == len(texts) == 4


def test_it_keeps_its_language():
    ihkam.set_language("ar")
    tool = ihkam.own_data("actual,predicted\na,a\nA,b\nb,b\n", metric="f1")
    ihkam.set_language("en")
    answer(tool, "spellings", "merge")
    assert 'lang="ar"' in tool.result.value and 'lang="en"' not in tool.result.value


def test_picking_columns_does_not_lose_a_first_row_that_is_an_item():
    tool = ihkam.own_data()
    paste(tool, "bird\tfish\ncat\tcat\ndog\tdog")
    for name, value in ("actual", 0), ("predicted", 1), ("header", False):
        assert tool.matrix.total_weight == 200
        pick(tool.reading.pickers[name], value)
    assert tool.matrix.total_weight == 3


def test_answers_about_one_table_are_not_used_for_the_next():
    tool = ihkam.own_data()
    paste(tool, "actual,predicted\na,a\nb\nb,a\nb,b")
    answer(tool, "skip", (3,))
    assert tool.matrix.origin.skipped == (3,)
    paste(tool, "actual,predicted\na,a\nb,b\nb,a\nb,b")
    assert tool.matrix.total_weight == 4


def test_a_workbook_by_name_with_its_sheets_columns_and_line_of_code():
    book = openpyxl.Workbook()
    for sheet, guess in (book.active, "a"), (book.create_sheet("test"), "b"):
        for cells in ["actual", "predicted", "other"], ["a", guess, "a"], ["b", "b", "a"]:
            sheet.append(cells)
    book.save("my results.xlsx")
    tool = ihkam.own_data()
    tool.path.value = ' "my results.xlsx"'
    tool.read_path()
    assert tool.matrix.counts.tolist() == [[1, 0], [0, 1]]
    pick(tool.reading.sheet, "test")
    assert tool.matrix.counts.tolist() == [[0, 1], [0, 1]]
    pick(tool.reading.pickers["predicted"], 2)
    assert tool.matrix.counts.tolist() == [[1, 0], [1, 0]]
    assert ihkam.read_predictions("my results.xlsx", **tool.reading.arguments()) == tool.matrix
    assert "predicted=2" in tool.result.value


def test_the_example_never_stands_in_for_a_file_that_failed():
    tool = ihkam.own_data("missing.csv")
    assert "missing.csv" in tool.message.value
    with pytest.raises(InputError, match="No table"):
        _ = tool.matrix


def test_a_load_shows_its_progress():
    tool, seen = ihkam.own_data(), []
    tool.message.observe(lambda change: seen.append(change.new), "value")
    tool.load(named(b"actual,predicted\n" + b"a,a\nb,a\n" * 1000))
    assert say("files.progress", percent="").strip() in seen[0]
    assert seen[-1] == ""


def test_names_stay_text():
    tool = ihkam.own_data("actual,predicted\n<i>x</i>,<i>x</i>\n$5$,<i>x</i>\n")
    assert "&lt;i&gt;x" in tool.result.value
    assert "<i>" not in tool.result.value


@pytest.mark.parametrize(
    ("cells", "is_matrix"),
    [
        ("18\t2\n6\t4", False),
        ("y_true,cat,dog\ncat,3,1\ndog,0,2", False),
        ("[[18 2]\n [6 4]]", False),
        ("actual,predicted\na,a\nb,a", True),
    ],
)
def test_the_wrong_kind_of_table_points_at_the_list_of_kinds(cells, is_matrix, language):
    tool = ihkam.own_data()
    paste(tool, cells, is_matrix)
    assert tool.reading.kind.label in tool.message.value
    assert "<code>" not in tool.message.value
    tool.reading.kind.widget.value = int(not is_matrix)
    assert (len(tool.matrix.labels), tool.message.value) == (2, "")


def test_the_code_under_the_results_brings_them_back(tmp_path):
    (tmp_path / "mine.csv").write_text("x,y\na,a\nb,a\nb,b\n", encoding="utf-8")
    tool = ihkam.own_data("mine.csv")
    for name, value in ("actual", 0), ("predicted", 1), ("header", 1):
        pick(tool.reading.pickers[name], value)
    pick(tool.metric, "recall")
    pick(tool.average, "weighted")
    names = {"ihkam": ihkam}
    exec(unescape(re.search("<pre[^>]*>(.*)</pre>", tool.result.value, re.DOTALL)[1]), names)
    assert names["mine"].matrix.counts.tolist() == [[1, 0], [1, 1]]
    assert (names["mine"].score.metric, names["mine"].score.average) == ("recall", "weighted")


def test_an_export_names_its_source_and_leaves_an_open_question_on_screen(tmp_path):
    tool = ihkam.own_data(ihkam.read_predictions("actual,predicted\na,a\nnote\nb,a\n", skip=3))
    paste(tool, "actual,predicted\na,a\nA,b\nb,b")
    question = tool.message.value
    tool.export()
    assert tool.message.value == question != ""
    report = (tmp_path / "my-report/report.md").read_text(encoding="utf-8")
    assert "the data passed in code" in report and "at your request: row 3." in report
    assert "the whole gap" in report
