"""A matrix to play with: change it and watch the scores, weights and averages move."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import ipywidgets
from IPython import get_ipython
from traitlets import TraitError

from ihkam.exercises.saved import Store, key_for
from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.views.markup import ORANGE, Html, View, callout, html, note, page, tag
from ihkam.views.matrix import averages_html, weights_html
from ihkam.views.values import short_names
from ihkam.views.working import metric_name
from ihkam.widgets.display import Live, button, on_change, passage, row, styled
from ihkam.widgets.editor import MatrixEditor
from ihkam.wording import InputError, Phrase, isolated, refusal, say
from ihkam.working import METRICS, Recipe, checked_recipe

MOST_EDITABLE = 12
PRESETS = {
    "even": [[4, 1, 0], [0, 4, 1], [1, 0, 4]],
    "one_giant": [[90, 2, 2], [2, 1, 0], [2, 0, 1]],
    "never_predicted": [[5, 1, 0], [1, 2, 0], [1, 0, 0]],
    "two_classes": [[5, 0], [4, 1]],
}


class Explorer(Live):
    """Edits are saved at once, and come back when the same cell shows the same matrix again."""

    def __init__(self, matrix: ConfusionMatrix, metric: str) -> None:
        self._starts = {"start": matrix, "ten_items": ten_items()}
        self._starts |= {name: lettered(counts) for name, counts in PRESETS.items()}
        self._first_metric = metric
        self._settled = False
        self._store = Store(_key(matrix, metric))
        presets = [(say(f"widgets.presets.{name}"), name) for name in self._starts]
        metrics = [(metric_name(Recipe(name)), name) for name in METRICS]
        self.preset = on_change(_dropdown("preset", presets, "start"), self._load)
        self.metric = on_change(_dropdown("metric", metrics, metric), self._update)
        self._weights, self._averages = ipywidgets.HTML(), ipywidgets.HTML()
        self._table, self._controls = styled(ipywidgets.HBox(), "columns"), ipywidgets.VBox()
        top = row(self.preset, self.metric, button(say("widgets.reset"), self.reset))
        # Whatever changes in height stands below the controls, so that they never move.
        self.widget = ipywidgets.VBox([top, self._controls, self._table, self._averages])
        self._build(matrix)
        is_restored = (saved := self._store.load().draft) and self._restore(saved)
        self._show(note(say("widgets.restored")) if is_restored else Html())
        self._settled = True

    def reset(self) -> None:
        """Back to the matrix and the metric that the explorer opened with."""
        self.preset.value, self.metric.value = "start", self._first_metric
        self._load()

    def move(self) -> None:
        """Give one item another prediction. Its actual class, and so its row, stays."""
        actual, old, new = (choice.value for choice in self.move_choices)
        counts, names = [list(line) for line in self.editor.value], self._start.labels
        if self.editor.fault:
            return
        if counts[actual][old] < 1:
            missing = say("widgets.no_such_item", actual=names[actual], predicted=names[old])
            self._show(_warning(missing))
        elif old == new:
            self._show(_warning(say("widgets.same_prediction")))
        else:
            counts[actual][old] -= 1
            counts[actual][new] += 1
            self.editor.load(counts)

    def static_view(self) -> View:
        return self._static()

    def _state(self) -> dict[str, Any]:
        return {
            "preset": self.preset.value,
            "metric": self.metric.value,
            "counts": self.editor.value,
            "included": [box.value for box in self.included],
        }

    def _restore(self, saved: Any) -> bool:
        """Whether anything came back. A state that does not fit is passed over."""
        opening = self._state()
        try:
            self.preset.value, self.metric.value = saved["preset"], saved["metric"]
            self.editor.load(saved["counts"])
            for box, is_included in zip(self.included, saved["included"], strict=True):
                box.value = is_included
        except (LookupError, TypeError, ValueError, TraitError):
            self.reset()
        return self._state() != opening

    def _load(self) -> None:
        matrix, shown = self._starts[self.preset.value], self._start
        if (matrix.labels, matrix.has_item_weights) != (shown.labels, shown.has_item_weights):
            self._build(matrix)
        for box in self.included:
            box.value = True
        self.editor.load(matrix.counts.tolist())

    def _build(self, matrix: ConfusionMatrix) -> None:
        self._start = matrix
        names = short_names(matrix.labels, 20)
        whole = not matrix.has_item_weights
        self.editor = MatrixEditor(matrix.counts.tolist(), matrix.labels, self._update, whole)
        titles = (name.replace("$", "＄") for name in names)  # A description is typeset as math.
        boxes = (ipywidgets.Checkbox(True, description=title, indent=False) for title in titles)
        self.included = [on_change(box, self._update) for box in boxes]
        options = [(isolated(name), position) for position, name in enumerate(names)]
        first_choices = {"move_actual": 0, "move_old": min(1, len(names) - 1), "move_new": 0}
        self.move_choices = [_dropdown(key, options, at) for key, at in first_choices.items()]
        self._table.children = [self.editor, self._weights]
        moving = row(*self.move_choices, button(say("widgets.move"), self.move))
        self._controls.children = [moving, row(passage(say("widgets.included")), *self.included)]

    def _update(self) -> None:
        if self._settled:
            self._show(Html())
            self.refresh_after_a_pause()
            self._store.update(draft=self._state())

    def _show(self, remark: Html) -> None:
        """Scores are shown only for the very numbers that stand in the cells."""
        labels, weighted = self._start.labels, self._start.has_item_weights
        chosen = list(compress(labels, (box.value for box in self.included)))
        try:
            if self.editor.fault or not chosen:
                raise InputError(self.editor.fault or say("widgets.none_included"))
            matrix = ConfusionMatrix(self.editor.value, labels, has_item_weights=weighted)
        except InputError as error:
            self._weights.add_class("ihkam-unscored")
            self._averages.value = page(warning := _warning(error.message))
            self._static: Callable[[], View] = partial(View, warning, error.message)
        else:
            report = matrix.report(self.metric.value, labels=chosen)
            weights = weights_html(report.first_metric)
            averages = averages_html(report.first_metric)
            self._averages.value = page(remark, averages)
            self._weights.value = page(weights)
            self._weights.remove_class("ihkam-unscored")
            self._static = lambda: View(html(matrix.view().markup, weights, averages), repr(report))


def explore(matrix: Any = None, metric: str = "precision") -> Explorer:
    """An editable copy of a matrix (the ten items by default), with its scores and averages."""
    if not isinstance(matrix, ConfusionMatrix):
        matrix = ten_items() if matrix is None else ConfusionMatrix(matrix)
    if len(matrix.labels) > MOST_EDITABLE:
        raise refusal("widgets.too_many", found=len(matrix.labels), limit=MOST_EDITABLE)
    return Explorer(matrix, checked_recipe(metric).metric)


def _dropdown(name: str, options: Sequence[tuple[str, object]], chosen: object) -> Any:
    return ipywidgets.Dropdown(options=options, value=chosen, description=say(f"widgets.{name}"))


def _warning(message: Phrase) -> Html:
    return tag("div", callout("⚠ ", message, colour=ORANGE), class_="ihkam-fault", role="alert")


def _key(matrix: ConfusionMatrix, metric: str) -> str:
    """Two lessons explore the same ten items, and the edits in one must not open in the other."""
    notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    kernel = getattr(get_ipython(), "kernel", None)
    cell = kernel and kernel.get_parent().get("metadata", {}).get("cellId")
    return key_for("explorer", notebook, cell, matrix.counts.tolist(), metric)
