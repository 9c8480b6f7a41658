"""The matrix as a picture, with the cells in use lit up."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.patches import Rectangle
from matplotlib.transforms import offset_copy

from ihkam.arithmetic import Numbers, ratio
from ihkam.labels.names import Label
from ihkam.views.figures import canvas
from ihkam.views.figures.canvas import Picture, drawing, words
from ihkam.views.tables import abridged, largest
from ihkam.views.values import decimal, short_names
from ihkam.wording import Phrase, direction, joined, listing, say

MOST_DRAWN, MOST_WITH_COUNTS, LONGEST_DRAWN = 50, 15, 22
# Laid out as a class's own table is: its row first, and its column first.
REGIONS = {
    "TP": canvas.SOLID_GREEN,
    "FN": canvas.SOLID_BLUE,
    "FP": canvas.SOLID_ORANGE,
    "TN": "white",
}
_GAP = 6  # Points.
_SHADES = LinearSegmentedColormap.from_list("counts", ["white", "#7db9de"])
_DEEP_SHADES = LinearSegmentedColormap.from_list("shares", ["white", canvas.SOLID_BLUE, "#002a44"])


class Lit(NamedTuple):
    """What to light up: the diagonal, and the positions of rows, columns and a class's regions."""

    hits: bool
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()
    regions: Sequence[int] = ()


def matrix_picture(cells: Numbers, classes: Sequence[Label], lit: Lit) -> Picture:
    sizes = (cells.sum(axis=0) + cells.sum(axis=1)).astype(float)
    sizes[[*lit.rows, *lit.columns, *lit.regions]] = np.inf
    shown, every_name = largest(sizes, MOST_DRAWN), short_names(classes, LONGEST_DRAWN)
    size = len(shown)
    names = [every_name[at] for at in shown]
    drawn = cells[np.ix_(shown, shown)]
    captions = list(_captions(cells, every_name, lit))
    with_counts = size <= MOST_WITH_COUNTS
    side = min(1.5 + 0.6 * size, 8.5) + 0.07 * max(map(len, names))
    with drawing(side + 1.4, side + 0.3 * len(captions) + 0.8 * (not with_counts)) as figure:
        axes = figure.add_subplot()
        if with_counts:
            # Shading each row by itself keeps a rare class as visible as a common one.
            shades = ratio(drawn, drawn.max(axis=1, keepdims=True)) * (not captions)
            axes.pcolormesh(shades, cmap=_SHADES, vmin=0, vmax=1, ec="#c9d1d9", lw=0.6)
            _write_counts(axes, drawn, cells.sum(axis=1)[shown], cells.sum(axis=0)[shown])
        else:
            _shade_with_scale(axes, ratio(drawn, cells.sum(axis=1, keepdims=True)[shown]))
        frames = [((0, shown.index(at)), size + with_counts, 1) for at in lit.rows]
        frames += [((shown.index(at), 0), 1, size + with_counts) for at in lit.columns]
        frames += [((at, at), 1, 1) for at in range(size) if lit.hits]
        look: dict[str, Any] = {
            "fc": (canvas.SOLID_ORANGE, 0.25),
            "ec": canvas.SOLID_RED,
            "lw": 2.5,
        }
        for frame in frames:
            axes.add_patch(Rectangle(*frame, clip_on=False, **look))
        for at in lit.regions:
            _mark_regions(axes, _regions(size, shown.index(at)))
        _name_axes(axes, names + [say("common.total")] * with_counts)
        if foot := [*captions, *abridged(size, len(classes))]:
            figure.supxlabel("\n".join(map(words, foot)), size=11)
    alt = [say("figures.matrix", classes=listing(names))]
    for name, row in zip(names[:8], drawn, strict=False):
        alt.append(say("figures.row_counts", label=name, counts=listing([*map(decimal, row)])))
    return Picture(figure, joined([*alt, *captions]))


def _captions(cells: Numbers, classes: Sequence[Label], lit: Lit) -> Iterator[Phrase]:
    for kind, places, lines in ("row", lit.rows, cells), ("column", lit.columns, cells.T):
        for at in places:
            hits, total = decimal(cells[at, at]), decimal(lines[at].sum())
            yield say(f"figures.lit_{kind}", label=classes[at], hits=hits, total=total)
    if lit.hits:
        yield say("figures.lit_hits", hits=decimal(cells.trace()), total=decimal(cells.sum()))
    for at in lit.regions:
        regions = _regions(len(cells), at)
        counts = ", ".join(f"{name} = {decimal(cells[regions == name].sum())}" for name in REGIONS)
        yield say("figures.regions", label=classes[at], counts=counts)


def _regions(size: int, at: int) -> Numbers:
    """The name of each cell's region, for the class at this position."""
    is_other = np.arange(size) != at
    return np.array(list(REGIONS)).reshape(2, 2)[np.ix_(is_other.astype(int), is_other.astype(int))]


def _mark_regions(axes: Axes, regions: Numbers) -> None:
    for (row, column), name in np.ndenumerate(regions):
        axes.add_artist(Rectangle((column, row), 1, 1, fc=(REGIONS[name], 0.3), in_layout=False))
        if len(regions) <= MOST_WITH_COUNTS:
            axes.text(column + 0.5, row + 0.94, name, ha="center", va="bottom", size=9.5)


def _shade_with_scale(axes: Axes, shares: Numbers) -> None:
    norm = PowerNorm(
        0.5, 0, 1
    )  # Errors are spread thinly, and the square root keeps them in sight.
    mesh = axes.pcolormesh(shares, cmap=_DEEP_SHADES, norm=norm, ec=canvas.PALE, lw=0.3)
    scale = axes.figure.colorbar(mesh, location="bottom", shrink=0.5, aspect=30, pad=0.01)
    scale.set_ticks(ticks := [0, 0.05, 0.25, 0.5, 1], labels=[f"{tick:.0%}" for tick in ticks])
    scale.set_label(words(say("figures.row_share")))


def _write_counts(axes: Axes, cells: Numbers, row_sums: Numbers, column_sums: Numbers) -> None:
    table = np.block([[cells, row_sums[:, None]], [column_sums, row_sums.sum()]])
    points = min(15, 48 / max(len(decimal(count, 2)) for count in table.flat))
    write = partial(axes.text, ha="center", va="center", size=points, in_layout=False)
    for (row, column), count in np.ndenumerate(table):
        is_sum = len(cells) in (row, column)
        colour = canvas.FAINT if is_sum else canvas.INK
        weight = "bold" if row == column and not is_sum else "normal"
        write(column + 0.5, row + 0.5, decimal(count, 2), color=colour, weight=weight)


def _name_axes(axes: Axes, names: Sequence[str]) -> None:
    """The names are plain text, since ticks are slow to make and to lay out."""
    size = len(names)
    is_arabic = direction() == "rtl"
    figure = axes.get_figure(root=True)
    axes.set(xlim=(0, size), ylim=(size, 0), xticks=[], yticks=[], frame_on=False)
    axes.xaxis.set_label_position("top")
    canvas.start_at_reading_side(axes)
    write = partial(axes.text, size=11 if size <= 25 else 8, in_layout=False)
    above = partial(write, transform=offset_copy(axes.transData, figure, 0, _GAP, "points"))
    out = offset_copy(axes.transData, figure, _GAP if is_arabic else -_GAP, 0, "points")
    beside = partial(write, transform=out, ha="left" if is_arabic else "right", va="center")
    turn, height, width = 90 * (max(map(len, names)) > 7 or size > 25), 0.0, 0.0
    for at, name in enumerate(map(words, names)):
        top = above(at + 0.5, 0, name, ha="center", va="bottom", rotation=turn)
        height = max(height, top.get_window_extent().height)
        width = max(width, beside(0, at + 0.5, name).get_window_extent().width)
    pads = [2 * _GAP + 72 * pixels / axes.figure.dpi for pixels in (height, width)]
    axes.set_xlabel(words(say("tables.predicted_class")), labelpad=pads[0])
    axes.set_ylabel(words(say("tables.actual_class")), labelpad=pads[1])
