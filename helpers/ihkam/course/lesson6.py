"""The exercises of lesson 6: the learner's own predictions."""

from typing import Any

import numpy as np

from ihkam.course.making import number_of_largest, told
from ihkam.exercises.answers import as_typed, is_blank, stands_for
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.mistakes import Slip
from ihkam.exercises.verdict import Verdict, unattempted
from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.views.markup import Html, View, arithmetic, html, line
from ihkam.views.numbers import decimal, equals
from ihkam.views.tables import table
from ihkam.wording import entry, say


class Pull(Exercise):
    """One class's part in the gap from macro to weighted precision."""

    def __init__(self, key: str, matrix: ConfusionMatrix, at: int) -> None:
        label, report = matrix.labels[at], matrix.report("precision")
        score, macro = matrix.precision()[label], matrix.precision("macro")
        before, after, by_columns = (
            matrix.precision(average).working.shares[at]
            for average in ("macro", "weighted", "micro")
        )
        self._script = Script(key, label=label, score=score, macro=macro)
        self._script.set_out(self)
        self.matrix, self._gap = matrix, report.gap()
        self.value = self._gap[label]
        numbers = map(decimal, (after, before, score, macro))
        self._steps = "({} − {}) × ({} − {}) ".format(*numbers) + equals(self.value)
        wrong = {
            "wrong-sign": -self.value,
            "whole-score": (after - before) * score,
            "whole-weight": after * (score - macro),
            "column-weights": (by_columns - before) * (score - macro),
            "whole-gap": self._gap.total,
        }
        self.slips = [
            Slip(name, value, self._script[name], self._script[name])
            for name, value in wrong.items()
        ]

    def check(self, answer: Any = None) -> Verdict:
        if (typed := as_typed(answer)) is None:
            unreadable = Verdict("unreadable", (say("exercises.unreadable"),))
            return unattempted() if is_blank(answer) else unreadable
        if stands_for(typed, self.value):
            return Verdict("right", (self._script["why"],))
        found = tuple(slip.name for slip in self.slips if stands_for(typed, slip.value))
        return Verdict("wrong", tuple(self._script[name] for name in found or ["other"]), found)

    def worked(self) -> View:
        markup = html(line(arithmetic(self._steps)), Html(self._gap._repr_html_()))
        return View(markup, f"{self._steps}\n{self._gap!r}")


def who_pulls(key: str) -> Exercise:
    pulls = ten_items().report("precision").gap().values()
    return Choice(Script(key), number_of_largest(list(pulls)))


def one_pull(key: str) -> Exercise:
    return Pull(key, lettered([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 3, 0], [3, 3, 0, 9]]), at=3)


def spellings(key: str) -> Exercise:
    return Choice(Script(key), right=3)


def grouped(key: str) -> Exercise:
    a, b, c = entry("common.letters")[:3]
    actual, predicted, counts = [a, a, b, b, c, c], [a, b, b, c, c, a], [600, 200, 200, 40, 60, 150]
    given = table(
        {say("tables.actual_class"): actual, say("tables.predicted_class"): predicted}
        | {say(f"{key}.count"): counts}
    )
    items = (np.repeat(side, counts).tolist() for side in (actual, predicted))
    once_each = ConfusionMatrix.from_labels(actual, predicted).precision("macro")
    asked = ConfusionMatrix.from_labels(*items).precision("macro")
    slip = Slip("rows-once", float(once_each), say(f"{key}.slip"), say(f"{key}.slip_advice"))
    return told(key, asked, slip, given=given)


EXERCISES = (who_pulls, one_pull, spellings, grouped)
