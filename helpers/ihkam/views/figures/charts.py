"""Charts of a learner's own scores: bars, lines, and dots on the bars of their intervals."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from itertools import count, cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import FAINT, INK, PALE, Picture, drawing, on_a_phone, words
from ihkam.views.intervals import Interval, places_for
from ihkam.views.values import decimal, short_names
from ihkam.wording import Phrase, direction, entry, joined, listing, phrase, refusal, say

Series = Mapping[Any, Mapping[Any, float]]
LEGEND_LETTERS = 68
MOST_BARS_ON_A_PHONE, MOST_STEPS_ON_A_PHONE = 5, 7
# Patterns and markers tell the series apart without colour.
_HATCHES = ("", "//", "..", "xx", "\\\\", "oo")
_LINES = ("o-", "s--", "^:", "D-.", "v-", "P--")
MOST_INTERVALS, TITLE_LETTERS = 40, 70


def plot_bars(series: Series, *, title: str = "", line: float | None = None) -> Picture:
    """Scores side by side, from `{series name: {group name: score}}`, against a level `line`."""
    groups, points = _points(series)
    width, crowd = 0.8 / len(series), len(groups) * len(series)
    turn = 90 * (on_a_phone.get() and crowd > MOST_BARS_ON_A_PHONE)
    with drawing(min(8.6, 2.6 + 0.62 * crowd), 3.5) as figure:
        axes = figure.add_subplot()
        looks = zip(points, count(0.5), cycle(canvas.SERIES), cycle(_HATCHES))
        for (places, heights), place, colour, hatch in looks:
            look: Any = {"fc": (colour, 0.75), "ec": "white", "hatch": hatch}
            bars = axes.bar(np.array(places) - 0.4 + width * place, heights, width, **look)
            values = [decimal(height, 3) for height in heights]
            axes.bar_label(bars, values, size=9.5, padding=2, rotation=turn)
        if line is not None:
            axes.axhline(line, color=INK, ls="--", lw=1.2, zorder=0)
        axes.set_xticks(range(len(groups)), [words(group) for group in groups], rotation=turn / 2)
        axes.tick_params(axis="x", length=0)
        axes.set_ylim(0, max(1.25 if turn else 1.08, axes.get_ylim()[1]))
        canvas.start_at_reading_side(axes)
        return _finished(figure, "bars", title, series)


def plot_lines(series: Series, *, title: str = "", x_label: str = "") -> Picture:
    """Scores as something grows, from `{series name: {step: score}}`. Steps are evenly spaced."""
    steps, points = _points(series)
    with drawing(6.8, 3.6 + 0.15 * len(series)) as figure:
        axes = figure.add_subplot()
        for (places, heights), colour, look in zip(points, cycle(canvas.SERIES), cycle(_LINES)):
            axes.plot(places, heights, look, color=colour, lw=2)
        every = math.ceil(len(steps) / MOST_STEPS_ON_A_PHONE) if on_a_phone.get() else 1
        axes.set_xticks(range(0, len(steps), every), [words(step) for step in steps[::every]])
        axes.set_xlabel(words(x_label))
        axes.grid(axis="y", color=PALE)
        return _finished(figure, "lines", title, series)


def plot_intervals(rows: Mapping[Any, Any], *, title: str = "", level: float = 0.95) -> Picture:
    """Draw `{name: score}` with intervals. A value may also be a comparison's difference."""
    if not isinstance(rows, Mapping) or not 0 < len(rows) <= MOST_INTERVALS:
        raise refusal("intervals.plot.bad_rows", most=MOST_INTERVALS)
    for name, value in rows.items():
        if not isinstance(value, float) or not hasattr(value, "estimate"):
            raise refusal("intervals.plot.not_a_score", name=name)
    estimates = [value.estimate(level) for value in rows.values()]
    return intervals_picture(short_names(rows), estimates, title)


def intervals_picture(names: Sequence[str], estimates: Sequence[Interval], title: str) -> Picture:
    places = places_for(estimates)
    values = [phrase("{value} ({span})", **one.written(places)) for one in estimates]
    key = say("intervals.plot.key", **estimates[0].written())
    if not all(one.has_ends for one in estimates):
        key = joined([key, say("intervals.plot.no_bar")], "\n")
    # A title that fits stays whole, so that a phrase keeps its values isolated.
    lines = textwrap.wrap(str(title), TITLE_LETTERS)
    heading = list(map(words, [title] if len(lines) == 1 else lines))
    height = (0.85 + 0.42 * len(names) + 0.3 * len(heading)) * (1.6 if on_a_phone.get() else 1)
    with drawing(6.6 + 0.08 * max(map(len, names)), height) as figure:
        axes = figure.add_subplot()
        _draw_intervals(axes, estimates)
        (_label_above if on_a_phone.get() else _label_beside)(axes, names, values)
        axes.set_xlabel(words(key), color=FAINT, fontsize=10)
        if heading:
            figure.suptitle("\n".join(heading), fontsize=11.5)
    rows = joined(map("{}: {}".format, names, values), entry("intervals.plot.separator"))
    parts = (str(title), *key.splitlines(), rows)
    return Picture(figure, " ".join(f"{part.rstrip('.')}." for part in parts if part))


def _points(series: Series) -> tuple[list[Any], list[tuple[list[int], list[float]]]]:
    """The names along the axis, and the places and heights of each series."""
    filled = isinstance(series, Mapping) and series
    if not filled or not all(isinstance(scores, Mapping) and scores for scores in series.values()):
        raise refusal("figures.not_series")
    names = list(dict.fromkeys(name for scores in series.values() for name in scores))
    places = ([names.index(name) for name in scores] for scores in series.values())
    heights = ([float(score) for score in scores.values()] for scores in series.values())
    return names, list(zip(places, heights, strict=True))


def _finished(figure: Figure, kind: str, title: str, series: Series) -> Picture:
    """With its title, its legend and its alternative text."""
    (axes,), names, rtl = figure.axes, list(map(words, series)), direction() == "rtl"
    axes.set_title(words(title))
    letters = canvas.PHONE_LETTERS if on_a_phone.get() else LEGEND_LETTERS
    columns = max(1, min(len(series), letters // (6 + max(map(len, names)))))
    place: dict[str, Any] = {"loc": "outside lower center", "ncols": columns}
    handles: Any = axes.containers or axes.lines
    figure.legend(handles, names, reverse=rtl, markerfirst=not rtl, **place)
    alt = [say(f"figures.{kind}", title=title)]
    for name, scores in series.items():
        values = listing([joined([at, decimal(scores[at], 3)], ": ") for at in scores])
        alt.append(phrase("{name} ({values}).", name=name, values=values))
    return Picture(figure, joined(alt))


def _draw_intervals(axes: Axes, estimates: Sequence[Interval]) -> None:
    for row, one in enumerate(estimates):
        axes.hlines(row, one.low, one.high, color=canvas.SOLID_BLUE, alpha=0.45, linewidth=9)
        axes.plot(one.value, row, "o", color=INK, markersize=7, clip_on=False, zorder=3)
    if any(one.models for one in estimates):
        axes.axvline(0, color=INK, linestyle="--", linewidth=1)
        axes.margins(x=0.08)
    else:
        axes.set_xlim(0, 1)
    axes.set(ylim=(len(estimates) - 0.5, -0.5), axisbelow=True)
    axes.locator_params(axis="x", nbins=6)
    axes.grid(axis="x", color=PALE)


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
