"""A lesson's messages in inboxes, with every table that moving them can make."""

from collections.abc import Mapping
from itertools import combinations_with_replacement, product
from typing import Any

from ihkam.commands.pages.parts import Part, button
from ihkam.matrix import ConfusionMatrix
from ihkam.views.balance import averages_html, weights_html
from ihkam.views.markup import Html, html, tag
from ihkam.views.matrix import matrix_html
from ihkam.views.numbers import decimal
from ihkam.views.working import average_name
from ihkam.wording import say


def inboxes(lesson: Mapping[str, Any]) -> Part:
    """`lesson` holds the notebook's variables."""
    classes = lesson["classes"]
    start = ConfusionMatrix.from_labels(lesson["actual"], lesson["predicted"], labels=classes)
    cards: dict[object, list[Html]] = {team: [] for team in classes}
    items = zip(lesson["messages"], lesson["actual"], lesson["predicted"], strict=True)
    for text, actual, predicted in items:
        owner = tag("b", say("pages.inboxes.belongs", team=actual))
        card = tag("button", owner, tag("span", text), data_row=classes.index(actual), disabled="")
        cards[predicted].append(card)
    boxes = []
    for team in classes:
        title = say("pages.inboxes.inbox", team=team)
        boxes.append(tag("div", tag("b", title), *cards[team], role="group", aria_label=title))
    results, working = _views(start)
    markup = html(
        tag("p", say("pages.inboxes.tap"), class_="live"),
        tag("div", results, class_="averages", role="status"),
        tag("div", *boxes, class_="boxes"),
        button("reset", say("widgets.reset")),
        tag("div", working, class_="working"),
    )
    tables = product(*(_rows(size, len(classes)) for size in start.class_counts.actual))
    lookup = {
        ",".join(str(count) for row in rows for count in row): _views(
            ConfusionMatrix(rows, classes)
        )
        for rows in tables
    }
    return Part("inboxes", "inboxes", markup, lookup)


def _rows(messages: int, teams: int) -> list[list[int]]:
    """Every way to share one team's messages among the inboxes."""
    sendings = combinations_with_replacement(range(teams), messages)
    return [[sent.count(team) for team in range(teams)] for sent in sendings]


def _views(matrix: ConfusionMatrix) -> list[Html]:
    board = matrix.report("precision").board
    results = (
        tag("span", average_name(str(one.recipe.average)), " ", tag("b", decimal(one.value)))
        for one in board.first_metric
    )
    table = matrix_html(matrix.counts, matrix.labels)
    title = tag("div", say("pages.inboxes.averages"))
    return [html(title, *results), html(table, weights_html(board), averages_html(board))]
