"""The own-data widget, driven through its controls without a browser."""

import re
from html import unescape

import openpyxl
import pytest

import ihkam
from ihkam import ConfusionMatrix, InputError
from ihkam.views.markup import View
from ihkam.widgets.own_data_reading import ANSWERS
from ihkam.widgets.own_data_source import named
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


def paste(tool, cells, is_matrix=False):
    tool.reading.kind.widget.value = int(is_matrix)
    tool.source.cells.value = cells
    tool.source.read_cells()


def test_it_starts_on_the_sample_and_writes_nothing(language, tmp_path):
    tool = ihkam.own_data()
    assert set(tool.matrix.labels) == set(entry("own_data.sample.teams"))
    assert (tool.matrix.total_weight, tool.message.value) == (200, "")
    assert not list(tmp_path.iterdir())
    for name, answers in ANSWERS.items():
        assert len(entry(f"own_data.answers.{name}")) == len(answers)


def test_metric_and_average_reach_the_sentence():
    tool = ihkam.own_data(ihkam.ten_items(), average="weighted")
    assert float(tool.score) == pytest.approx(0.77)
    pick(tool.metric, "recall")
    assert float(tool.score) == pytest.approx(0.6)
    assert tool.score.sentence().markup in tool.result.value


@pytest.mark.parametrize(
    ("cells", "is_matrix", "name", "answer", "counts"),
    [
        ("actual,predicted\na,a\nA,b\nb,b", False, "spellings", "merge", [[1, 1], [0, 1]]),
        ("actual,predicted,count\na,a,3\nb,a,2", False, "count", 2, [[3, 0], [2, 0]]),
        ("actual,predicted,count\na,a,3\nb,a,2", False, "count", False, [[1, 0], [1, 0]]),
        ("actual,predicted\na,a\na,\na,a", False, "blank", "no answer", [[2, 1], [0, 0]]),
        ("actual predicted\na a\nb a", False, "separator", " ", [[1, 0], [1, 0]]),
        ("predicted,a,b\na,5,1\nb,2,3", True, "rows", "predicted", [[5, 2], [1, 3]]),
        ("5,1,6\n2,3,5\n7,4,11", True, "totals", True, [[5, 1], [2, 3]]),
        (",a,b\na,5,\nb,2,3", True, "blank", 0, [[5, 0], [2, 3]]),
    ],
)
def test_a_question_keeps_the_last_result_until_answered(cells, is_matrix, name, answer, counts):
    tool = ihkam.own_data()
    before, shown = tool.matrix, tool.result.value
    paste(tool, cells, is_matrix)
    assert (tool.matrix, tool.result.value) == (before, shown)
    picker = tool.reading.pickers[name]
    assert picker.label in tool.message.value
    pick(picker, answer)
    assert (tool.matrix.counts.tolist(), tool.message.value) == (counts, "")


def test_picking_columns_does_not_lose_a_first_row_that_is_an_item():
    tool = ihkam.own_data()
    paste(tool, "bird\tfish\ncat\tcat\ndog\tdog")
    for name, answer in ("actual", 0), ("predicted", 1), ("header", False):
        assert tool.matrix.total_weight == 200
        pick(tool.reading.pickers[name], answer)
    assert tool.matrix.total_weight == 3


def test_answers_about_one_table_are_not_used_for_the_next():
    tool = ihkam.own_data()
    paste(tool, "actual,predicted\na,a\nb\nb,a\nb,b")
    tool.reading.skip.click()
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
    tool.source.path.value = ' "my results.xlsx"'
    tool.source.read_path()
    assert tool.matrix.counts.tolist() == [[1, 0], [0, 1]]
    pick(tool.reading.pickers["sheet"], "test")
    assert tool.matrix.counts.tolist() == [[0, 1], [0, 1]]
    pick(tool.reading.pickers["predicted"], 2)
    assert tool.matrix.counts.tolist() == [[1, 0], [1, 0]]
    assert ihkam.read_predictions("my results.xlsx", **tool.reading.arguments()) == tool.matrix
    assert "predicted=2" in tool.result.value


def test_the_sample_never_stands_in_for_a_file_that_failed():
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
    for name, answer in ("actual", 0), ("predicted", 1), ("header", True):
        pick(tool.reading.pickers[name], answer)
    names = {"ihkam": ihkam}
    exec(unescape(re.search("<pre[^>]*>(.*)</pre>", tool.result.value, re.DOTALL)[1]), names)
    assert names["mine"].matrix.counts.tolist() == [[1, 0], [1, 1]]


def test_an_export_names_its_source_and_leaves_an_open_question_on_screen(tmp_path):
    tool = ihkam.own_data(ihkam.read_predictions("actual,predicted\na,a\nnote\nb,a\n", skip=3))
    paste(tool, "actual,predicted\na,a\nA,b\nb,b")
    question = tool.message.value
    tool.export()
    assert tool.message.value == question != ""
    report = (tmp_path / "my-report/report.md").read_text(encoding="utf-8")
    assert "the data passed in code" in report and "at your request: row 3." in report
    assert "the whole gap" in report
