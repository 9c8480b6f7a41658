"""Scores or differences, each as a dot on the bar of its interval."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from ihkam.intervals import Estimate
from ihkam.views.figures.canvas import BLUE, FAINT, INK, PALE, Picture, drawing, on_a_phone, words
from ihkam.views.intervals import percent, places_for, written
from ihkam.views.names import short_names
from ihkam.wording import Phrase, direction, entry, joined, phrase, refusal, say

MOST_INTERVALS = 40
TITLE_LETTERS = 70


def plot_intervals(rows: Mapping[Any, Any], *, title: str = "", level: float = 0.95) -> Picture:
    """Draw `{name: score}` with intervals. A value may also be a comparison's difference."""
    if not isinstance(rows, Mapping) or not 0 < len(rows) <= MOST_INTERVALS:
        raise refusal("intervals.plot.bad_rows", most=MOST_INTERVALS)
    for name, value in rows.items():
        if not isinstance(value, float) or not hasattr(value, "estimate"):
            raise refusal("intervals.plot.not_a_score", name=name)
    estimates = [value.estimate(level) for value in rows.values()]
    return intervals_picture(short_names(rows), estimates, title)


def intervals_picture(names: Sequence[str], estimates: Sequence[Estimate], title: str) -> Picture:
    places = places_for(estimates)
    values = [
        phrase("{value} ({span})", value=value, span=span)
        for value, span in (written(one, places) for one in estimates)
    ]
    key = say("intervals.plot.key", level=percent(estimates[0].level))
    if not all(one.has_ends for one in estimates):
        key = joined([key, say("intervals.plot.no_bar")], "\n")
    # A title that fits stays whole, so that a phrase keeps its values isolated.
    lines = textwrap.wrap(str(title), TITLE_LETTERS)
    heading = list(map(words, [title] if len(lines) == 1 else lines))
    width = 6.6 + 0.08 * max(map(len, names))
    height = 0.85 + 0.42 * len(names) + 0.3 * len(heading)
    with drawing(width, height * (1.6 if on_a_phone.get() else 1)) as figure:
        axes = figure.add_subplot()
        _draw(axes, estimates)
        (_label_above if on_a_phone.get() else _label_beside)(axes, names, values)
        axes.set_xlabel(words(key), color=FAINT, fontsize=10)
        if heading:
            figure.suptitle("\n".join(heading), fontsize=11.5)
    rows = joined(map("{}: {}".format, names, values), entry("intervals.plot.separator"))
    parts = (str(title), *key.splitlines(), rows)
    return Picture(figure, " ".join(f"{part.rstrip('.')}." for part in parts if part))


def _draw(axes: Axes, estimates: Sequence[Estimate]) -> None:
    for row, one in enumerate(estimates):
        axes.hlines(row, one.low, one.high, color=BLUE, alpha=0.45, linewidth=9)
        axes.plot(one.value, row, "o", color=INK, markersize=7, clip_on=False, zorder=3)
    if any(one.models for one in estimates):
        axes.axvline(0, color=INK, linestyle="--", linewidth=1)
        axes.margins(x=0.08)
    else:
        axes.set_xlim(0, 1)
    axes.set_ylim(len(estimates) - 0.5, -0.5)
    axes.locator_params(axis="x", nbins=6)
    axes.grid(axis="x", color=PALE)
    axes.set_axisbelow(True)


def _label_above(axes: Axes, names: Sequence[str], values: Sequence[Phrase]) -> None:
    look: dict[str, Any] = {"transform": axes.get_yaxis_transform(), "ha": "center", "size": 10}
    look["bbox"] = {"color": "white", "pad": 0}
    for row, (name, value) in enumerate(zip(names, values, strict=True)):
        axes.text(0.5, row - 0.17, f"{words(name)}\n{words(value)}", va="bottom", **look)
    axes.set(yticks=[], ylim=(len(names) - 0.75, -0.8))
    axes.spines["left"].set_visible(False)


def _label_beside(axes: Axes, names: Sequence[str], values: Sequence[Phrase]) -> None:
    """Names where a line begins and values where it ends; the scale grows to the right in both."""
    left, right = (values, names) if direction() == "rtl" else (names, values)
    for side, texts in ((axes, left), (axes.secondary_yaxis("right"), right)):
        side.set_yticks(range(len(texts)), list(map(words, texts)))
        side.tick_params(axis="y", length=0, pad=10)
        side.spines[["left", "right"]].set_visible(False)
