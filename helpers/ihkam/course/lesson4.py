"""The exercises of lesson 4: how sure is the number?"""

from collections.abc import Sequence
from statistics import fmean

from ihkam.course.coding import coding
from ihkam.course.making import Rows, number_of_nearest, told
from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.function import Trial
from ihkam.exercises.mistakes import slip_of
from ihkam.exercises.question import Question
from ihkam.matrix import ConfusionMatrix, lettered
from ihkam.views.intervals import Interval
from ihkam.views.markup import Html, View, html, line
from ihkam.views.matrix import matrix_html
from ihkam.views.numbers import decimal
from ihkam.wording import say


def one_item(key: str) -> Exercise:
    return Choice(Script(key), right=3)


def read_it(key: str) -> Exercise:
    accuracy = lettered([[90, 10], [30, 70]]).accuracy()
    low, high = (f"{end:.2f}" for end in accuracy.interval())
    return Choice(Script(key, value=f"{accuracy:.2f}", level="95%", low=low, high=high), right=2)


def how_narrow(key: str) -> Exercise:
    # Standard errors shrink with the square root of the number of items.
    return Choice(Script(key), number_of_nearest([1, 1 / 10, 1 / 100], 100**-0.5))


def narrow_it(key: str) -> Exercise:
    most_items, widest = 150, 0.2

    def width(interval: Interval) -> float:
        low, high = interval
        return float(high - low)

    def with_width(matrix: ConfusionMatrix) -> Html:
        interval = matrix.recall("macro").interval()
        shown = matrix.recall()._repr_html_() + interval._repr_html_()
        return html(Html(shown), line(say(f"{key}.width", width=decimal(width(interval), 4))))

    def keeps_recalls(matrix: ConfusionMatrix) -> bool:
        return [score.exact for score in matrix.recall().values()] == recalls

    start = [[96, 24], [1, 4]]
    recalls = [score.exact for score in lettered(start).recall().values()]
    now = decimal(width(lettered(start).recall("macro").interval()), 2)
    return Challenge(
        Script(key, now=now, most=most_items, widest=widest, recall=recalls[0]),
        start,
        example=[[60, 15], [15, 60]],
        scores=with_width,
        recalls_moved=keeps_recalls,
        too_many=lambda m: bool(m.counts.sum() <= most_items),
        # The width means nothing here once the recalls have moved, and is slow to work out.
        too_wide=lambda m: not keeps_recalls(m) or width(m.recall("macro").interval()) < widest,
    )


def pool(key: str) -> Exercise:
    made = _pooled([[[1, 1], [0, 1]], [[3, 1], [6, 17]]], "macro")
    return told(key, made.asked, made.slips[0], given=made.given)


def write_pooled(key: str) -> Exercise:
    cases = [
        [[[1, 0], [0, 1]], [[2, 3], [1, 2]]],
        [[[1, 2], [0, 0]], [[5, 0], [1, 3]], [[0, 1], [0, 4]]],
        [[[3, 3, 0], [0, 2, 1], [0, 0, 1]], [[1, 0, 0], [0, 0, 1], [2, 0, 0]]],
    ]
    trials = [Trial((batches,), _pooled(batches, "micro")) for batches in cases]
    return coding(key, trials)


def add_or_not(key: str) -> Exercise:
    return Choice(Script(key), right=2)


def batches_view(matrices: Sequence[ConfusionMatrix], heading: str) -> View:
    """Each matrix under the catalogue's `heading`, which takes its number."""
    parts: list[Html] = []
    for number, matrix in enumerate(matrices, start=1):
        parts += [line(say(heading, number=number)), matrix_html(matrix.counts, matrix.labels)]
    return View(html(*parts), "\n\n".join(map(repr, matrices)))


def _pooled(batches: Sequence[Rows], average: str) -> Question:
    first, *rest = matrices = [lettered(rows) for rows in batches]
    mean_of_scores = fmean(matrix.precision(average) for matrix in matrices)
    made = Question(
        sum(rest, first).precision(average), [slip_of("mean-of-batches", mean_of_scores, "")]
    )
    made.given = batches_view(matrices, "lesson4.batch")
    return made


EXERCISES = (one_item, read_it, how_narrow, pool, write_pooled, add_or_not, narrow_it)
