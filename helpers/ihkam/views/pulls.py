"""Which classes pull two averages apart."""

import math
from collections.abc import Callable

import numpy as np

from ihkam.counts.class_counts import Numbers
from ihkam.labels.encoding import Label
from ihkam.scores import formulas
from ihkam.scores.shares import class_shares
from ihkam.scores.working import Working
from ihkam.views import markup, tables
from ihkam.views.markup import Html, arithmetic, html, line, tag
from ihkam.views.numbers import decimal, rounded
from ihkam.views.working import average_name, metric_name, undefined_as
from ihkam.wording import Phrase, say

MOST_NAMED = 6


def signed(number: float) -> str:
    """`+0.25` or `−0.25`; what rounds to 0 has no sign."""
    if math.isnan(number) or not rounded(number):
        return decimal(abs(number))
    return f"{'+' if number > 0 else '−'}{decimal(abs(number))}"


def pulls_html(start: Working, end: Working, pulls: Numbers) -> Html:
    title, (header, *rows) = pulls_rows(start, end, pulls, tables.name_html)
    return html(
        line(tag("b", title)),
        markup.table(
            [markup.row_header(header[0]), *header[1:]],
            [[*words, arithmetic(pull)] for *words, pull in rows],
        ),
    )


def pulls_text(start: Working, end: Working, pulls: Numbers) -> str:
    title, rows = pulls_rows(start, end, pulls, tables.shortened)
    return f"{title}\n{tables.aligned(rows)}"


def pulls_rows(
    start: Working, end: Working, pulls: Numbers, named_as: Callable[[Label], str]
) -> tuple[Phrase, list[list[str]]]:
    """The title, and the table: its header, the strongest pulls, and the rows that add up."""
    header: list[str] = [
        say("common.class"),
        metric_name(start.recipe),
        *(
            say("own_data.gap.share", average=average_name(str(one.recipe.average)))
            for one in (start, end)
        ),
        say("own_data.gap.pull"),
    ]
    scores, _ = formulas.class_scores(start.counts, start.recipe)
    undefined = ~formulas.denominators(start.counts, start.recipe).astype(bool)
    shares = [class_shares(one.counts, one.recipe) for one in (start, end)]

    def weights_and_pull(chosen: Numbers) -> list[str]:
        return [*(decimal(share[chosen].sum()) for share in shares), signed(pulls[chosen].sum())]

    order = np.argsort(-np.abs(pulls), kind="stable")
    strongest, rest = order[:MOST_NAMED], order[MOST_NAMED:]
    named = [
        [
            named_as(start.classes[at]),
            undefined_as(start.recipe) if undefined[at] else decimal(scores[at]),
            *weights_and_pull(np.array([at])),
        ]
        for at in strongest.tolist()
    ]
    others = [say("own_data.gap.others", count=f"{len(rest):,}"), "", *weights_and_pull(rest)]
    total = [say("own_data.gap.total"), "", "", "", signed(pulls.sum())]
    sums = [others, total] if len(rest) else [total]
    return _title(start, end), [header, *named, *sums]


def _title(start: Working, end: Working) -> Phrase:
    return say(
        "own_data.gap.title",
        metric=metric_name(start.recipe),
        start=average_name(str(start.recipe.average)),
        end=average_name(str(end.recipe.average)),
        start_value=decimal(start.value),
        end_value=decimal(end.value),
    )
