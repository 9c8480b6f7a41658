"""The class scores, each class's weight in each average, and the averages they make."""

from ihkam.scores import formulas
from ihkam.scores.shares import class_shares
from ihkam.scores.working import Working
from ihkam.views import markup, tables
from ihkam.views.markup import Html, arithmetic, cell, html, note, tag
from ihkam.views.numbers import decimal
from ihkam.views.report import Sheet
from ihkam.views.working import average_name, metric_name, recipe_name, steps, undefined_as
from ihkam.wording import listing, say

_TIGHT = "padding:0.15em 0.6em;"


def weights_html(sheet: Sheet) -> Html:
    """A row for each class: its score, and its share of each average."""
    recipe = sheet.recipes[0]
    shares = [
        class_shares(sheet.counts, recipe._replace(average=average))
        for average in formulas.AVERAGES
    ]
    head = [
        [
            cell(say("common.class"), header=True, rowspan=2, style=_TIGHT),
            cell(metric_name(recipe), header=True, rowspan=2, style=_TIGHT),
            cell(say("widgets.share"), header=True, colspan=3, style=f"{_TIGHT}border:none"),
        ],
        [cell(average_name(average), header=True, style=_TIGHT) for average in formulas.AVERAGES],
    ]
    body = []
    for at, label in enumerate(sheet.classes):
        working = Working(recipe, sheet.classes, (at,), sheet.counts.of([at]))
        remark = note(undefined_as(recipe)) if working.undefined[0] else Html()
        body.append(
            [
                cell(tables.name_html(label), header=True, scope="row", style=_TIGHT),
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


def averages_html(sheet: Sheet) -> Html:
    """A row for each average: its value, a bar and its working."""
    start = f"{_TIGHT}text-align:{markup.start_side()};"
    workings = [sheet.averages[average][0] for average in formulas.AVERAGES]
    body = [
        [
            cell(recipe_name(one.recipe), header=True, scope="row", style=start),
            cell(
                decimal(one.value),
                style=f"{start}font-size:1.2em;font-weight:bold",
                class_=f"ihkam-{one.recipe.average}",
            ),
            cell(_bar(0 if one.exact is None else one.value, 140), style=_TIGHT),
            cell(arithmetic(steps(one)), style=start),
        ]
        for one in workings
    ]
    return html(
        markup.grid([], body), note(say("tables.averaged_over", classes=listing(sheet.classes)))
    )


def _bar(share: float, width: int) -> Html:
    filled = tag(
        "div", style=f"width:{round(share * width)}px;height:7px;background:rgb(30,136,200)"
    )
    return tag("div", filled, style=f"width:{width}px;background:rgba(128,128,128,0.25)")
