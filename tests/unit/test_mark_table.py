import csv
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from ihkam.commands import worksheets
from ihkam.course.worksheet import scores_to_work_out
from marked import Marked, read_csv

# Macro precision 19/30, weighted 0.77 and micro 0.6, after a story that calls for macro.
TEN_ITEMS = "a-p330021001330021001330021001-4db9"
HEADER = ["sheet", "name", "problem code", "1. choice", "2. macro", "3. weighted", "4. micro"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(rows, encoding="utf-8", **dialect):
    with Path("table.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return "table.csv"


def answering(*answers, name="Nur"):
    return [1, name, TEN_ITEMS, *answers]


def test_the_key_is_all_right_and_the_blank_table_all_blank(language):
    worksheets.main(["made", "--learners=8", "--metric=recall", "--metric=f_score"])
    key, blank = (f"made/{language}/{name}.csv" for name in ("key", "answers"))
    assert [row[:-7] for row in read_csv(key)] == [row[:-7] for row in read_csv(blank)]
    assert list(Marked(key).counts("right").values()) == [7] * 8
    untouched = Marked(blank)
    assert list(untouched.counts("blank").values()) == [7] * 8
    assert "No known mistake was made" in untouched.page


def test_names_can_be_filled_in_and_rows_and_columns_moved():
    worksheets.main(["made", "--learners=3", "--lang=ar"])
    header, *rows = read_csv("made/ar/key.csv")
    for row, name in zip(rows, ["ليلى", "سامي", "هدى"], strict=True):
        row[1] = name
    weighted = scores_to_work_out(rows[0][2])[1]
    rows[0][5] = f"{weighted.slips[0].value:.3f}"
    moved = [["note", *reversed(row)] for row in [rows[2], header, rows[1], rows[0]]]
    marked = Marked(saved([["Week 2"], [], *moved], "utf-16", delimiter=";"))
    assert marked.counts("right") == {"ليلى": 3, "سامي": 4, "هدى": 4}
    assert "weighting by the column sums 1 of 3" in marked.in_sight
    assert "ليلى" in marked.page and "ليلى" not in marked.in_sight


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        (["macro", "0.63", "0.77", "0.6"], "right"),
        (["متوسط الماكرو", "٠٫٦٣٣", "77٪", "٦/١٠"], "right"),
        (["Macro, since all count", "63.00%", "0,7700", "=3/5"], "right"),
        (["micro", "0.6", "3/5", "0.77"], "wrong"),
        (["macro or micro", "?", "0.7.7", "six tenths"], "unreadable"),
        (["unweighted", "1/0", "x", "-"], "unreadable"),
        (["", " ", "", ""], "blank"),
    ],
)
def test_answers_are_read_as_people_and_spreadsheets_write_them(answers, outcome):
    assert Marked(saved([HEADER, answering(*answers)])).counts(outcome) == {"Nur": 4}


@pytest.mark.parametrize(
    "written",
    [
        "03/05/27",
        "3/5/2027",
        "2027-03-05",
        "05.03.2027",
        "05-Mar",
        "Mar-05",
        "5. Mrz",
        "05-مارس",
        "46451",
    ],
)
def test_a_fraction_that_became_a_date_is_named_and_is_no_mistake(written, capsys):
    marked = Marked(saved([HEADER, answering("macro", "19/30", "0.77", written)]))
    assert [marked.counts(one)["Nur"] for one in ("right", "wrong", "unreadable")] == [3, 0, 1]
    for told in (capsys.readouterr().out, marked.page, marked.column("notices")["Nur"]):
        assert f"“{written}” under “4. micro precision”" in told and "a date" in told


def test_every_tab_of_a_workbook_is_marked_with_its_dates_and_percentages():
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    for tab, row in {
        "morning": answering("macro", 19 / 30, 0.77, date(2027, 3, 5)),
        "evening": answering("macro", 0.63, 0.6, 0.6, name="Sami"),
    }.items():
        sheet = book.create_sheet(tab)
        sheet.append(HEADER)
        sheet.append(row)
        sheet["E2"].number_format = "0%"
    book.save("table.xlsx")
    marked = Marked("table.xlsx")
    assert marked.counts("right") == {"Nur": 3, "Sami": 3}
    assert marked.counts("wrong") == {"Nur": 0, "Sami": 1}
    assert "row 2 (morning) : The answer “2027-03-05”" in marked.page


def test_rows_that_cannot_be_marked_are_named_and_the_rest_are_marked():
    right = ["macro", "0.63", "0.77", "0.6"]
    rows = [
        answering("micro", "", "", ""),
        answering(*right),
        [2, "Sami", TEN_ITEMS.replace("p33", "p34"), *right],
        [3, "Huda", "", *right],
        answering("macro", "0", "63", "0.77", "0.6", name="Omar"),
    ]
    marked = Marked(saved([HEADER, *rows]))
    assert marked.counts("right") == {"Nur": 4}
    for number, cause in {2: "repeats row 3", 4: "changed", 5: "missing", 6: "more cells"}.items():
        assert cause in marked.page.partition(f"row {number} : Not marked")[2][:120]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["actual", "predicted"], ["a", "b"]], "Nothing was marked"),
        ([HEADER[:-1], answering("macro", "0.63", "0.77")], "one column titled “4. micro"),
        ([[*HEADER, "2. again"], answering(*"abcde")], "one column titled “2. macro"),
        ([HEADER, *[answering(*"abcd")] * 5000], "more than 5,000 rows"),
    ],
)
def test_a_table_that_cannot_be_marked_is_explained_and_nothing_is_written(rows, cause):
    with pytest.raises(SystemExit, match=cause):
        Marked(saved(rows))
    assert [path.name for path in Path().iterdir()] == ["table.csv"]


def test_a_blank_row_does_not_replace_a_filled_one():
    rows = [HEADER, answering("macro", "19/30", "0.77", "0.6"), answering("", "", "", "")]
    assert Marked(saved(rows)).counts("right") == {"Nur": 4}


def test_a_name_saved_in_a_windows_code_page_is_kept_or_doubted(capsys):
    arabic = saved([HEADER, answering("macro", "", "", "", name="ليلى")], "cp1256")
    assert Marked(arabic).counts("right") == {"ليلى": 1}
    Marked(saved([HEADER, answering("macro", "", "", "", name="Muñoz")], "cp1252"))
    assert "CSV UTF-8" in capsys.readouterr().out
