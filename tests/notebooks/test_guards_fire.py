"""Break lesson 1 in each way that could let a wrong value through, and see it caught."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from authoring.build import build
from authoring.claims import false_statements
from authoring.notebook import staleness, unexecuted
from authoring.rules import broken_rules
from authoring.source import Source, SourceError
from ihkam import arithmetic

LESSON = Source.named("01-three-averages")


def edited(old, new):
    assert old in LESSON.text
    return replace(LESSON, text=LESSON.text.replace(old, new, 1))


def saved(language):
    return nbformat.read(LESSON.targets()[language], as_version=4)


def tiny(english, code="x = 0.5"):
    regions = (
        f"<!-- #region {name} -->\n{text}\n<!-- #endregion -->\n\n"
        for name, text in (("ar", "نص"), ("en", english))
    )
    return Source("tiny", "".join(regions) + f"```python\n{code}\n```\n")


@pytest.mark.parametrize(
    ("code", "old", "new", "complaint"),
    [
        ("en", "second says [0.77]", "second says [0.78]", "says 0.78, but weighted is 0.77"),
        ("ar", "الثاني [0.77]", "الثاني [0.78]", "says 0.78, but weighted is 0.77"),
        ("en", "once: [0.6]{micro}", "once: [0.63333]{micro}", "says 0.63333"),
        ("en", "once: [0.6]{micro}", "once: [0.63333]{macro}", "gives 0.63333 as micro"),
        ("ar", "واحدة: [0.6]{micro}", "واحدة: [0.63333]{macro}", "gives 0.63333 as micro"),
        ("ar", "واحدة: [0.6]{micro}", "واحدة: ٠٫٦٣", "nothing checks"),
        ("en", "once: [0.6]{micro}", "once: 0.63333", "nothing checks 0.63333"),
        ("en", "precision is 2 ÷ 5", "precision is 2 ÷ 6", "2 ÷ 6 = 0.4 is not true"),
    ],
)
def test_a_wrong_result_in_prose_stops_even_a_rebuild(code, old, new, complaint, tmp_path):
    with pytest.raises(SourceError, match=complaint):
        build(edited(old, new), code, tmp_path / "lesson.ipynb")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("sentence", "is_caught"),
    [
        ("It is [0.5]{x}, or [50%]{x}, or 1 ÷ 2 = [1/2]{x}.", False),
        ("See lesson 2 (2019), for 5 minutes, on `0.3` and 0/0, over [0.9]{given}.", False),
        ("1 ÷ 3 ≈ [0.33]{1 / 3}", False),
        ("1 ÷ 3 = [0.33]{1 / 3}", True),
        ("It is [0.3]{1 / 3}.", True),
        ("There are 6 hits.", True),
        ("Then [0.5]{macro} is the micro average.", True),
        ("| micro | how likely? | [0.5]{macro} |", True),
        ("| micro | macro |\n|---|---|\n| [0.5]{macro} | [0.5]{macro} |", True),
        ("Micro is lower. Macro is [0.5]{macro}, above micro.", False),
    ],
)
def test_what_counts_as_a_checked_statement(sentence, is_caught):
    assert bool(false_statements(tiny(sentence, "x = macro = 0.5"), "en")) == is_caught


def test_changed_arithmetic_cannot_be_blessed_by_saving_again(monkeypatch, language, tmp_path):
    def by_columns(metric, counts):
        return arithmetic.mean(metric(counts), weights=counts.predicted)

    monkeypatch.setattr(arithmetic, "weighted", by_columns)
    with pytest.raises(SourceError, match=r"says 0\.77"):
        build(LESSON, language, tmp_path / "lesson.ipynb")


def test_changed_lesson_code_cannot_be_blessed_either():
    lesson = edited("sum(support[c] * precision[c]", "sum(predictions[c] * precision[c]")
    assert any("says 0.77" in fault for fault in false_statements(lesson, "en"))


def test_an_unexecuted_notebook_is_caught(language):
    assert "has not been run" in staleness(unexecuted(LESSON, language), LESSON, language)[0]


def test_a_cell_with_its_output_cleared_is_caught():
    notebook = saved("en")
    next(cell for cell in notebook.cells if cell.source == 'm.precision("micro")').outputs = []
    assert len(staleness(notebook, LESSON, "en")) == 1


def test_a_notebook_edited_by_hand_is_caught(language):
    notebook = saved(language)
    notebook.cells[0].source = notebook.cells[0].source.replace("0.77", "0.78")
    assert staleness(notebook, LESSON, language) == ["it is out of step with its source"]


def test_a_source_edited_without_a_rebuild_is_caught():
    lesson = edited("Three people", "Three friends")
    assert staleness(saved("en"), lesson, "en") == ["it is out of step with its source"]


def test_a_rebuild_changes_nothing_and_nbval_sees_a_changed_output(tmp_path):
    source = tiny(
        "Text.", "import ihkam\nm = ihkam.ten_items()\ndisplay = m.plot()\nihkam.explore(m)"
    )
    source = replace(source, text=source.text + '\n```python\nm.precision("weighted")\n```\n')
    source = replace(source, text=source.text + "\n```python\ndisplay\n```\n")
    path = tmp_path / "tiny.ipynb"
    assert [build(source, "en", path), build(source, "en", path)] == [True, False]

    path.write_text(
        path.read_text("utf-8").replace("= 0.77</span></div>", "= 0.6</span></div>"), "utf-8"
    )
    settings = Path(__file__).parents[2] / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-n0", "-pno:cacheprovider", path]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=settings.parent)
    assert "1 failed, 2 passed" in run.stdout


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ('names = [_("A", "أ"), _("B", "ب")]', "out of order"),
        ('sizes = {_("A", "أ"): 3}', "out of order"),
        ('title = _("F1 score", "درجة F1")', "one script"),
        ("# only in English\nx = 1", "other language"),
        ("x = 1\n```\n\n```python\nx = 2", "two cells assign x"),
    ],
)
def test_code_that_would_mislead_is_refused(code, complaint):
    assert complaint in broken_rules(tiny("Text.", code), "ar")[0]


def test_prose_in_one_language_only_is_refused():
    lonely = Source("tiny", "<!-- #region en -->\nText.\n<!-- #endregion -->\n")
    with pytest.raises(SourceError, match="pairs"):
        lonely.cells("en")
