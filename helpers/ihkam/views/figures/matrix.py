"""The matrix as a picture, with the cells in use lit up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.patches import Rectangle
from matplotlib.transforms import offset_copy

from ihkam.arithmetic import Numbers
from ihkam.labels.names import Label
from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import Picture, drawing, words
from ihkam.views.names import short_names
from ihkam.views.numbers import decimal
from ihkam.views.tables import abridged, largest
from ihkam.wording import Phrase, direction, joined, listing, say

MOST_DRAWN = 50
MOST_WITH_COUNTS = 15
LONGEST_DRAWN = 22
# Laid out as a class's own table is: its row first, and its column first.
REGIONS = {"TP": canvas.GREEN, "FN": canvas.BLUE, "FP": canvas.ORANGE, "TN": "white"}
_GAP = 6  # Points.
_SHADES = LinearSegmentedColormap.from_list("counts", ["white", "#7db9de"])
_DEEP_SHADES = LinearSegmentedColormap.from_list("shares", ["white", canvas.BLUE, "#002a44"])


class Lit(NamedTuple):
    """What to light up: the diagonal, and the positions of rows, columns and a class's regions."""

    hits: bool
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()
    regions: Sequence[int] = ()


def matrix_picture(cells: Numbers, classes: Sequence[Label], lit: Lit) -> Picture:
    sizes = (cells.sum(axis=0) + cells.sum(axis=1)).astype(float)
    sizes[[*lit.rows, *lit.columns, *lit.regions]] = np.inf
    shown = largest(sizes, MOST_DRAWN)
    every_name = short_names(classes, LONGEST_DRAWN)
    names = [every_name[position] for position in shown]
    size, drawn = len(shown), cells[np.ix_(shown, shown)]
    captions = _captions(cells, every_name, lit)
    side = min(1.5 + 0.6 * size, 8.5) + 0.07 * max(map(len, names))

    with drawing(
        side + 1.4, side + 0.3 * len(captions) + 0.8 * (size > MOST_WITH_COUNTS)
    ) as figure:
        axes = figure.add_subplot()
        with_counts = size <= MOST_WITH_COUNTS
        if with_counts:
            shades = _by_row(drawn, drawn.max(axis=1)) * (not captions)
            axes.pcolormesh(shades, cmap=_SHADES, vmin=0, vmax=1, ec="#c9d1d9", lw=0.6)
            _write_counts(axes, drawn, cells.sum(axis=1)[shown], cells.sum(axis=0)[shown])
        else:
            _shade_with_scale(axes, _by_row(drawn, cells.sum(axis=1)[shown]))
        length = size + with_counts
        for row in lit.rows:
            _light(axes, 0, shown.index(row), length, 1)
        for column in lit.columns:
            _light(axes, shown.index(column), 0, 1, length)
        for place in range(size if lit.hits else 0):
            _light(axes, place, place, 1, 1)
        for place in lit.regions:
            _mark_regions(axes, _regions(size, shown.index(place)))
        _name_axes(axes, names + [say("common.total")] * with_counts)
        if foot := [*captions, *abridged(size, len(classes))]:
            figure.supxlabel("\n".join(map(words, foot)), size=11)
    return Picture(figure, joined([_description(drawn, names), *captions]))


def _captions(cells: Numbers, classes: Sequence[Label], lit: Lit) -> list[Phrase]:
    lines = [("row", at, cells[at]) for at in lit.rows]
    lines += [("column", at, cells[:, at]) for at in lit.columns]
    captions = [
        say(
            f"figures.lit_{kind}",
            label=classes[at],
            hits=decimal(line[at]),
            total=decimal(line.sum()),
        )
        for kind, at, line in lines
    ]
    if lit.hits:
        total = decimal(cells.sum())
        captions.append(say("figures.lit_hits", hits=decimal(cells.trace()), total=total))
    for at in lit.regions:
        regions = _regions(len(cells), at)
        counts = ", ".join(f"{name} = {decimal(cells[regions == name].sum())}" for name in REGIONS)
        captions.append(say("figures.regions", label=classes[at], counts=counts))
    return captions


def _regions(size: int, at: int) -> Numbers:
    """The name of each cell's region, for the class at this position."""
    is_other = np.arange(size) != at
    return np.array(list(REGIONS)).reshape(2, 2)[np.ix_(is_other.astype(int), is_other.astype(int))]


def _mark_regions(axes: Axes, regions: Numbers) -> None:
    for (row, column), name in np.ndenumerate(regions):
        axes.add_artist(Rectangle((column, row), 1, 1, fc=(REGIONS[name], 0.3), in_layout=False))
        if len(regions) <= MOST_WITH_COUNTS:
            axes.text(column + 0.5, row + 0.94, name, ha="center", va="bottom", size=9.5)


def _description(cells: Numbers, names: Sequence[str]) -> Phrase:
    rows = [
        say("figures.row_counts", label=name, counts=listing([decimal(count) for count in row]))
        for name, row in zip(names[:8], cells, strict=False)
    ]
    return joined([say("figures.matrix", classes=listing(names)), *rows])


def _by_row(cells: Numbers, wholes: Numbers) -> Numbers:
    """Shading each row by itself keeps a rare class as visible as a common one."""
    return np.asarray(cells / np.maximum(wholes[:, None], np.finfo(float).tiny))


def _shade_with_scale(axes: Axes, shares: Numbers) -> None:
    # Errors are spread thinly over many classes, and the square root keeps them in sight.
    mesh = axes.pcolormesh(
        shares, cmap=_DEEP_SHADES, norm=PowerNorm(0.5, 0, 1), ec=canvas.PALE, lw=0.3
    )
    axes.figure.colorbar(
        mesh,
        location="bottom",
        shrink=0.5,
        aspect=30,
        pad=0.01,
        ticks=[0, 0.05, 0.25, 0.5, 1],
        format="{x:.0%}",
        label=words(say("figures.row_share")),
    )


def _write_counts(axes: Axes, cells: Numbers, row_sums: Numbers, column_sums: Numbers) -> None:
    table = np.block([[cells, row_sums[:, None]], [column_sums, row_sums.sum()]])
    size = len(cells)
    points = min(15, 48 / max(len(decimal(count, 2)) for count in table.flat))
    for (row, column), count in np.ndenumerate(table):
        is_sum = size in (row, column)
        axes.text(
            column + 0.5,
            row + 0.5,
            decimal(count, 2),
            ha="center",
            va="center",
            size=points,
            color=canvas.FAINT if is_sum else canvas.INK,
            weight="bold" if row == column and not is_sum else "normal",
            in_layout=False,
        )


def _light(axes: Axes, x: int, y: int, width: int, height: int) -> None:
    frame = Rectangle((x, y), width, height, fc=(canvas.ORANGE, 0.25), ec=canvas.RED, lw=2.5)
    frame.set_clip_on(False)
    axes.add_patch(frame)


def _name_axes(axes: Axes, names: Sequence[str]) -> None:
    """The names are plain text, since ticks are slow to make and to lay out."""
    size, is_arabic = len(names), direction() == "rtl"
    axes.set(xlim=(0, size), ylim=(size, 0), xticks=[], yticks=[], frame_on=False)
    axes.xaxis.set_label_position("top")
    canvas.start_at_reading_side(axes)
    points = 11 if size <= 25 else 8
    centred = [(at + 0.5, words(name)) for at, name in enumerate(names)]

    def outside(right: float, up: float) -> dict[str, Any]:
        moved = offset_copy(axes.transData, axes.get_figure(root=True), right, up, "points")
        return {"transform": moved, "size": points, "in_layout": False}

    def past(pixels: float) -> float:
        return 2 * _GAP + 72 * pixels / axes.figure.dpi

    upright = max(map(len, names)) > 7 or size > 25
    above = outside(0, _GAP)
    above |= {"ha": "center", "va": "bottom", "rotation": 90 * upright}
    height = max(axes.text(x, 0, name, **above).get_window_extent().height for x, name in centred)
    axes.set_xlabel(words(say("tables.predicted_class")), labelpad=past(height))

    beside = outside(_GAP if is_arabic else -_GAP, 0)
    beside |= {"ha": "left" if is_arabic else "right", "va": "center"}
    width = max(axes.text(0, y, name, **beside).get_window_extent().width for y, name in centred)
    axes.set_ylabel(words(say("tables.actual_class")), labelpad=past(width))
