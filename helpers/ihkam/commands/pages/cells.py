"""Turn a built notebook's cells into markup, running them for their exercises and figures."""

import ast
import re
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from io import StringIO
from tempfile import TemporaryDirectory
from typing import Any

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ihkam.commands.pages.inboxes import inboxes
from ihkam.commands.pages.parts import Part, folded
from ihkam.commands.pages.pictures import figure_html, formula_html
from ihkam.commands.pages.tasks import part_for
from ihkam.exercises.verdict import Verdict
from ihkam.views.figures.canvas import Picture, for_phones
from ihkam.views.markup import Html, html, note, tag
from ihkam.widgets.display import Live
from ihkam.wording import say

LONGEST_DATA = 7  # Lines.
WIDEST_PRINT = 58  # Letters.

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_CODE_OR_MATH = re.compile(r"(?s)```.*?```|`[^`]*`|\$\$(.+?)\$\$|\$([^$\n]+)\$")
_SETTING_UP = re.compile(r"(?:(?:import .*|from .*|ihkam\.set_language\(.*)?(?:\n|$))*")
_DATA = ast.List | ast.Tuple | ast.Dict | ast.Set | ast.Constant | ast.JoinedStr


def converted(cells: list[Any]) -> list[Html | Part]:
    lesson: dict[str, Any] = {}
    # An empty folder, so that nobody's saved answers find their way in.
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()), for_phones():
        return [piece for cell in cells for piece in _cell(cell, lesson)]


def _cell(cell: Any, lesson: dict[str, Any]) -> Iterator[Html | Part]:
    text, tags = cell.metadata.get("on_pages", cell.source), cell.metadata.get("tags", ())
    if cell.cell_type == "markdown":
        yield tag("div", Html(_MARKDOWN.render(_CODE_OR_MATH.sub(_drawn, text))), class_="prose")
        return
    value = _run(cell.source, lesson)
    waits_for_code = isinstance(value, Verdict) and value.status == "unattempted"
    if "notebook" in tags or waits_for_code or _SETTING_UP.fullmatch(text):
        return
    if part := (inboxes(lesson) if "inboxes" in tags else part_for(value)):
        yield part
    elif isinstance(value, Live):
        yield tag("div", note(say("pages.still")), value.static_view().markup, class_="output")
    elif isinstance(value, Picture):
        yield html(_code(text), figure_html(_output(cell.outputs[-1]), value))
    else:
        yield html(_code(text), tag("div", *map(_output, cell.outputs), class_="output"))


def _run(source: str, lesson: dict[str, Any]) -> Any:
    """What a cell shows, as an object."""
    *statements, last = ast.parse(source).body
    exec("\n".join(map(ast.unparse, statements)), lesson)
    return (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), lesson)


def _drawn(found: re.Match[str]) -> str:
    return formula_html(found[1] or found[2], bool(found[1])) if found.lastindex else found[0]


def _code(source: str) -> Html:
    """A line that wraps stays to the right of its own indentation."""
    marked = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    marked = marked.replace("(</span>", "(</span><wbr>")
    rows = (
        tag("div", Html(row or " "), style=f"--indent:{len(plain) - len(plain.lstrip()) + 2}ch")
        for row, plain in zip(marked.splitlines(), source.splitlines(), strict=False)
    )
    block = tag("pre", *rows, dir="ltr", class_="code")
    return folded(say("pages.data"), block) if _lines_of_data(source) >= LONGEST_DATA else block


def _lines_of_data(source: str) -> int:
    lines: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _DATA) and ast.Call not in map(type, ast.walk(node)):
            lines.update(range(node.lineno, node.end_lineno or 0))
    return len(lines)


def _output(output: Any) -> Html:
    data = output.get("data", {})
    if "text/html" in data:
        return Html(data["text/html"])
    text = output.get("text") or data["text/plain"]
    # Printed columns must stay in line, so the letters shrink, as long as they stay readable.
    letters = max(map(len, text.splitlines()))
    return tag("pre", text, dir="ltr", style=f"--letters:{letters}" * (letters <= WIDEST_PRINT))
