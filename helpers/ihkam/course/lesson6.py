"""The exercises of lesson 6: the learner's own predictions."""

import numpy as np

from ihkam.course.making import number_of_largest, told
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.mistakes import Slip
from ihkam.exercises.question import PlainQuestion
from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.views.markup import Html, View, arithmetic, html, line
from ihkam.views.matrix import matrix_html
from ihkam.views.numbers import decimal, equals
from ihkam.views.tables import table
from ihkam.wording import entry, say


def who_pulls(key: str) -> Exercise:
    pulls = ten_items().report("precision").gap().values()
    return Choice(Script(key), number_of_largest(list(pulls)))


def one_pull(key: str) -> Exercise:
    """The last class's part in the gap from macro to weighted precision."""
    matrix = lettered([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 3, 0], [3, 3, 0, 9]])
    label, gap = matrix.labels[-1], matrix.report("precision").gap()
    pull, score, macro = gap[label], matrix.precision()[label], matrix.precision("macro")
    before, after, by_columns = (
        matrix.precision(average).working.shares[-1] for average in ("macro", "weighted", "micro")
    )
    script = Script(key, label=label, score=score, macro=macro)
    wrong = {
        "wrong-sign": -pull,
        "whole-score": (after - before) * score,
        "whole-weight": after * (score - macro),
        "column-weights": (by_columns - before) * (score - macro),
        "whole-gap": gap.total,
    }
    slips = [
        Slip(name, value, say(f"mistakes.pull.{name}"), script[name])
        for name, value in wrong.items()
    ]
    numbers = map(decimal, (after, before, score, macro))
    steps = "({} − {}) × ({} − {}) ".format(*numbers) + equals(pull)
    solution = View(html(line(arithmetic(steps)), Html(gap._repr_html_())), f"{steps}\n{gap!r}")
    given = View(matrix_html(matrix.counts, matrix.labels), repr(matrix))
    return PlainQuestion(script, pull, slips, solution, given)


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
