"""The exercises of lesson 3: when micro is not accuracy."""

from ihkam.course.coding import coding
from ihkam.course.making import number_of_order, precision_trials, told
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.mistakes import slip_of
from ihkam.matrix import ConfusionMatrix, lettered, ten_items
from ihkam.multilabel import Multilabel
from ihkam.views.tables import table
from ihkam.wording import entry, say


def still_count(key: str) -> Exercise:
    return Choice(Script(key), right=3)


def leave_out(key: str) -> Exercise:
    matrix = lettered([[6, 3, 1], [1, 4, 1], [0, 0, 1]])
    return told(key, matrix.precision("micro", labels=matrix.labels[1:]))


def item_weights(key: str) -> Exercise:
    a, b = entry("common.letters")[:2]
    actual, predicted, weights = [a, a, a, b, b], [a, a, b, b, a], [4, 2, 1, 1, 2]
    given = table(
        {say("tables.actual_class"): actual, say("tables.predicted_class"): predicted}
        | {say(f"{key}.weight"): weights}
    )
    asked = ConfusionMatrix.from_labels(actual, predicted, sample_weight=weights).precision("micro")
    counted_once = ConfusionMatrix.from_labels(actual, predicted).precision("micro")
    return told(key, asked, slip_of("unweighted", counted_once, ""), given=given)


def samples(key: str) -> Exercise:
    a, b, c = entry("common.letters")[:3]
    actual, predicted = [{a, b}, {b}, {a, b, c}, {a, c}], [{a}, {a, b, c}, {c}, {a, b}]
    given = table({say(f"{key}.actual"): actual, say(f"{key}.predicted"): predicted})
    return told(key, Multilabel(actual, predicted).precision("samples"), given=given)


def drop_undefined(key: str) -> Exercise:
    lazy = lettered([[3, 3, 0], [0, 3, 0], [0, 1, 0]])
    dropped = lazy.precision("macro", zero_division=float("nan"))
    return Choice(Script(key), number_of_order(dropped, ten_items().precision("macro")))


def write_macro(key: str) -> Exercise:
    tables = [[[3, 2], [1, 1]], [[3, 0], [1, 0]], [[4, 0, 1], [2, 0, 0], [1, 0, 3]]]
    return coding(key, precision_trials(key, "macro", tables))


EXERCISES = (still_count, leave_out, item_weights, samples, drop_undefined, write_macro)
