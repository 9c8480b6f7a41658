"""Tasks with many right answers: a matrix to build, and a sentence to write."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ihkam.exercises.exercise import Exercise, Script, Verdict, unattempted, unreadable, wrong
from ihkam.matrix import ConfusionMatrix, lettered
from ihkam.score import Score
from ihkam.views.markup import Html, View, line, line_view, stacked
from ihkam.views.matrix import balance_html
from ihkam.views.tables import Table
from ihkam.wording import InputError, in_every_language, joined, say
from ihkam.wording.typed import Typed, numbers_in, without_diacritics

_THOUSANDS = re.compile(r"(?<![\d.٫])([^\D0٠۰]\d{0,2})[,٬، ](?=\d{3}(?!\d))")

Conditions = dict[str, Callable[[ConfusionMatrix], bool]]


def _precisions(matrix: ConfusionMatrix) -> Html:
    return balance_html(matrix.report("precision").first_metric)


class Challenge(Exercise):
    """Any matrix that meets the conditions is right. The script says what each one's name lacks."""

    _when_blank = "exercises.unchanged"

    def __init__(
        self,
        script: Script,
        start: list[list[int]],
        example: list[list[int]],
        conditions: Conditions,
        scores: Callable[[ConfusionMatrix], Html] = _precisions,
    ) -> None:
        self.follow(script)
        self.start, self.example = lettered(start), lettered(example)
        self._conditions, self._scores = conditions, scores

    def _judge(self, answer: Any) -> Verdict:
        """Judge a `ConfusionMatrix`, or a list of rows."""
        needed = say("exercises.other_size", size=len(self.start.labels))
        try:
            built = answer if isinstance(answer, ConfusionMatrix) else ConfusionMatrix(answer)
        except InputError as error:
            return unreadable(joined([error.cause, needed]))
        if built.counts.shape != self.start.counts.shape or built.has_item_weights:
            return unreadable(needed)
        if (built := ConfusionMatrix(built.counts, self.start.labels)) == self.start:
            return unattempted("exercises.unchanged")
        verdict = Verdict("right", (self._script["why"],))
        if not built.class_counts.actual.all():
            title, advice = say("mistakes.titles.empty_row"), say("exercises.empty_row")
            verdict = wrong(title, advice, mistakes=["empty-class"])
        elif unmet := [name for name, holds in self._conditions.items() if not holds(built)]:
            remarks = (self._script[name] for name in unmet)
            verdict = wrong(say("mistakes.titles.unmet"), *remarks, mistakes=unmet)
        return replace(verdict, draw=lambda: self._scores(built))

    def worked(self) -> View:
        opening, scores = line(say("exercises.one_of_many")), self._scores(self.example)
        parts = View(opening, ""), self.example.view(), View(scores, "")
        return stacked(*parts, line_view(self._script["why"]))

    def still_form(self, answer: Any = None) -> View:
        labels = self.start.labels
        with suppress(InputError):
            return (self.start if answer is None else ConfusionMatrix(answer, labels)).view()
        # A cell holds no count, so there are no totals to show.
        rows = [[str(label), *map(str, row)] for label, row in zip(labels, answer, strict=True)]
        return Table(["", *map(str, labels)], rows)


class Sentence(Exercise):
    """Report a score. The ingredients are checked; the style is the learner's own."""

    _when_blank = "sentence.nothing_yet"

    def __init__(self, script: Script, reported: Score) -> None:
        self.follow(script)
        self.reported, self._interval = reported, reported.interval()
        self.given = self._interval.view()

    def _judge(self, answer: Any) -> Verdict:
        text, score, (low, high) = str(answer), self.reported, self._interval
        numbers = numbers_in(_THOUSANDS.sub(r"\1", text))
        present = {
            "metric": _mentions(text, score.metric),
            "average": _mentions(text, str(score.average)),
            "classes": _mentions(text, "classes") and not _mentions(text, "fewer_classes"),
            "value": any(_states(number, score) for number in numbers),
            "items": any(number.value == score.source.total_weight for number in numbers),
            "interval": any(_states(a, low) and _states(b, high) for a, b in pairwise(numbers)),
        }
        if missing := [part for part, found in present.items() if not found]:
            remarks = (say(f"sentence.missing.{one}") for one in missing)
            return wrong(say(f"mistakes.left_out.{missing[0]}"), *remarks, mistakes=missing)
        return Verdict("right", (say("sentence.complete"),))

    def worked(self) -> View:
        return stacked(line_view(self._script["subject"]), self.reported.sentence())


def _states(number: Typed, value: float) -> bool:
    """Papers often leave out the percent sign, as in "41.3 to 49.8"."""
    return number.stands_for(value) or number.as_percentage().stands_for(value)


def _mentions(text: str, topic: str) -> bool:
    """Whether the text has one of the topic's words, in either language."""
    words = without_diacritics("|".join(in_every_language(f"sentence.words.{topic}")))
    return bool(re.search(words, without_diacritics(text), re.IGNORECASE))
