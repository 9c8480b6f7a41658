"""One set of class scores under the weights of macro, weighted and micro."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ihkam.arithmetic import Numbers
from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import Picture, drawing, sums, words
from ihkam.views.names import short_names
from ihkam.views.numbers import decimal
from ihkam.views.report import Scoreboard
from ihkam.views.tables import largest
from ihkam.views.working import average_name, metric_name, score_text, weights_name
from ihkam.wording import direction, joined, listing, phrase, say
from ihkam.working import Working

NARROWEST_NAMED = 0.085
NARROWEST_WITH_NUMBERS = 0.16
LETTER_WIDTH = 0.036  # As a share of a panel.
SHORT_NAME, NAME_IN_KEY = 2, 30
TINT = 0.55


class _Plan(NamedTuple):
    """What the three panels share. A name too long for its bar is a number there, and in a key."""

    order: Numbers
    names: list[str]
    marks: dict[int, str]
    colours: list[tuple[str, float]]
    has_key: bool


def weights_picture(board: Scoreboard) -> Picture:
    """A bar's height is a class's score and its width its weight, so the average is the level."""
    workings = board.first_metric
    scores = np.nan_to_num(workings[0].scores)
    plan = _plan(board, scores)
    rows = len(workings) if canvas.on_a_phone.get() else 1
    with drawing(8.6, 1.5 + 2.2 * rows + 0.7 * plan.has_key) as figure:
        panels = figure.subplots(rows, len(workings) // rows, squeeze=False)
        panels = panels[:, ::-1] if direction() == "rtl" else panels
        for axes, working in zip(panels.flat, workings, strict=True):
            _draw_panel(axes, working, plan)
        for axes in panels[:, 1:].flat:
            axes.tick_params(labelleft=False, labelright=False)
        for axes in panels[:, 0]:
            axes.set_ylabel(words(metric_name(workings[0].recipe)))
        figure.supxlabel(words(say("figures.weights_key")), size=10, color=canvas.FAINT)
        if plan.has_key:
            _draw_key(figure, plan, short_names(board.classes, NAME_IN_KEY))

    opening = say(
        "figures.weights",
        classes=listing(board.classes),
        scores=listing([decimal(score) for score in scores]),
    )
    panel_texts = (
        say(
            "figures.weights_panel",
            kind=weights_name(one.recipe),
            weights=listing([decimal(weight) for weight in one.votes]),
            result=score_text(one),
        )
        for one in workings
    )
    return Picture(figure, joined([opening, *panel_texts]))


def _plan(board: Scoreboard, scores: Numbers) -> _Plan:
    """With more classes than colours, the largest keep theirs and the bars stand by height."""
    names, most = list(map(str, board.classes)), len(canvas.SERIES)
    is_crowded = len(names) > most
    order = np.argsort(-scores, kind="stable") if is_crowded else np.arange(len(names))
    has_key = is_crowded or max(map(len, names)) > SHORT_NAME
    biggest = largest(board.counts.actual + board.counts.predicted, most)
    marked = [at for at in order.tolist() if at in biggest]
    marks = {at: f"#{place}" if has_key else names[at] for place, at in enumerate(marked, start=1)}
    colours = dict(zip(marked, canvas.SERIES, strict=False))
    tints = [
        (colours[at], TINT) if at in colours else (canvas.FAINT, 0.3) for at in range(len(names))
    ]
    return _Plan(order, names, marks, tints, has_key)


def _draw_key(figure: Figure, plan: _Plan, names: Sequence[str]) -> None:
    entries = [
        (plan.colours[at], phrase("{mark} {name}", mark=mark, name=names[at]))
        for at, mark in plan.marks.items()
    ]
    if others := [at for at in range(len(names)) if at not in plan.marks]:
        rest = say("report.gap.others", count=f"{len(others):,}")
        entries.append((plan.colours[others[0]], rest))
    patches = [Patch(fc=colour, label=words(text)) for colour, text in entries]
    across = 2 if canvas.on_a_phone.get() else 3
    lines = [patches[start : start + across] for start in range(0, len(patches), across)]
    # A legend fills its columns from the left, so the lines are padded, mirrored and turned.
    lines[-1] += [Patch(visible=False, label=" ")] * (len(lines[0]) - len(lines[-1]))
    columns = list(zip(*lines, strict=True))[:: -1 if direction() == "rtl" else 1]
    figure.legend(
        handles=[patch for column in columns for patch in column],
        loc="outside upper center",
        ncols=len(columns),
        fontsize=9,
        markerfirst=direction() == "ltr",
    )


def _draw_panel(axes: Axes, working: Working, plan: _Plan) -> None:
    recipe, scores = working.recipe, np.nan_to_num(working.scores)
    weights, widths = working.votes, working.shares
    ends = np.cumsum(widths[plan.order])[np.argsort(plan.order)]
    bars = [
        [(end - width, 0), (end - width, score), (end, score), (end, 0)]
        for end, width, score in zip(ends, widths, scores, strict=True)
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
