"""Figures and formulas as small images that need no network."""

import re
from base64 import b64decode, b64encode
from html import escape
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image
from PIL import Image

from ihkam.views.figures.canvas import SHARPNESS, Picture
from ihkam.views.markup import Html, code, tag

COLOURS = 48
# The same formula then gives the same bytes, on a clear background.
_PLAIN_SVG: Any = {"svg.hashsalt": "ihkam", "savefig.transparent": True}


def figure_html(saved: str, narrow: Picture) -> Html:
    """The notebook's own figure for a wide screen, and the same laid out for a phone."""
    wide = b64decode(saved.partition("base64,")[2].partition('"')[0])
    return tag(
        "picture",
        Html(f'<source media="(min-width: 40rem)" srcset={_source_and_size(wide)}>'),
        Html(f'<img alt="{escape(narrow.alt)}" src={_source_and_size(narrow.png)}>'),
    )


def formula_html(tex: str, displayed: bool) -> Html:
    """A formula that matplotlib cannot draw is shown as it was written."""
    image, tex = BytesIO(), " ".join(tex.split())
    drawn = tex.replace(r"\frac", r"\dfrac") if displayed else tex
    try:
        with rc_context(_PLAIN_SVG):
            depth = math_to_image(f"${drawn}$", image, FontProperties(size=12), format="svg")
    except ValueError:
        return code(tex)
    svg = re.sub(rb"(?s)<metadata>.*</metadata>|\s+(?=\s)", b"", image.getvalue())
    spoken = re.sub(r"\\(?:text\w*|math\w+|q?quad|left|right|\W)|[\\_{}]", " ", _as_quotients(tex))
    look = 'class="displayed"' if displayed else f'style="vertical-align:{-depth:.1f}pt"'
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return Html(
        f'<img {look} data-formula alt="{escape(" ".join(spoken.split()))}" src="{source}">'
    )


def _as_quotients(tex: str) -> str:
    group = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    return re.sub(rf"\\d?frac{group}{group}", r"(\1) ÷ (\2)", tex)


def _source_and_size(png: bytes) -> str:
    """A palette makes a figure a third of its size, and a stated size keeps the page still."""
    small, image = BytesIO(), Image.open(BytesIO(png)).convert("RGB")
    image.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(small, "png")
    width, height = (round(side / SHARPNESS) for side in image.size)
    source = f"data:image/png;base64,{b64encode(small.getvalue()).decode()}"
    return f'"{source}" width="{width}" height="{height}"'
