"""The audit: five evaluations, each with a fault to name and then to repair."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from ihkam.course import making
from ihkam.course.making import batches_view, course_data, label_lists, label_trial, slips_in
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.function import Trial
from ihkam.exercises.question import PlainQuestion, Question
from ihkam.matrix import ConfusionMatrix
from ihkam.views.tables import table
from ihkam.wording import entry


def _hotel(key: str, rows: Any) -> Trial:
    def f1(counts: Any) -> Any:
        labels = ["praise", "complaint", "other"]
        return ConfusionMatrix(counts, labels).f_score("macro", labels=labels[:2])

    row_kept, column_kept = np.array([[1], [1], [0]]), np.array([1, 1, 0])
    wrong = {"actual-only": f1(rows * row_kept), "predicted-only": f1(rows * column_kept)}
    trial = label_trial(f1(rows), *slips_in(key, wrong))
    return trial._replace(unrepaired=f1(rows * row_kept * column_kept))


def _clinic(key: str, rows: Any) -> Trial:
    matrix = ConfusionMatrix(rows, ["today", "week", "later"])
    by_doctor, by_model = label_lists(matrix).values()
    wrong = slips_in(key, {"average-changed": matrix.accuracy()})
    trial = label_trial(matrix.recall("macro"), *wrong, by_model=by_model, by_doctor=by_doctor)
    return trial._replace(unrepaired=matrix.precision("macro"))


def _voice(key: str, case: Any) -> Trial:
    def low_end(right: float, items: float = case["tested"]) -> float:
        accuracy: float = right / case["tested"]
        return accuracy - 2 * math.sqrt(accuracy * (1 - accuracy) / items)

    story = course_data("cases")["voice"]["cases"][-1]
    rights, tested = case["right"], case["tested"]
    runs, mean = [{"right": right, "tested": tested} for right in rights], fmean(rights)
    wrong = {
        "best-run": low_end(max(rights)),
        "first-run": low_end(rights[0]),
        "last-run": low_end(rights[-1]),
        "each-run": fmean(map(low_end, rights)),
        "runs-as-items": low_end(mean, len(runs)),
        "fixed-items": low_end(mean, story["tested"]),
        "fixed-runs": low_end(mean, tested * len(runs) / len(story["right"])),
    }
    given = table({"right": rights, "tested": [tested] * len(runs)}, corner=entry(key)["run"])
    made = PlainQuestion(Script("lesson7.voice"), low_end(mean), slips_in(key, wrong), given, given)
    return Trial((runs,), made, unrepaired=low_end(mean, tested * len(runs)))


def _farm(key: str, rows: Any) -> Trial:
    matrix = ConfusionMatrix(rows, ["healthy", "blight", "mould", "mites"])
    wrong = {"average-changed": matrix.precision("weighted", zero_division=math.nan)}
    trial = label_trial(matrix.precision("macro"), *slips_in(key, wrong))
    return trial._replace(unrepaired=matrix.precision("macro", zero_division=math.nan))


def _factory(key: str, crates: Any) -> Trial:
    first, *rest = matrices = [ConfusionMatrix(rows, entry(key)["grades"]) for rows in crates]
    scores = [one.f_score("macro") for one in matrices]
    wrong = {
        "by-size": fmean(scores, [one.total_weight for one in matrices]),
        "absent-left-out": fmean(one.f_score("macro", zero_division=math.nan) for one in matrices),
        "absent-as-one": fmean(one.f_score("macro", zero_division=1) for one in matrices),
        "last-crate": scores[-1],
    }
    made = Question(sum(rest, first).f_score("macro"), slips_in(key, wrong))
    made.given = batches_view(matrices, f"{key}.crate")
    return Trial((crates,), made, unrepaired=fmean(scores))


_EVALUATIONS = {trial.__name__[1:]: trial for trial in (_hotel, _clinic, _voice, _farm, _factory)}


def results(name: str) -> Any:
    """The data behind one colleague's report, as the arguments of their function."""
    arguments = _trials(name)[-1].arguments
    return arguments if len(arguments) > 1 else arguments[0]


def audit() -> Iterator[Exercise]:
    for name in _EVALUATIONS:
        *_, reported = trials = _trials(name)
        fault = course_data("cases")[name]["fault"]
        given = reported.question.table_view()
        yield Choice(Script(f"lesson7.{name}"), fault, given)
        before, after = f"{reported.unrepaired:.3f}", f"{reported.question.asked:.3f}"
        yield making.coding(f"lesson7.{name}_repair", trials, before=before, after=after)


def _trials(name: str) -> list[Trial]:
    cases = course_data("cases")[name]["cases"]
    return [_EVALUATIONS[name](f"lesson7.{name}_repair", case) for case in cases]
