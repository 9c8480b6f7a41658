"""Build a matrix that has some property. Any matrix that has it is right."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.verdict import Verdict, unattempted, unreadable, wrong
from ihkam.matrix import ConfusionMatrix, lettered
from ihkam.views.balance import averages_html, weights_html
from ihkam.views.markup import Html, View, html, line
from ihkam.views.matrix import matrix_html
from ihkam.views.tables import Table
from ihkam.wording import InputError, joined, say

Condition = Callable[[ConfusionMatrix], bool]


def _precisions(matrix: ConfusionMatrix) -> Html:
    board = matrix.report("precision").board
    return html(weights_html(board), averages_html(board))


class Challenge(Exercise):
    """Each condition is named after the script's entry that says it is not met."""

    _when_blank = "exercises.unchanged"

    def __init__(
        self,
        script: Script,
        start: list[list[int]],
        example: list[list[int]],
        scores: Callable[[ConfusionMatrix], Html] = _precisions,
        **conditions: Condition,
    ) -> None:
        script.set_out(self)
        self.start, self.example = lettered(start), lettered(example)
        self._script, self._scores, self._conditions = script, scores, conditions

    def _judge(self, answer: Any) -> Verdict:
        """Judge a `ConfusionMatrix`, or a list of rows."""
        needed = say("exercises.other_size", size=len(self.start.labels))
        try:
            built = answer if isinstance(answer, ConfusionMatrix) else ConfusionMatrix(answer)
        except InputError as error:
            return unreadable(joined([error.cause, needed]))
        if built.counts.shape != self.start.counts.shape or built.has_item_weights:
            return unreadable(needed)
        built = ConfusionMatrix(built.counts, self.start.labels)
        if built == self.start:
            return unattempted("exercises.unchanged")
        return replace(self._tested(built), draw=lambda: self._scores(built))

    def worked(self) -> View:
        example, why = self.example, self._script["why"]
        markup = html(
            line(say("exercises.one_of_many")),
            matrix_html(example.counts, example.labels),
            self._scores(example),
            line(why),
        )
        return View(markup, f"{example!r}\n{why}")

    def still_form(self, answer: Any = None) -> View:
        labels = self.start.labels
        with suppress(InputError):
            shown = self.start if answer is None else ConfusionMatrix(answer, labels)
            return View(matrix_html(shown.counts, labels), repr(shown))
        # A cell holds no count, so there are no totals to show.
        rows = [[str(label), *map(str, row)] for label, row in zip(labels, answer, strict=True)]
        return Table(["", *map(str, labels)], rows).view()

    def _tested(self, built: ConfusionMatrix) -> Verdict:
        if not built.class_counts.actual.all():
            title = say("mistakes.titles.empty_row")
            return wrong(title, say("exercises.empty_row"), mistakes=["empty-class"])
        if unmet := [name for name, holds in self._conditions.items() if not holds(built)]:
            remarks = (self._script[name] for name in unmet)
            return wrong(say("mistakes.titles.unmet"), *remarks, mistakes=unmet)
        return Verdict("right", (self._script["why"],))
