"""The exercises of lesson 6: the learner's own predictions."""

from collections.abc import Iterable

from ihkam.course.coding import coding, course_data, label_trial, slips_in
from ihkam.course.making import number_of_largest, told
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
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
    numbers = map(decimal, (after, before, score, macro))
    steps = "({} − {}) × ({} − {}) ".format(*numbers) + equals(pull)
    solution = View(html(line(arithmetic(steps)), Html(gap._repr_html_())), f"{steps}\n{gap!r}")
    given = View(matrix_html(matrix.counts, matrix.labels), repr(matrix))
    return PlainQuestion(script, pull, slips_in(key, wrong), solution, given)


def spellings(key: str) -> Exercise:
    return Choice(Script(key), right=3)


def write_tidy(key: str) -> Exercise:
    def tidy(label: str) -> str:
        return label.strip().lower()

    trials = []
    for actual, predicted in course_data("cases")["tidy"]:
        wrong = {
            "untidied": _as_spelled(actual, predicted),
            "spaces-left": _as_spelled(map(str.lower, actual), map(str.lower, predicted)),
            "capitals-left": _as_spelled(map(str.strip, actual), map(str.strip, predicted)),
            "actual-only": _as_spelled(map(tidy, actual), predicted),
            "predicted-only": _as_spelled(actual, map(tidy, predicted)),
        }
        matrix = ConfusionMatrix.from_labels(list(map(tidy, actual)), list(map(tidy, predicted)))
        asked, slips = matrix.precision("macro"), slips_in(key, wrong)
        trials.append(label_trial(asked, *slips, actual=actual, predicted=predicted))
    return coding(key, trials)


def _as_spelled(*sides: Iterable[str]) -> float:
    """Macro precision with each spelling as a class, as scikit-learn has it."""
    actual, predicted = map(list, sides)
    matrix = ConfusionMatrix.from_labels(actual, predicted, labels={*actual, *predicted})
    return float(matrix.precision("macro"))


def grouped(key: str) -> Exercise:
    a, b, c = entry("common.letters")[:3]
    actual, predicted, counts = [a, a, b, b, c, c], [a, b, b, c, c, a], [600, 200, 200, 40, 60, 150]
    given = table(
        {say("tables.actual_class"): actual, say("tables.predicted_class"): predicted}
        | {say(f"{key}.count"): counts}
    )
    once_each = ConfusionMatrix.from_labels(actual, predicted).precision("macro")
    asked = ConfusionMatrix.from_labels(actual, predicted, sample_weight=counts).precision("macro")
    return told(key, asked, *slips_in(key, {"rows-once": once_each}), given=given)


EXERCISES = (spellings, write_tidy, grouped, who_pulls, one_pull)
