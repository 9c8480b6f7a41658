"""What all figures share: colours, text in either direction, and showing with alternative text."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, partial
from io import BytesIO
from os import PathLike
from typing import IO, Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ihkam.views.markup import data_address, page, tag
from ihkam.wording import direction, isolated
from ihkam.wording.phrases import END_ISOLATE, LEFT_TO_RIGHT

# Okabe and Ito's colours, which stay apart under colour blindness.
SOLID_BLUE, SOLID_ORANGE, SOLID_GREEN, SOLID_RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
SERIES = (SOLID_BLUE, SOLID_ORANGE, SOLID_GREEN, SOLID_RED, "#cc79a7", "#56b4e9")
INK, FAINT, PALE = "#1f2328", "#6e7781", "#eef1f4"
PIXELS_PER_INCH = 96
SHARPNESS = 1.5
PHONE_INCHES, PHONE_LETTERS = 3.5, 36
on_a_phone = ContextVar("on_a_phone", default=False)
_STYLE: Any = {
    "figure.dpi": PIXELS_PER_INCH * SHARPNESS,
    "font.family": "DejaVu Sans",
    "font.size": 11,
    "text.parse_math": False,
    "text.color": INK,
    "axes.titlesize": 11.5,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.09,
}

_house_style = partial(matplotlib.style.context, ["default", _STYLE])


class Picture:
    """A figure that shows itself with alternative text, on white to suit both themes."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, str(alt)

    def save(self, file: str | PathLike[str] | IO[bytes]) -> None:
        """Write the figure in the format that the file's name ends with, else as PNG."""
        with _house_style():
            self.figure.savefig(file)

    @cached_property
    def png(self) -> bytes:
        buffer = BytesIO()
        canvas: Any = self.figure.canvas
        with _house_style():
            canvas.print_png(buffer)  # savefig would draw the figure twice.
        return buffer.getvalue()

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        source = data_address("image/png", self.png)
        width = round(self.figure.get_figwidth() * PIXELS_PER_INCH)
        look = "max-width:100%;height:auto;border-radius:6px"
        return page(tag("img", src=source, alt=self.alt, width=width, style=look))


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A new figure in the house style, whatever the learner has set in matplotlib."""
    width = min(width, PHONE_INCHES) if on_a_phone.get() else width
    with _house_style():
        figure = Figure(figsize=(width, height), layout="constrained", facecolor="white")
        yield FigureCanvasAgg(figure).figure


@contextmanager
def for_phones() -> Iterator[None]:
    """Lay out figures to fit a phone, with their text at the usual size."""
    token = on_a_phone.set(True)
    try:
        yield
    finally:
        on_a_phone.reset(token)


def words(text: object) -> str:
    """Text for a figure, each line of it running in the direction of the current language."""
    mark, written = ("\u200f", isolated(text)) if direction() == "rtl" else ("", str(text))
    lines = written.split("\n")
    if on_a_phone.get() and len(str(text)) > PHONE_LETTERS:
        # Breaking after a sentence, or else a colon, keeps what follows it on one line.
        stop = "." if ". " in written else ":"
        clauses = written.replace(f"{stop} ", f"{stop}\n").split("\n")
        letters = PHONE_LETTERS + len(written) - len(str(text))
        lines = [line for clause in clauses for line in textwrap.wrap(clause, letters)]
    return "\n".join(mark + line for line in lines)


def sums(text: str) -> str:
    """Arithmetic for a figure."""
    return LEFT_TO_RIGHT + text + END_ISOLATE if direction() == "rtl" else text


def start_at_reading_side(axes: Axes) -> None:
    """In Arabic, put the first class and the scale on the right, as the tables do."""
    if direction() == "rtl":
        axes.invert_xaxis()
        axes.yaxis.tick_right()
        axes.yaxis.set_label_position("right")
        axes.spines["right"].set_visible(axes.spines["left"].get_visible())
        axes.spines["left"].set_visible(False)
