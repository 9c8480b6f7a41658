"""One set of class scores under the weights of macro, weighted and micro."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ihkam.scores import formulas
from ihkam.scores.shares import class_shares, class_weights
from ihkam.scores.working import Working
from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import Picture, drawing, sums, words
from ihkam.views.numbers import decimal
from ihkam.views.report import Sheet
from ihkam.views.tables import shortened
from ihkam.views.working import average_name, metric_name, score_text, weights_name
from ihkam.wording import direction, joined, listing, phrase, say

NARROWEST_NAMED = 0.085
LETTERS_ACROSS = 28


def weights_picture(sheet: Sheet) -> Picture:
    """A bar's height is a class's score and its width is its weight, so the average is the level."""
    workings = [sheet.averages[average][0] for average in formulas.AVERAGES]
    with drawing(8.6, 3.7) as figure:
        panels = list(figure.subplots(1, len(workings), sharey=True))
        if direction() == "rtl":
            panels.reverse()
        for axes, working in zip(panels, workings, strict=True):
            _draw_panel(axes, working)
            axes.tick_params(labelleft=False, labelright=False)
        side = "labelright" if direction() == "rtl" else "labelleft"
        panels[0].tick_params(axis="y", **{side: True})
        panels[0].set_ylabel(words(metric_name(sheet.recipes[0])))
        figure.supxlabel(words(say("figures.weights_key")), size=10, color=canvas.FAINT)

    scores, _ = formulas.class_scores(sheet.counts, sheet.recipes[0])
    opening = say(
        "figures.weights",
        classes=listing(sheet.classes),
        scores=listing([decimal(score) for score in scores]),
    )
    panel_texts = (
        say(
            "figures.weights_panel",
            kind=weights_name(one.recipe),
            weights=listing([decimal(weight) for weight in class_weights(one.counts, one.recipe)]),
            result=score_text(one),
        )
        for one in workings
    )
    return Picture(figure, joined([opening, *panel_texts]))


def _draw_panel(axes: Axes, working: Working) -> None:
    counts, recipe = working.counts, working.recipe
    scores, _ = formulas.class_scores(counts, recipe)
    weights, widths = class_weights(counts, recipe), class_shares(counts, recipe)
    ends = np.cumsum(widths)
    bars = [
        [(end - width, 0), (end - width, score), (end, score), (end, 0)]
        for end, width, score in zip(ends, widths, scores, strict=True)
    ]
    colours = [(colour, 0.55) for colour in canvas.SERIES]
    edge = 1.5 if len(bars) <= 20 else 0
    axes.add_collection(PolyCollection(bars, facecolors=colours, ec="white", lw=edge))

    named, centres = np.flatnonzero(widths >= NARROWEST_NAMED), ends - widths / 2
    ticks = []
    for at in named:
        name = shortened(working.classes[at], max(4, int(widths[at] * LETTERS_ACROSS)))
        ticks.append(f"{words(name)}\n{sums('×' + decimal(weights[at], 1))}")
        axes.text(centres[at], 0.03, decimal(scores[at], 2), ha="center", size=9.5)
    axes.set_xticks(centres[named], ticks, size=10 if weights.max() < 100 else 7.5)
    axes.axhline(working.value, color=canvas.INK, ls="--", lw=1.6)
    result = phrase(
        "{name}: {value}", name=average_name(str(recipe.average)), value=decimal(working.value)
    )
    axes.set_title(words(result), weight="bold", pad=22)
    axes.text(
        0.5, 1.03, words(weights_name(recipe)), ha="center", size=10, transform=axes.transAxes
    )
    axes.set(xlim=(0, 1), ylim=(0, 1.03), yticks=[0, 0.25, 0.5, 0.75, 1])
    canvas.start_at_reading_side(axes)
    axes.tick_params(axis="x", length=0)
