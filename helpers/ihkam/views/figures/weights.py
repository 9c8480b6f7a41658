"""One set of class scores under the weights of macro, weighted and micro."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import Picture, drawing, sums, words
from ihkam.views.tables import largest
from ihkam.views.values import decimal, short_names
from ihkam.views.working import average_name, metric_name, score_text
from ihkam.wording import Phrase, direction, joined, listing, say
from ihkam.working import Working

NARROWEST_NAMED, NARROWEST_WITH_NUMBERS = 0.085, 0.16
LETTER_WIDTH = 0.036  # As a share of a panel.
SHORT_NAME, NAME_IN_KEY = 2, 30
TINT, _UNMARKED = 0.55, (canvas.FAINT, 0.3)


class _Plan:
    """What the three panels share. A name too long for its bar is a number there, and in a key.

    With more classes than colours, the largest keep theirs and the bars stand by height.
    """

    def __init__(self, working: Working) -> None:
        self.names = list(map(str, working.classes))
        self.scores = np.nan_to_num(working.scores)
        every, is_crowded = range(len(self.names)), len(self.names) > len(canvas.SERIES)
        self.order = np.argsort(-self.scores, kind="stable") if is_crowded else np.array(every)
        self.has_key = is_crowded or max(map(len, self.names)) > SHORT_NAME
        biggest = largest(working.counts.actual + working.counts.predicted, len(canvas.SERIES))
        marked = [at for at in self.order.tolist() if at in biggest]
        self.marks = {at: f"#{place}" for place, at in enumerate(marked, start=1)}
        own = dict(zip(marked, canvas.SERIES, strict=False))
        self.colours = [(own[at], TINT) if at in own else _UNMARKED for at in every]


def weights_picture(averages: Sequence[Working]) -> Picture:
    """A bar's height is a class's score and its width its weight, so the average is the level."""
    plan, rows = _Plan(averages[0]), len(averages) if canvas.on_a_phone.get() else 1
    scores = listing([decimal(score) for score in plan.scores])
    alt = [say("figures.weights", classes=listing(plan.names), scores=scores)]
    with drawing(8.6, 1.5 + 2.2 * rows + 0.7 * plan.has_key) as figure:
        panels = figure.subplots(rows, len(averages) // rows, squeeze=False)
        panels = panels[:, ::-1] if direction() == "rtl" else panels
        for axes, working in zip(panels.flat, averages, strict=True):
            alt.append(_draw_panel(axes, working, plan))
        for axes in panels[:, 1:].flat:
            axes.tick_params(labelleft=False, labelright=False)
        for axes in panels[:, 0]:
            axes.set_ylabel(words(metric_name(averages[0].recipe)))
        figure.supxlabel(words(say("figures.weights_key")), size=10, color=canvas.FAINT)
        if plan.has_key:
            _draw_key(figure, plan)
    return Picture(figure, joined(alt))


def _draw_key(figure: Figure, plan: _Plan) -> None:
    names, is_arabic = short_names(plan.names, NAME_IN_KEY), direction() == "rtl"
    entries = [(plan.colours[at], joined([mark, names[at]])) for at, mark in plan.marks.items()]
    if others := len(names) - len(entries):
        entries.append((_UNMARKED, say("report.gap.others", count=f"{others:,}")))
    patches = [Patch(fc=colour, label=words(text)) for colour, text in entries]
    across = min(len(patches), 2 if canvas.on_a_phone.get() else 3)
    # A legend fills its columns from the left, so the lines are padded, mirrored and turned.
    patches += [Patch(visible=False, label=" ")] * (-len(patches) % across)
    columns = [patches[at::across] for at in range(across)][:: -1 if is_arabic else 1]
    place: dict[str, Any] = {"loc": "outside upper center", "ncols": across, "fontsize": 9}
    figure.legend(handles=list(chain(*columns)), markerfirst=not is_arabic, **place)


def _draw_panel(axes: Axes, working: Working, plan: _Plan) -> Phrase:
    """Draw one average, and say what is drawn."""
    recipe, weights, widths = working.recipe, working.votes, working.shares
    ends = np.cumsum(widths[plan.order])[np.argsort(plan.order)]
    bars = [
        [(end - width, 0), (end - width, score), (end, score), (end, 0)]
        for end, width, score in zip(ends, widths, plan.scores, strict=True)
    ]
    edge = 1.5 if len(bars) <= 20 else 0.4 if len(bars) <= 100 else 0
    axes.add_collection(PolyCollection(bars, facecolors=plan.colours, ec="white", lw=edge))

    named = [at for at in plan.marks if widths[at] >= NARROWEST_NAMED]
    centres, ticks = ends - widths / 2, []
    for at in named:
        fits = not plan.has_key or len(plan.names[at]) * LETTER_WIDTH <= widths[at]
        ticks.append(words(plan.names[at]) if fits else sums(plan.marks[at]))
        if not plan.has_key or widths[at] >= NARROWEST_WITH_NUMBERS:
            ticks[-1] += f"\n{sums('×' + decimal(weights[at], 1))}"
            axes.text(centres[at], 0.03, decimal(plan.scores[at], 2), ha="center", size=9.5)
    axes.set_xticks(centres[named], ticks, size=10 if weights.max() < 100 else 7.5)
    axes.axhline(working.value, color=canvas.INK, ls="--", lw=1.6)
    title = joined([average_name(recipe.average), decimal(working.value)], ": ")
    axes.set_title(words(title), weight="bold", pad=22)
    # Micro weighs the classes by the metric's denominator.
    kind = say(f"scores.weights.{recipe.metric if recipe.average == 'micro' else recipe.average}")
    axes.text(0.5, 1.03, words(kind), ha="center", size=10, transform=axes.transAxes)
    axes.set(xlim=(0, 1), ylim=(0, 1.03), yticks=[0, 0.25, 0.5, 0.75, 1])
    canvas.start_at_reading_side(axes)
    axes.tick_params(axis="x", length=0)
    listed = listing([decimal(weight) for weight in weights])
    return say("figures.weights_panel", kind=kind, weights=listed, result=score_text(working))
