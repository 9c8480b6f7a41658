"""Break a lesson's code or its saved notebook in each way that could mislead, and see it caught."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from authoring.build import build, faults
from authoring.notebook import staleness, unexecuted
from authoring.source import Source, SourceError
from ihkam import arithmetic
from notebooks.small_sources import TEN_ITEMS, fence, lesson, region

LESSON = Source(
    "small",
    region("ar", "هو [0.77]{weighted}.")
    + region("en", "It is [0.77]{weighted}.")
    + fence(f"{TEN_ITEMS}figure = m.plot()\nihkam.explore(m)")
    + fence('weighted = m.precision("weighted")\nweighted')
    + fence("figure"),
)


def edited(old, new):
    assert old in LESSON.text
    return replace(LESSON, text=LESSON.text.replace(old, new))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "small.ipynb"
    assert build(LESSON, "en", path)
    return path


@pytest.fixture
def saved(built):
    notebook = nbformat.read(built, as_version=4)
    assert staleness(notebook, LESSON, "en") == []
    return notebook


def test_changed_arithmetic_cannot_be_blessed_by_saving_again(monkeypatch, language, tmp_path):
    def by_columns(metric, counts):
        return arithmetic.mean(metric(counts), weights=counts.predicted)

    monkeypatch.setattr(arithmetic, "weighted", by_columns)
    with pytest.raises(SourceError, match=r"says 0\.77"):
        build(LESSON, language, tmp_path / "lesson.ipynb")


def test_changed_code_cannot_be_blessed_by_saving_again(language, tmp_path):
    changed = edited("ihkam.ten_items()", "ihkam.ConfusionMatrix(ihkam.ten_items().counts.T)")
    with pytest.raises(SourceError, match=r"says 0\.77, but weighted is 0\.683"):
        build(changed, language, tmp_path / "lesson.ipynb")
    assert list(tmp_path.iterdir()) == []


def test_an_unexecuted_notebook_is_caught(language):
    assert "has not been run" in staleness(unexecuted(LESSON, language), LESSON, language)[0]


def test_a_cell_with_its_output_cleared_is_caught(saved):
    saved.cells[2].outputs = []
    assert staleness(saved, LESSON, "en") == ["code cell 2 has not been run"]


def test_a_notebook_edited_by_hand_is_caught(saved):
    saved.cells[0].source = saved.cells[0].source.replace("0.77", "0.78")
    assert staleness(saved, LESSON, "en") == ["it is out of step with its source"]


def test_a_source_edited_without_a_rebuild_is_caught(saved):
    assert staleness(saved, edited("It is", "We get"), "en") == [
        "it is out of step with its source"
    ]


def test_a_rebuild_changes_nothing(built):
    assert not build(LESSON, "en", built)


def test_nbval_sees_a_changed_output(saved, tmp_path):
    shown = saved.cells[2].outputs[0].data
    shown["text/html"] = shown["text/html"].replace("0.77", "0.6")
    path = tmp_path / "small.ipynb"
    nbformat.write(saved, path)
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
        ("import ihkam", "set_language"),
        ("sums = [sum(n for n in row) for row in [[1]]]", "nested comprehension"),
        ("cells = [n for row in [[1]] for n in row]", "nested comprehension"),
        ("columns = list(zip(*[[1]], strict=True))", "zip(*…)"),
    ],
)
def test_code_that_would_mislead_is_refused_at_its_line(code, complaint):
    above = '# en: One\n# ar: واحد\nword = _(\n    "one",\n    "واحد",\n)\n'
    (fault,) = faults(lesson(above + code, ar="نص"), "ar")
    assert fault.startswith("notebooks/source/small.md:12: ")
    assert complaint in fault


@pytest.mark.parametrize(("code", "line"), [("ar", "# only in English"), ("en", 'word = "كلمة"')])
def test_code_must_be_translated_only_in_a_lesson_of_two_languages(code, line):
    assert "other language" in faults(lesson(line, ar="نص", en="Text."), code)[0]
    assert faults(lesson(line, **{code: "…"}), code) == []


def test_two_cells_may_not_assign_one_name():
    source = Source("small", region("en", "Text.") + fence("x = 1") * 2)
    assert faults(source, "en") == [
        "notebooks/source/small.md:10: two cells assign x; the other is at line 6"
    ]


@pytest.mark.parametrize(("code", "complaint"), [("assert x < 0", "Assertion"), ("x +", "Python")])
def test_code_that_fails_is_reported_at_its_line(code, complaint):
    with pytest.raises(SourceError, match=f"small.md:7: .*{complaint}"):
        faults(lesson(f"x = 1\n{code}", en="Text."), "en")


def test_a_cell_may_show_a_functions_source():
    code = f"{TEN_ITEMS}import inspect\nprint(inspect.getsource(ihkam.ten_items))"
    assert faults(lesson(code, en="Text."), "en") == []


def test_prose_without_its_twin_is_refused_in_a_lesson_of_two_languages():
    lonely = Source("small", LESSON.text + region("en", "More."))
    with pytest.raises(
        SourceError, match=rf"small.md:{len(LESSON.text.splitlines()) + 2}: .*pairs"
    ):
        faults(lonely, "en")


def test_a_lesson_in_one_language_has_one_notebook(language):
    (path,) = lesson(**{language: "…"}).targets().values()
    assert path.parts[-2:] == (language, "small.ipynb")
