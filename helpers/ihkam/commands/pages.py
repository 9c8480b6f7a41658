"""Turn one of the course's built notebooks into a page that needs no kernel and no script."""

import ast
import re
from contextlib import chdir
from functools import cache
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

import ihkam
from ihkam.commands.documents import document, style_sheet
from ihkam.course import quiz
from ihkam.course.notebooks import course_folder
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.quiz import answers_html
from ihkam.views.markup import Html, code_block, html, note, tag
from ihkam.widgets.drill import Drill
from ihkam.wording import LANGUAGES, say, speaking

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_NOTEBOOK_LINK = re.compile(r'(?<=href=")([^":#]+)\.ipynb')
_SETS_A_TASK = re.compile(r"\bihkam\.(?:exercise|drill|practice|question)\(")
_ONLY_A_WIDGET = re.compile(r"(?:ihkam\.(?:exercise|drill|explore)|quiz\.\w+)\([^()]*\)")


def notebook_page(path: Path) -> str:
    """`path` is relative to the course's folder."""
    notebook = nbformat.read(course_folder() / path, as_version=4)
    code = path.parent.name
    with speaking(code or "en"):
        cells = html(*map(_cell, notebook.cells))
        headings = re.findall(r"<h1>(.*?)</h1>", cells)
        title = " · ".join(unescape(re.sub(r"<[^>]+>", "", heading)) for heading in headings)
        return document(title, _style(), _navigation(path) if code else Html(), tag("main", cells))


def _navigation(path: Path) -> Html:
    links = [tag("a", say("workshop.pages.start"), href="00-start.html")]
    for code in LANGUAGES:
        if code != path.parent.name:
            with speaking(code):
                twin = f"../{code}/{path.stem}.html"
                links.append(tag("a", say("workshop.pages.language"), href=twin, lang=code))
    return tag("header", tag("nav", *links), note(say("workshop.pages.reading_copy")))


def _cell(cell: Any) -> Html:
    if cell.cell_type == "markdown":
        prose = _NOTEBOOK_LINK.sub(r"\1.html", _MARKDOWN.render(cell.source))
        return tag("div", Html(prose), class_="prose")
    outputs = html(*map(_output, cell.outputs))
    if "ihkam-static" in outputs and _SETS_A_TASK.search(cell.source):
        outputs = html(outputs, _help(_exercise_in(cell.source)))
    elif cell.source == "quiz.exit_round()":
        answers = _folded(say("workshop.pages.quiz_answers"), answers_html(quiz.questions()))
        outputs = html(outputs, answers)
    source = Html()
    if not _ONLY_A_WIDGET.fullmatch(cell.source):
        source = tag("div", Html(highlight(cell.source, PythonLexer(), HtmlFormatter())), dir="ltr")
    return html(source, tag("div", outputs, class_="output"))


def _output(output: Any) -> Html:
    data = output.get("data", {})
    if "text/html" in data:
        return Html(data["text/html"])
    return code_block(output.get("text") or data["text/plain"])


def _exercise_in(source: str) -> Exercise:
    """A saved notebook holds no hints or solutions, so the cell is run again to get them."""
    *statements, shown = map(ast.unparse, ast.parse(source).body)
    names = {"ihkam": ihkam}
    # An empty folder, so that a drill is at its first problem, as it is in the notebook.
    with TemporaryDirectory() as folder, chdir(folder):
        exec("\n".join(statements), names)
        made = eval(shown, names)
    exercise: Exercise = made.panel.exercise if isinstance(made, Drill) else made
    return exercise


def _help(exercise: Exercise) -> Html:
    total = len(exercise.hints)
    hints = (
        _folded(say("exercises.hint_number", number=number, total=total), hint)
        for number, hint in enumerate(exercise.hints, start=1)
    )
    return html(*hints, _folded(say("exercises.show_solution"), exercise.worked().markup))


def _folded(title: object, content: object) -> Html:
    return tag("details", tag("summary", title), content)


@cache
def _style() -> str:
    light, dark = (
        "\n".join(HtmlFormatter(style=name).get_token_style_defs(".highlight"))
        for name in ("default", "github-dark")
    )
    return (
        f"{style_sheet('pages.css')}"
        f"@media print, (prefers-color-scheme: light) {{{light}}}"
        f"@media screen and (prefers-color-scheme: dark) {{{dark}}}"
    )
