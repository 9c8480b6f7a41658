"""Turn a built notebook's cells into markup, running them for their exercises and figures."""

import ast
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from io import BytesIO, StringIO
from tempfile import TemporaryDirectory
from typing import Any

from markdown_it import MarkdownIt
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ihkam.commands.documents import folded
from ihkam.commands.pages.parts import Part
from ihkam.commands.pages.tasks import inboxes, part_for
from ihkam.exercises.exercise import Verdict
from ihkam.views.figures.canvas import SHARPNESS, Picture, for_phones
from ihkam.views.markup import Html, code, data_address, html, note, tag
from ihkam.widgets.display import Live
from ihkam.wording import say

LONGEST_DATA, WIDEST_PRINT = 7, 58  # In lines, and in letters.
_MARKDOWN = MarkdownIt("commonmark").enable("table")
_CODE_OR_MATH = re.compile(r"(?s)```.*?```|`[^`]*`|\$\$(.+?)\$\$|\$([^$\n]+)\$")
_SETTING_UP = re.compile(r"(?:(?:import .*|from .*|ihkam\.set_language\(.*)?(?:\n|$))*")
_DATA = ast.List | ast.Tuple | ast.Dict | ast.Set | ast.Constant | ast.JoinedStr
PALETTE_SIZE = 48
# The same formula then gives the same bytes, on a clear background.
_PLAIN_SVG: Any = {"svg.hashsalt": "ihkam", "savefig.transparent": True}


def converted(cells: list[Any]) -> list[Html | Part]:
    lesson: dict[str, Any] = {}
    # An empty folder, so that nobody's saved answers find their way in.
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()), for_phones():
        return [piece for cell in cells for piece in _cell(cell, lesson)]


def _cell(cell: Any, lesson: dict[str, Any]) -> Iterator[Html | Part]:
    text, tags = cell.metadata.get("on_pages", cell.source), cell.metadata.get("tags", ())
    if cell.cell_type == "markdown":
        yield tag("div", Html(_MARKDOWN.render(_CODE_OR_MATH.sub(_formula, text))), class_="prose")
        return
    *statements, last = ast.parse(cell.source).body
    exec("\n".join(map(ast.unparse, statements)), lesson)
    value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), lesson)
    waits_for_code = isinstance(value, Verdict) and value.status == "unattempted"
    if "notebook" in tags or waits_for_code or _SETTING_UP.fullmatch(text):
        return
    if part := (inboxes(lesson) if "inboxes" in tags else part_for(value)):
        yield part
    elif isinstance(value, Live):
        yield tag("div", note(say("pages.still")), value.static_view().markup, class_="output")
    elif isinstance(value, Picture):
        yield html(_code(text), _figure(_output(cell.outputs[-1]), value))
    else:
        yield html(_code(text), tag("div", *map(_output, cell.outputs), class_="output"))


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


def _figure(saved: str, narrow: Picture) -> Html:
    """The notebook's own figure for a wide screen, and the same laid out for a phone."""
    wide = _compact(b64decode(saved.partition("base64,")[2].partition('"')[0]), "srcset")
    image = tag("img", alt=narrow.alt, **_compact(narrow.png, "src"))
    return tag("picture", tag("source", media="(min-width: 40rem)", **wide), image)


def _compact(png: bytes, attribute: str) -> dict[str, object]:
    """A palette makes a figure a third of its size, and a stated size keeps the page still."""
    small, image = BytesIO(), Image.open(BytesIO(png)).convert("RGB")
    image.quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE).save(small, "png")
    width, height = (round(side / SHARPNESS) for side in image.size)
    return {
        attribute: data_address("image/png", small.getvalue()),
        "width": width,
        "height": height,
    }


def _formula(found: re.Match[str]) -> str:
    """A small image that needs no network or, if matplotlib cannot draw it, the formula's text."""
    if not found.lastindex:
        return found[0]
    image = BytesIO()
    tex = " ".join(found[found.lastindex].split())
    is_displayed = found[1]
    drawn = tex.replace(r"\frac", r"\dfrac") if is_displayed else tex
    try:
        with rc_context(_PLAIN_SVG):
            depth = math_to_image(f"${drawn}$", image, FontProperties(size=12), format="svg")
    except ValueError:
        return code(tex)
    svg = re.sub(rb"(?s)<metadata>.*</metadata>|\s+(?=\s)", b"", image.getvalue())
    group = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    spoken = re.sub(rf"\\d?frac{group}{group}", r"(\1) ÷ (\2)", tex)
    words = re.sub(r"\\(?:text\w*|math\w+|q?quad|left|right|\W)|[\\_{}]", " ", spoken).split()
    look = {"class": "displayed"} if is_displayed else {"style": f"vertical-align:{-depth:.1f}pt"}
    source = data_address("image/svg+xml", svg)
    return tag("img", **look, data_formula="", alt=" ".join(words), src=source)
