"""The class scores, each class's weight in each average, and the averages they make."""

import math

from ihkam.recipe import AVERAGES
from ihkam.views import markup, tables
from ihkam.views.markup import Html, arithmetic, cell, html, note, tag
from ihkam.views.names import short_names
from ihkam.views.numbers import decimal
from ihkam.views.report import Scoreboard
from ihkam.views.working import average_name, metric_name, recipe_name, steps, undefined_as
from ihkam.wording import listing, say
from ihkam.working import Working

_TIGHT = "padding:0.15em 0.6em;"


def weights_html(board: Scoreboard) -> Html:
    """A row for each class: its score, and its share of each average."""
    recipe, names = board.columns[0].recipe._replace(average=None), short_names(board.classes)
    shares = [working.shares for working in board.first_metric]
    head = [
        [
            cell(say("common.class"), header=True, rowspan=2, style=_TIGHT),
            cell(metric_name(recipe), header=True, rowspan=2, style=_TIGHT),
            cell(say("tables.share"), header=True, colspan=3, style=f"{_TIGHT}border:none"),
        ],
        [cell(average_name(average), header=True, style=_TIGHT) for average in AVERAGES],
    ]
    body = []
    for at, name in enumerate(names):
        working = Working(recipe, board.classes, (at,), board.counts.of((at,)))
        remark = note(undefined_as(recipe)) if working.has_undefined else Html()
        body.append(
            [
                cell(tables.name_html(name), header=True, scope="row", style=_TIGHT),
                cell(arithmetic(steps(working)), remark, style=_TIGHT),
                *(
                    cell(
                        arithmetic(f"{decimal(100 * share[at], 0)}%"),
                        _bar(share[at], 56),
                        style=_TIGHT,
                    )
                    for share in shares
                ),
            ]
        )
    return markup.grid(head, body)


def averages_html(board: Scoreboard) -> Html:
    """A line for each average: its value, a bar and its working, which wrap on a narrow screen."""

    def part(content: object, width: str, look: str = "", **attributes: object) -> Html:
        style = f"display:inline-block;vertical-align:middle;min-width:{width};margin:0 3px;{look}"
        return tag("div", content, style=style, **attributes)

    lines = (
        tag(
            "div",
            part(tag("b", recipe_name(one.recipe)), "12.5em"),
            part(
                decimal(one.value),
                "4.6em",
                "font-size:1.2em;font-weight:bold",
                class_=f"ihkam-{one.recipe.average}",
            ),
            part(_bar(0 if math.isnan(one.value) else one.value, 90), "95px"),
            part(arithmetic(steps(one)), "0"),
            style=f"padding:0.15em 0;border-bottom:{markup.RULE}",
        )
        for one in board.first_metric
    )
    classes = listing(short_names(board.classes))
    return html(*lines, note(say("tables.averaged_over", classes=classes)))


def _bar(share: float, width: int) -> Html:
    filled = tag("div", style=f"width:{share:.0%};height:7px;background:rgb(30,136,200)")
    return tag("div", filled, style=f"width:{width}px;background:rgba(128,128,128,0.25)")
