"""What nbval does not see: prose, staleness, links and answers left in view."""

import re

import nbformat
import pytest
from markdown_it import MarkdownIt

import ihkam
from authoring.build import faults
from authoring.notebook import staleness
from authoring.source import NOTEBOOKS, all_sources
from ihkam.commands.copies import notebook_paths
from ihkam.course.bank import EXERCISES

BUILT = [
    pytest.param(source, language, path, id=f"{language}/{source.name}")
    for source in all_sources()
    for language, path in source.targets().items()
]
each_notebook = pytest.mark.parametrize(("source", "code", "path"), BUILT)


def read(path):
    return nbformat.read(path, as_version=4)


def prose(path):
    return "\n\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def outputs(path):
    return [output for cell in read(path).cells for output in cell.get("outputs", ())]


def test_every_notebook_has_a_source():
    assert {NOTEBOOKS / path for path in notebook_paths()} == {one.values[2] for one in BUILT}


@each_notebook
def test_it_is_its_source_run_from_the_top(source, code, path):
    assert staleness(read(path), source, code) == []


@each_notebook
def test_the_prose_states_what_the_code_computes(source, code, path):
    assert faults(source, code) == []


@each_notebook
def test_links_lead_somewhere_and_markup_is_all_rendered(source, code, path):
    targets = re.findall(r"\]\((?!https:)([^)]+)\)", prose(path))
    assert targets or len(source.languages) == 1
    assert [target for target in targets if not (path.parent / target).exists()] == []
    page = MarkdownIt("commonmark").enable("table").render(prose(path))
    assert not re.search(r"\*\*|\]\(|\]\{|\| ", page)


@each_notebook
def test_saved_outputs_read_without_a_kernel(source, code, path):
    for output in outputs(path):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {"text/plain": output.get("text")})
        assert set(data) <= {"text/plain", "text/html"}
        markup = data.get("text/html", "")
        assert not re.search(r"ihkam-(right|wrong)", markup), "an answer is showing"
        assert all(len(alt) > 30 for alt in re.findall(r'<img[^>]* alt="([^"]*)"', markup))
        assert markup.count("<img") == markup.count(" alt=")
        if not markup:
            assert not re.search("[ء-ي]", data["text/plain"]), "plain text runs left to right"


def test_every_exercise_is_set_in_a_notebook_and_each_lesson_has_three():
    sources = "".join(source.text for source in all_sources())
    lesson_exercises = {name for name in EXERCISES if name[0].isdigit()}
    assert set(re.findall(r'ihkam\.exercise\("(\d[^"]+)"\)', sources)) == lesson_exercises
    for lesson in "123456":
        assert sum(name.startswith(lesson) for name in lesson_exercises) >= 3


def test_the_ambiguous_arabic_word_is_only_where_the_course_warns_of_it():
    wording = (NOTEBOOKS.parent / "helpers/ihkam/wording/ar").glob("*.toml")
    course = (source for source in all_sources() if len(source.languages) > 1)
    files = [*wording, *(NOTEBOOKS.parent / source.file for source in course)]
    using = [file.name for file in files if re.search(r"\bالدقة\b", file.read_text("utf-8"))]
    assert sorted(using) == ["01-three-averages.md", "glossary.md"]


@pytest.mark.parametrize("average", ["macro", "weighted", "micro"])
def test_the_readme_states_the_computed_values(average):
    readme = (NOTEBOOKS.parent / "README.md").read_text(encoding="utf-8")
    stated = re.findall(rf"{average}\W+(0\.\d+)", readme, re.IGNORECASE)
    assert len(stated) >= 2
    assert set(stated) == {str(round(ihkam.ten_items().precision(average), 5))}
