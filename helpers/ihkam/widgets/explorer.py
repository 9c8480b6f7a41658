"""A matrix to play with: change it and watch the scores, weights and averages move."""

from typing import Any

import ipywidgets

from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.recipe import METRICS, Recipe
from ihkam.views.balance import averages_html, weights_html
from ihkam.views.markup import ORANGE, View, callout, html, page
from ihkam.views.matrix import matrix_html
from ihkam.views.names import short_names
from ihkam.views.report import Scoreboard, report_table
from ihkam.views.working import metric_name
from ihkam.widgets.display import Live, button, on_change, row, styled
from ihkam.widgets.editor import MatrixEditor
from ihkam.wording import Phrase, isolated, refusal, say

MOST_EDITABLE = 12
PRESETS = {
    "even": [[4, 1, 0], [0, 4, 1], [1, 0, 4]],
    "one_giant": [[90, 2, 2], [2, 1, 0], [2, 0, 1]],
    "never_predicted": [[5, 1, 0], [1, 2, 0], [1, 0, 0]],
    "two_classes": [[5, 0], [4, 1]],
}


class Explorer(Live):
    """`matrix` is the last good state of the cells."""

    def __init__(self, matrix: ConfusionMatrix, metric: str) -> None:
        self._starts = {"start": matrix, "ten_items": ten_items()}
        self._starts |= {name: lettered(counts) for name, counts in PRESETS.items()}
        self._first_metric = metric
        self.preset = ipywidgets.Dropdown(
            options=[(say(f"widgets.presets.{name}"), name) for name in self._starts],
            description=say("widgets.preset"),
        )
        self.metric = ipywidgets.Dropdown(
            options=[(metric_name(Recipe(name)), name) for name in METRICS],
            value=metric,
            description=say("widgets.metric"),
        )
        self._weights, self._averages, self._message = (ipywidgets.HTML() for _ in range(3))
        self._table, self._controls = styled(ipywidgets.HBox(), "columns"), ipywidgets.VBox()
        top = row(self.preset, self.metric, button(say("widgets.reset"), self.reset))
        self.widget = ipywidgets.VBox([top, self._table, self._controls, self._averages])
        self._build(matrix)
        on_change(self.preset, lambda: self._load(self._starts[self.preset.value]))
        on_change(self.metric, self._update)

    def reset(self) -> None:
        """Back to the matrix and the metric that the explorer opened with."""
        self.preset.value, self.metric.value = "start", self._first_metric
        self._load(self._starts["start"])

    def move(self) -> None:
        """Give one item another prediction. Its actual class, and so its row, stays."""
        actual, old, new = (choice.value for choice in self.move_choices)
        counts, names = [list(line) for line in self.editor.counts], self.matrix.labels
        if counts[actual][old] < 1:
            self._warn(say("widgets.no_such_item", actual=names[actual], predicted=names[old]))
        elif old == new:
            self._warn(say("widgets.same_prediction"))
        else:
            counts[actual][old] -= 1
            counts[actual][new] += 1
            self.editor.load(counts)

    def static_view(self) -> View:
        board = self._board()
        table = matrix_html(self.matrix.counts, self.matrix.labels)
        return View(
            html(table, weights_html(board), averages_html(board)), report_table(board).text()
        )

    def _load(self, matrix: ConfusionMatrix) -> None:
        if (matrix.labels, matrix.has_item_weights) != (
            self.matrix.labels,
            self.matrix.has_item_weights,
        ):
            self._build(matrix)
            return
        for box in self.included:
            box.value = True
        self.editor.load(matrix.counts.tolist())

    def _build(self, matrix: ConfusionMatrix) -> None:
        self.matrix = matrix
        names = short_names(matrix.labels, 20)
        self.editor = MatrixEditor(
            matrix.counts.tolist(), matrix.labels, self._update, whole=not matrix.has_item_weights
        )
        self.included = [
            ipywidgets.Checkbox(True, description=name.replace("$", "＄"), indent=False)
            for name in names
        ]
        for box in self.included:
            on_change(box, self._update)
        options = [(isolated(name), position) for position, name in enumerate(names)]
        self.move_choices: list[Any] = [
            ipywidgets.Dropdown(options=options, value=start, description=say(f"widgets.{key}"))
            for key, start in (
                ("move_actual", 0),
                ("move_old", min(1, len(names) - 1)),
                ("move_new", 0),
            )
        ]
        self._table.children = [self.editor.widget, self._weights]
        self._controls.children = [
            row(*self.move_choices, button(say("widgets.move"), self.move)),
            row(ipywidgets.HTML(page(say("widgets.included"))), *self.included),
            self._message,
        ]
        self._chosen = list(matrix.labels)
        self._update()

    def _update(self) -> None:
        labels, weighted = self.matrix.labels, self.matrix.has_item_weights
        self.matrix = ConfusionMatrix(self.editor.counts, labels, has_item_weights=weighted)
        ticked = [label for label, box in zip(labels, self.included, strict=True) if box.value]
        self._chosen = ticked or self._chosen
        board = self._board()
        self._averages.value = page(averages_html(board))
        self._weights.value = page(weights_html(board))
        self._warn(None if ticked else say("widgets.none_included"))

    def _board(self) -> Scoreboard:
        return self.matrix.report(self.metric.value, labels=self._chosen).board

    def _warn(self, message: Phrase | None) -> None:
        self._message.value = page(callout("⚠ ", message, colour=ORANGE)) if message else ""


def explore(matrix: Any = None, metric: str = "precision") -> Explorer:
    """An editable copy of a matrix (the ten items by default), with its scores and averages."""
    if not isinstance(matrix, ConfusionMatrix):
        matrix = ten_items() if matrix is None else ConfusionMatrix(matrix)
    if len(matrix.labels) > MOST_EDITABLE:
        raise refusal("widgets.too_many", found=len(matrix.labels), limit=MOST_EDITABLE)
    return Explorer(matrix, matrix.score(metric, "macro").metric)
