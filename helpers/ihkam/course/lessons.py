"""The exercises of each lesson and of the quiz, in the order in which a learner meets them."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from statistics import fmean
from typing import Any

import numpy as np

from ihkam.course import making
from ihkam.course.dialects import dialects
from ihkam.course.making import coding, number_of_largest, number_of_order, slips_in, told
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.function import Trial
from ihkam.exercises.mistakes import slip_of
from ihkam.exercises.open_ended import Challenge, Conditions, Sentence
from ihkam.exercises.question import PlainQuestion, Question
from ihkam.matrix import TEN_ITEMS, ConfusionMatrix, lettered, ten_items
from ihkam.multilabel import Multilabel
from ihkam.views.markup import Html, View, arithmetic, html, line, stacked
from ihkam.views.tables import table
from ihkam.views.values import decimal, equals
from ihkam.wording import entry, say
from ihkam.working import AVERAGES

Exercises = Iterator[Exercise]


def lesson1() -> Exercises:
    """Three averages, one table."""
    ten, rows = ten_items(), [[9, 3, 2], [1, 2, 1], [0, 0, 2]]
    another_day = lettered(rows)
    yield Choice(Script("lesson1.which_cell"), right=2)
    yield Choice(Script("lesson1.cleanest_inbox"), number_of_largest(ten.precision().values()))
    yield told("lesson1.one_class", another_day.precision()[ten.labels[0]])
    yield Choice(Script("lesson1.rare_vote"), right=3)
    yield told("lesson1.macro", another_day.precision("macro"))
    order = number_of_order(ten.precision("weighted"), ten.precision("macro"))
    yield Choice(Script("lesson1.up_or_down"), order)
    yield told("lesson1.weighted", another_day.precision("weighted"))
    pile = ten.class_counts.pooled()
    script = Script("lesson1.pile_size", hits=pile.hits, items=pile.predicted, twice=sum(pile))
    yield Choice(script, right=2)
    yield told("lesson1.micro", lettered([[1, 0, 4], [4, 5, 3], [0, 0, 3]]).precision("micro"))
    yield Choice(Script("lesson1.purpose"), right=1)
    tables = [[[3, 2], [1, 1]], [[1, 4], [2, 6]], rows]
    yield making.precision_coding("lesson1.write_weighted", "weighted", tables)

    needs: Conditions = {"not_above": lambda m: _exact(m, "macro") > _exact(m, "weighted")}
    example = [[6, 0, 0], [2, 1, 0], [2, 0, 1]]
    yield Challenge(Script("lesson1.macro_on_top"), TEN_ITEMS, example, needs)
    needs = {"no_error": lambda m: m.accuracy() < 1}
    needs["not_equal"] = lambda m: len({_exact(m, average) for average in AVERAGES}) == 1
    example = [[4, 1, 0], [0, 4, 1], [1, 0, 4]]
    yield Challenge(Script("lesson1.all_equal"), TEN_ITEMS, example, needs)
    high, low = Fraction(9, 10), Fraction(1, 2)
    needs = {"micro_too_low": lambda m: _exact(m, "micro") > high}
    needs["macro_too_high"] = lambda m: _exact(m, "macro") < low
    example = [[60, 1, 1], [1, 0, 0], [1, 0, 0]]
    yield Challenge(Script("lesson1.hidden_failure", high=high, low=low), TEN_ITEMS, example, needs)


def lesson2() -> Exercises:
    """Recall and F."""
    missed = (1 - recall for recall in ten_items().recall().values())
    yield Choice(Script("lesson2.most_missed"), number_of_largest(missed))
    yield told("lesson2.macro_recall", lettered([[3, 1, 1], [0, 1, 0], [0, 2, 2]]).recall("macro"))
    first, _, last = ten_items().f_score(beta=2).values()
    yield Choice(Script("lesson2.beta"), number_of_order(last, first))
    yield told("lesson2.macro_f1", lettered([[1, 2, 3], [0, 3, 0], [0, 0, 1]]).f_score("macro"))

    key, trials = "lesson2.write_f_beta", []
    for rows in ([[1, 3, 0], [0, 2, 1], [0, 0, 1]], [[4, 1, 3], [0, 2, 0], [1, 0, 1]]):
        f_score = ConfusionMatrix(rows, list("abc")).f_score
        wrong = {"beta-four": f_score("macro", beta=4), "swapped": f_score("macro", beta=0.5)}
        trials.append(making.label_trial(f_score("macro", beta=2), *slips_in(key, wrong)))
    yield coding(key, trials)

    key, matrix = "lesson2.other_way_round", lettered([[7, 2, 3], [1, 1, 0], [2, 0, 4]])
    headings = [say(f"{key}.predicted", label=label) for label in matrix.labels]
    printed = {
        say(f"{key}.actual", label=label): dict(zip(headings, row, strict=True))
        for label, row in zip(matrix.labels, matrix.counts.tolist(), strict=True)
    }
    yield told(key, matrix.precision("macro"), given=table(printed))

    needs: Conditions = {"sizes_differ": lambda m: len(set(m.class_counts.actual)) == 1}
    needs["still_equal"] = lambda m: _exact(m, "macro") != _exact(m, "micro")
    yield Challenge(Script("lesson2.equal_sizes"), [[4, 1], [1, 4]], [[5, 0], [4, 1]], needs)
    yield Choice(Script("lesson2.what_stays"), right=2)


def lesson3() -> Exercises:
    """When micro is not accuracy."""
    yield Choice(Script("lesson3.still_count"), right=3)
    matrix = lettered([[6, 3, 1], [1, 4, 1], [0, 0, 1]])
    a, b, c = matrix.labels
    yield told("lesson3.leave_out", matrix.precision("micro", labels=[b, c]))

    key, sides = "lesson3.item_weights", ([a, a, a, b, b], [a, a, b, b, a])
    given, once_each, weighted = _weighed_rows(sides, f"{key}.weight", [4, 2, 1, 1, 2], "micro")
    yield told(key, weighted, slip_of("unweighted", once_each), given=given)

    key = "lesson3.samples"
    actual, predicted = [{a, b}, {b}, {a, b, c}, {a, c}], [{a}, {a, b, c}, {c}, {a, b}]
    given = table({say(f"{key}.actual"): actual, say(f"{key}.predicted"): predicted})
    yield told(key, Multilabel(actual, predicted).precision("samples"), given=given)

    dropped = lettered([[3, 3, 0], [0, 3, 0], [0, 1, 0]]).precision("macro", zero_division=math.nan)
    order = number_of_order(dropped, ten_items().precision("macro"))
    yield Choice(Script("lesson3.drop_undefined"), order)
    tables = [[[3, 2], [1, 1]], [[3, 0], [1, 0]], [[4, 0, 1], [2, 0, 0], [1, 0, 3]]]
    yield making.precision_coding("lesson3.write_macro", "macro", tables)


def lesson4() -> Exercises:
    """How sure is the number?"""
    yield Choice(Script("lesson4.one_item"), right=3)
    accuracy = lettered([[90, 10], [30, 70]]).accuracy()
    value, low, high = (f"{number:.2f}" for number in (accuracy, *accuracy.interval()))
    yield Choice(Script("lesson4.read_it", value=value, level="95%", low=low, high=high), right=2)
    # Standard errors shrink with the square root of the number of items.
    nearness = (-abs(option - 100**-0.5) for option in (1, 1 / 10, 1 / 100))
    yield Choice(Script("lesson4.how_narrow"), number_of_largest(nearness))

    pooled = _pooled([[[1, 1], [0, 1]], [[3, 1], [6, 17]]], "macro")
    yield told("lesson4.pool", pooled.asked, pooled.slips[0], given=pooled.given)
    cases = making.course_data("cases")["batches"]
    yield coding("lesson4.write_pooled", [Trial((one,), _pooled(one, "micro")) for one in cases])
    yield Choice(Script("lesson4.add_or_not"), right=2)
    yield _narrow_it("lesson4.narrow_it", [[96, 24], [1, 4]], most=150, widest=0.2)


def lesson5() -> Exercises:
    """Which model is better?"""
    ten = ten_items()
    order = number_of_order(ten.class_counts.actual.max() / ten.total_weight, ten.accuracy())
    yield Choice(Script("lesson5.baseline"), order)

    key, trials = "lesson5.write_baseline", []
    for actual in map(list, ("abbcbbc", "baaaadacab", "acbbbbabbbbb")):
        always = {one: ConfusionMatrix.from_labels(actual, [one] * len(actual)) for one in actual}
        commonest = max(actual, key=actual.count)
        wrong = {
            "first-class": always[actual[0]].f_score("macro"),
            "last-name": always[max(actual)].f_score("macro"),
            "one-class": always[commonest].f_score()[commonest],
        }
        asked = always[commonest].f_score("macro")
        trials.append(making.label_trial(asked, *slips_in(key, wrong), actual=actual))
    yield coding(key, trials)

    tweets, names = dialects(), entry("lesson5.models")
    plain, balanced = names["plain"], names["balanced"]
    models = {
        plain: ConfusionMatrix.from_labels(tweets.actual, tweets.plain),
        balanced: ConfusionMatrix.from_labels(tweets.actual, tweets.balanced),
    }

    def leader(metric: str, average: str) -> str:
        return making.leader({name: one.score(metric, average) for name, one in models.items()})

    options = [(plain, plain), (balanced, balanced), (plain, balanced), (balanced, plain)]
    right = 1 + options.index((leader("f1", "micro"), leader("f1", "macro")))
    yield Choice(Script("lesson5.who_wins", **names), right)
    yield Choice(Script("lesson5.archive", micro_f1_leader=leader("f1", "micro")), right=2)
    leaders = {f"macro_{one}_leader": leader(one, "macro") for one in ("precision", "recall")}
    yield Choice(Script("lesson5.every_dialect", **leaders), right=4)
    yield Sentence(Script("lesson5.sentence", balanced=balanced), models[balanced].f_score("macro"))


def lesson6() -> Exercises:
    """The learner's own predictions."""
    yield Choice(Script("lesson6.spellings"), right=3)
    key = "lesson6.write_tidy"
    yield coding(key, [_tidy_trial(key, *case) for case in making.course_data("cases")["tidy"]])

    key, (a, b, c) = "lesson6.grouped", ten_items().labels
    sides = ([a, a, b, b, c, c], [a, b, b, c, c, a])
    counts = [600, 200, 200, 40, 60, 150]
    given, once_each, counted = _weighed_rows(sides, f"{key}.count", counts, "macro")
    yield told(key, counted, *slips_in(key, {"rows-once": once_each}), given=given)

    pulls = ten_items().report("precision").gap().values()
    yield Choice(Script("lesson6.who_pulls"), number_of_largest(pulls))
    rows = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 3, 0], [3, 3, 0, 9]]
    yield _last_pull("lesson6.one_pull", lettered(rows))


def quiz() -> Exercises:
    """One question for each of five false beliefs."""

    def precisions(rows: making.Rows) -> dict[str, str]:
        scores = {average: decimal(lettered(rows).precision(average), 2) for average in AVERAGES}
        return scores | {"rows": str(rows)}

    yield Choice(Script("quiz.between", **precisions(TEN_ITEMS)), right=3)
    yield Choice(Script("quiz.same_number"), right=2)
    always_the_commonest = [[96, 0, 0], [2, 0, 0], [2, 0, 0]]
    yield Choice(Script("quiz.imbalance", **precisions(always_the_commonest)), right=1)
    yield Choice(Script("quiz.equal_sizes", **precisions([[5, 0], [4, 1]])), right=2)
    facts = precisions(rival := [[6, 0, 0], [1, 2, 0], [1, 0, 0]])
    for name, rows in (("first", TEN_ITEMS), ("second", rival)):
        facts[name] = precisions(rows)["weighted"]
        facts[f"{name}_errors"] = str(lettered(rows).class_counts.false_positives.sum())
    yield Choice(Script("quiz.higher", **facts), right=3)


def _exact(matrix: ConfusionMatrix, average: str) -> Fraction:
    return Fraction(matrix.precision(average).exact)


def _weighed_rows(
    sides: tuple[Any, Any], title: str, amounts: list[int], average: str
) -> tuple[Any, ...]:
    """A table of items, their precision with each row counted once, and that with the amounts."""
    titles = map(say, ("tables.actual_class", "tables.predicted_class", title))
    matrices = (ConfusionMatrix.from_labels(*sides, sample_weight=one) for one in (None, amounts))
    given = table(dict(zip(titles, (*sides, amounts), strict=True)))
    return given, *(matrix.precision(average) for matrix in matrices)


def _pooled(batches: Sequence[making.Rows], average: str) -> Question:
    first, *rest = matrices = [lettered(rows) for rows in batches]
    slip = slip_of("mean-of-batches", fmean(matrix.precision(average) for matrix in matrices))
    made = Question(sum(rest, first).precision(average), [slip])
    made.given = making.batches_view(matrices, "lesson4.batch")
    return made


def _narrow_it(key: str, start: making.Rows, most: int, widest: float) -> Challenge:
    def recalls(matrix: ConfusionMatrix) -> list[Fraction]:
        return [score.exact for score in matrix.recall().values()]

    def with_width(matrix: ConfusionMatrix) -> Html:
        low, high = interval = matrix.recall("macro").interval()
        shown = matrix.recall()._repr_html_() + interval._repr_html_()
        return html(Html(shown), line(say(f"{key}.width", width=decimal(high - low, 4))))

    def width(matrix: ConfusionMatrix) -> float:
        return float(np.ptp(matrix.recall("macro").interval()))

    kept, now = recalls(lettered(start)), decimal(width(lettered(start)), 2)
    needs: Conditions = {
        "recalls_moved": lambda m: recalls(m) == kept,
        "too_many": lambda m: m.total_weight <= most,
        # The width means nothing here once the recalls have moved, and is slow to work out.
        "too_wide": lambda m: recalls(m) != kept or width(m) < widest,
    }
    script = Script(key, now=now, most=most, widest=widest, recall=kept[0])
    return Challenge(script, start, [[60, 15], [15, 60]], needs, with_width)


def _tidy_trial(key: str, actual: list[str], predicted: list[str]) -> Trial:
    def score(first: Callable[[str], str], second: Callable[[str], str]) -> Any:
        """With each spelling as a class, as scikit-learn has it."""
        sides = list(map(first, actual)), list(map(second, predicted))
        return ConfusionMatrix.from_labels(*sides, labels={*chain(*sides)}).precision("macro")

    def tidy(label: str) -> str:
        return label.strip().lower()

    wrong = {
        "untidied": score(str, str),
        "spaces-left": score(str.lower, str.lower),
        "capitals-left": score(str.strip, str.strip),
        "actual-only": score(tidy, str),
        "predicted-only": score(str, tidy),
    }
    slips = slips_in(key, wrong)
    return making.label_trial(score(tidy, tidy), *slips, actual=actual, predicted=predicted)


def _last_pull(key: str, matrix: ConfusionMatrix) -> Question:
    """The last class's part in the gap from macro to weighted precision."""
    label, report = matrix.labels[-1], matrix.report("precision")
    gap = report.gap()
    score = matrix.precision()[label]
    macro = matrix.precision("macro")
    before, after, by_columns = (average.shares[-1] for average in report.first_metric)
    wrong = {
        "wrong-sign": -gap[label],
        "whole-score": (after - before) * score,
        "whole-weight": after * (score - macro),
        "column-weights": (by_columns - before) * (score - macro),
        "whole-gap": gap.total,
    }
    steps = "({} − {}) × ({} − {}) ".format(*map(decimal, (after, before, score, macro)))
    steps += equals(gap[label])
    solution = stacked(View(line(arithmetic(steps)), steps), gap.view())
    script = Script(key, label=label, score=score, macro=macro)
    return PlainQuestion(script, gap[label], slips_in(key, wrong), matrix.view(), solution)
