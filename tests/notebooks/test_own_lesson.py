"""Follow the teacher's page in each language: its cells, then its lesson in a clone."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

from authoring.build import faults
from authoring.notebook import staleness
from authoring.source import Source
from ihkam.course.hand_in import read_hand_in

ROOT = Path(__file__).parents[2]
PAGES = {"en": "own-lesson.md", "ar": "own-lesson.ar.md"}


def blocks(language, kind):
    page = (ROOT / "docs" / PAGES[language]).read_text("utf-8")
    return [token.content for token in MarkdownIt().parse(page) if token.info == kind]


def source_on(language):
    (text,) = blocks(language, "markdown")
    return Source("tickets", text)


def test_the_cells_make_questions_that_are_diagnosed_and_handed_in(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, *others = blocks(language, "python")
    names = {}
    exec(first, names)
    question, choice, hand_in = (eval(cell, names) for cell in others)
    prompt = ast.parse(others[0]).body[0].value.keywords[0].value.value
    assert prompt in repr(question)
    assert question.check("4/8").correct
    assert question.check("4/6").mistakes
    assert choice.check("Macro" if language == "ar" else "macro").correct
    assert choice.check("Micro" if language == "ar" else "micro").status == "wrong"

    question.store().attempt("4/6", False)
    choice.store().attempt(1, True)
    hand_in.name.value = "Huda"
    hand_in.write()
    (file,) = tmp_path.glob("ihkam-Huda-*.json")
    marks = {one.name: one.verdicts[0].status for one in read_hand_in(file).work}
    assert marks == {question.name: "wrong", choice.name: "right"}


def test_the_edits_on_the_page_are_refused_as_it_says(language):
    text = source_on(language).text
    assert faults(Source("tickets", text), language) == []
    (shown,) = blocks(language, "text")
    assert shown.strip() in faults(Source("tickets", text.replace("36", "26")), language)
    renamed = text.replace("macro recall", "macro precision").replace(
        "ينزل الاسترجاع", "ينزل الإحكام"
    )
    (fault,) = faults(Source("tickets", renamed), language)
    assert "gives 0.72 as precision" in fault


@pytest.fixture(scope="module")
def run_in_clone(tmp_path_factory):
    """A project that has one lesson in Arabic only and another in English only."""
    clone = tmp_path_factory.mktemp("clone")
    # The numbered lessons are left out, since exporting them is slow.
    lessons = shutil.ignore_patterns("0[1-9]-*.ipynb", "practice.ipynb")
    for folder in ("helpers", "notebooks", "tests/notebooks"):
        shutil.copytree(ROOT / folder, clone / folder, ignore=lessons)
    shutil.copy(ROOT / "pyproject.toml", clone)

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(clone / "helpers")}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return clone

    for language in PAGES:
        path = clone / "notebooks" / "source" / f"tickets-{language}.md"
        path.write_text(source_on(language).text, "utf-8")
    run("-m", "authoring", "tickets")
    return run


def tickets_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob("??/tickets*"))


def test_a_lesson_in_one_language_is_built_and_copied_with_the_course(run_in_clone):
    clone = run_in_clone(
        "-c", "from ihkam.commands.launch import main; main(['mine', '--no-launch'])"
    )
    built = ["ar/tickets-ar.ipynb", "en/tickets-en.ipynb"]
    assert tickets_in(clone / "notebooks") == tickets_in(clone / "mine") == built
    for language, path in zip(sorted(PAGES), built, strict=True):
        notebook = nbformat.read(clone / "notebooks" / path, as_version=4)
        assert staleness(notebook, source_on(language), language) == []
    run_in_clone("-m", "pytest", "-n0", *(f"notebooks/{path}" for path in built))


def test_its_page_links_to_no_missing_twin(run_in_clone):
    clone = run_in_clone("-c", "from ihkam.commands.export import main; main(['pages'])")
    assert tickets_in(clone / "pages") == ["ar/tickets-ar.html", "en/tickets-en.html"]
    for page in clone.glob("pages/??/tickets*"):
        links = re.findall(r'href="([^"#:]+)"', page.read_text("utf-8"))
        assert links
        assert [link for link in links if not (page.parent / link).exists()] == []
