"""Bar and line charts of a learner's own scores."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import Picture, drawing, words
from ihkam.views.numbers import decimal
from ihkam.wording import Phrase, direction, joined, listing, phrase, refusal, say

Series = Mapping[Any, Mapping[Any, float]]

LEGEND_LETTERS = 68
MOST_BARS_ON_A_PHONE, MOST_STEPS_ON_A_PHONE = 5, 7
# Patterns and markers tell the series apart without colour.
_HATCHES = ("", "//", "..", "xx", "\\\\", "oo")
_LINES = ("o-", "s--", "^:", "D-.", "v-", "P--")


def plot_bars(series: Series, *, title: str = "", line: float | None = None) -> Picture:
    """Scores side by side, from `{series name: {group name: score}}`, against a level `line`."""
    groups = _groups(series)
    width = 0.8 / len(series)
    turn = 90 * (canvas.on_a_phone.get() and len(groups) * len(series) > MOST_BARS_ON_A_PHONE)
    with drawing(min(8.6, 2.6 + 0.62 * len(groups) * len(series)), 3.5) as figure:
        axes = figure.add_subplot()
        looks = zip(series.items(), cycle(canvas.SERIES), cycle(_HATCHES))
        for index, ((name, scores), colour, hatch) in enumerate(looks):
            places = (
                np.array([groups.index(group) for group in scores]) - 0.4 + width * (index + 0.5)
            )
            heights = [float(score) for score in scores.values()]
            look: Any = {"fc": (colour, 0.75), "ec": "white", "hatch": hatch, "label": words(name)}
            bars = axes.bar(places, heights, width, **look)
            values = [decimal(height, 3) for height in heights]
            axes.bar_label(bars, values, size=9.5, padding=2, rotation=turn)
        if line is not None:
            axes.axhline(line, color=canvas.INK, ls="--", lw=1.2, zorder=0)
        axes.set_xticks(range(len(groups)), [words(group) for group in groups], rotation=turn / 2)
        axes.tick_params(axis="x", length=0)
        axes.set_ylim(0, max(1.25 if turn else 1.08, axes.get_ylim()[1]))
        canvas.start_at_reading_side(axes)
        _finish(axes, title, len(series))
    return Picture(figure, _description("bars", title, series))


def plot_lines(series: Series, *, title: str = "", x_label: str = "") -> Picture:
    """Scores as something grows, from `{series name: {step: score}}`. Steps are evenly spaced."""
    steps = _groups(series)
    with drawing(6.8, 3.6 + 0.15 * len(series)) as figure:
        axes = figure.add_subplot()
        for (name, scores), colour, look in zip(
            series.items(), cycle(canvas.SERIES), cycle(_LINES)
        ):
            places = [steps.index(step) for step in scores]
            heights = [float(score) for score in scores.values()]
            axes.plot(places, heights, look, color=colour, label=words(name), lw=2)
        every = math.ceil(len(steps) / MOST_STEPS_ON_A_PHONE) if canvas.on_a_phone.get() else 1
        axes.set_xticks(range(0, len(steps), every), [words(step) for step in steps[::every]])
        axes.set_xlabel(words(x_label))
        axes.grid(axis="y", color=canvas.PALE)
        _finish(axes, title, len(series))
    return Picture(figure, _description("lines", title, series))


def _groups(series: Series) -> list[Any]:
    filled = isinstance(series, Mapping) and series
    if not filled or not all(isinstance(scores, Mapping) and scores for scores in series.values()):
        raise refusal("figures.not_series")
    return list(dict.fromkeys(group for scores in series.values() for group in scores))


def _finish(axes: Axes, title: str, series_count: int) -> None:
    axes.set_title(words(title))
    rtl = direction() == "rtl"
    # Handles are passed by hand because matplotlib hides a label that starts with "_".
    handles: Sequence[Any] = axes.containers or axes.lines
    names = [handle.get_label() for handle in handles]
    letters = canvas.PHONE_LETTERS if canvas.on_a_phone.get() else LEGEND_LETTERS
    columns = max(1, min(series_count, letters // (6 + max(map(len, names)))))
    place: dict[str, Any] = {"loc": "outside lower center", "ncols": columns}
    axes.figure.legend(handles, names, reverse=rtl, markerfirst=not rtl, **place)


def _description(kind: str, title: str, series: Series) -> Phrase:
    def values(scores: Mapping[Any, float]) -> Phrase:
        pairs = [phrase("{at}: {score}", at=at, score=decimal(scores[at], 3)) for at in scores]
        return listing(pairs)

    lines = [
        phrase("{name} ({values}).", name=name, values=values(series[name])) for name in series
    ]
    return joined([say(f"figures.{kind}", title=title), *lines])
