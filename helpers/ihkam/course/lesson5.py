"""The exercises of lesson 5: which model is better?"""

from ihkam.course.coding import coding, label_trial, slips_in
from ihkam.course.dialects import dialects
from ihkam.course.making import leader, number_of_order
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.sentence import Sentence
from ihkam.matrix import ConfusionMatrix, ten_items
from ihkam.wording import entry


def baseline(key: str) -> Exercise:
    matrix = ten_items()
    commonest, items = matrix.class_counts.actual.max(), matrix.counts.sum()
    return Choice(Script(key), number_of_order(commonest / items, matrix.recall("micro")))


def write_baseline(key: str) -> Exercise:
    def always(label: str, actual: list[str]) -> ConfusionMatrix:
        return ConfusionMatrix.from_labels(actual, [label] * len(actual))

    trials = []
    for actual in map(list, ("abbcbbc", "baaaadacab", "acbbbbabbbbb")):
        commonest = max(actual, key=actual.count)
        matrix = always(commonest, actual)
        wrong = {
            "first-class": always(actual[0], actual).f_score("macro"),
            "last-name": always(max(actual), actual).f_score("macro"),
            "one-class": matrix.f_score()[commonest],
        }
        trials.append(label_trial(matrix.f_score("macro"), *slips_in(key, wrong), actual=actual))
    return coding(key, trials)


def who_wins(key: str) -> Exercise:
    names = entry("lesson5.models")
    plain, balanced = names["plain"], names["balanced"]
    options = [(plain, plain), (balanced, balanced), (plain, balanced), (balanced, plain)]
    leaders = (_leader_by("f_score", "micro"), _leader_by("f_score", "macro"))
    return Choice(Script(key, **names), right=1 + options.index(leaders))


def archive(key: str) -> Exercise:
    return Choice(Script(key, micro_f1_leader=_leader_by("f_score", "micro")), right=2)


def every_dialect(key: str) -> Exercise:
    script = Script(
        key,
        macro_precision_leader=_leader_by("precision", "macro"),
        macro_recall_leader=_leader_by("recall", "macro"),
    )
    return Choice(script, right=4)


def sentence(key: str) -> Exercise:
    balanced = entry("lesson5.models.balanced")
    return Sentence(Script(key, balanced=balanced), _matrices()[balanced].f_score("macro"))


def _matrices() -> dict[str, ConfusionMatrix]:
    tweets = dialects()
    return {
        name: ConfusionMatrix.from_labels(tweets.actual, getattr(tweets, column))
        for column, name in entry("lesson5.models").items()
    }


def _leader_by(metric: str, average: str) -> str:
    return leader({name: one.score(metric, average) for name, one in _matrices().items()})


EXERCISES = (baseline, write_baseline, who_wins, archive, every_dialect, sentence)
