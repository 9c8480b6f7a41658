"""Taking a report apart, and keeping it."""

import csv
import io
import re
from fractions import Fraction
from html import unescape
from itertools import permutations

import numpy as np
import pytest
from markdown_it import MarkdownIt

import ihkam
from ihkam import ConfusionMatrix, InputError
from ihkam.wording import say
from ihkam.working import AVERAGES, METRICS

RISKY = ["=1+1", "+x", "-1", "@a", "1/2", "007", "1e5", "TRUE", "MARCH1", "٠٠٧", "a;=1+1"]
MARKUP = ["<b>x</b>", "$5$", "a|b", "*a*", "_a_", "`a`", "[a](b)", "a&amp;b", "~~a~~", "a\\"]


def named(names):
    return ConfusionMatrix(np.eye(len(names), dtype=int) + 1, names)


def test_the_pulls_of_the_ten_items():
    gap = ihkam.ten_items().report("precision").gap("macro", "weighted")
    assert list(gap.exact.values()) == [Fraction(22, 225), Fraction(7, 900), Fraction(7, 225)]
    assert gap.total == pytest.approx(0.77 - 19 / 30)


@pytest.mark.parametrize("zero_division", [0, 1, float("nan")])
@pytest.mark.parametrize("labels", [None, [1, 2, 3]])
def test_pulls_add_up_to_the_gap_exactly(labels, zero_division):
    matrix = ConfusionMatrix([[9, 2, 0, 1], [3, 4, 0, 1], [1, 2, 0, 0], [0, 0, 0, 0]])
    options = {"labels": labels, "zero_division": zero_division}
    for metric in METRICS:
        for pair in permutations(AVERAGES, 2):
            start, end = (matrix.score(metric, average, **options).exact for average in pair)
            gap = matrix.report(metric, **options).gap(*pair)
            assert sum(gap.exact.values()) == end - start
            assert sum(gap.values()) == pytest.approx(float(end - start))


def test_a_gap_between_undefined_averages_is_undefined():
    report = ConfusionMatrix([[1, 0], [1, 0]]).report(labels=[1], zero_division=float("nan"))
    assert report.gap().exact is None
    assert "NaN" in repr(report.gap())


def test_an_unknown_average_has_no_gap(language):
    with pytest.raises(InputError, match="median"):
        ihkam.ten_items().report().gap("macro", "median")


def test_names_that_a_spreadsheet_would_read_are_marked_as_text(language, tmp_path):
    plain = ["macro", "قطة", 'a, "b"', "12"]
    text = named(RISKY + plain).report().export(tmp_path).csv.read_bytes().decode()
    rows = list(csv.reader(io.StringIO(text)))
    assert [row[1] for row in rows[1:-3]] == ["\u200e" + name for name in RISKY] + plain


def test_the_csv_says_which_scores_are_undefined(language, tmp_path):
    saved = ConfusionMatrix([[1, 0], [2, 0]]).report("precision").export(tmp_path)
    text = saved.csv.read_text(encoding="utf-8")
    _, first, second, *_ = csv.reader(io.StringIO(text))
    assert float(first[2]) == pytest.approx(1 / 3, abs=1e-14)
    assert (first[-1], second[2]) == ("", "0")
    assert say("common.undefined") in second[-1]


def test_names_stay_text_in_markdown(language, tmp_path):
    saved = named(MARKUP).report().export(tmp_path, "over (<b>x</b>, $5$)")
    text = saved.markdown.read_text(encoding="utf-8")
    page = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    cells = re.findall(r"<tr>\n<td>(.*)</td>", page.partition("</table>")[0])[:-3]
    assert [unescape(re.sub("</?(code|bdi)>", "", cell)) for cell in cells] == MARKUP
    assert "<b>" not in page
    assert page.count("<code>$5$</code>") == page.count("$5$") == 4
    assert ('dir="rtl"' in page) == (language == "ar")


def test_views_abbreviate_and_exports_do_not(tmp_path):
    names = [f"{'a long name ' * 6}{number}" for number in range(1000)]
    report = named(names).report()
    assert report._repr_html_().count("<tr") < 30
    assert report.gap()._repr_html_().count("<tr") < 10
    saved = report.export(tmp_path)
    scores = saved.markdown.read_text(encoding="utf-8").partition(say("report.markdown_key"))[0]
    for text in saved.csv.read_text(encoding="utf-8"), scores:
        assert re.findall(r"(?:a long name ){6}\d+", text) == names


def test_an_export_never_replaces_a_file(tmp_path):
    (tmp_path / "report.md").write_text("my notes", encoding="utf-8")
    matrix = named(["قطة", "كلب"])
    sentence = matrix.precision("macro").sentence()
    saved = matrix.report().export(tmp_path, sentence)
    assert (tmp_path / "report.md").read_text(encoding="utf-8") == "my notes"
    assert saved.csv.name == "report-2.csv"
    assert saved.csv.read_bytes().startswith(b"\xef\xbb\xbf")
    assert saved.markdown.read_text(encoding="utf-8").startswith(str(sentence))
    assert saved.markdown.read_text(encoding="utf-8").endswith("(report-2.png)\n")
    assert saved.figure.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="could not be saved"):
        matrix.report().export(saved.csv)
