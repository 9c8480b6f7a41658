"""Write the reporting sentence. Its ingredients are checked; its style is the learner's own."""

import re
from itertools import pairwise
from typing import Any

from ihkam.exercises.answers import stands_for
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.verdict import Verdict, wrong
from ihkam.score import Score
from ihkam.views.markup import Html, View, html, line
from ihkam.wording import in_every_language, say
from ihkam.wording.typed import Typed, numbers_in, without_diacritics

_THOUSANDS = re.compile(r"(?<![\d.٫])([^\D0٠۰]\d{0,2})[,٬، ](?=\d{3}(?!\d))")


class Sentence(Exercise):
    _when_blank = "sentence.nothing_yet"

    def __init__(self, script: Script, reported: Score) -> None:
        script.set_out(self)
        self.reported, self._subject = reported, script["subject"]
        self._interval = interval = reported.interval()
        self.given = View(Html(interval._repr_html_()), repr(interval))

    def _judge(self, answer: Any) -> Verdict:
        if missing := self._missing(str(answer)):
            remarks = (say(f"sentence.missing.{one}") for one in missing)
            return wrong(say(f"mistakes.left_out.{missing[0]}"), *remarks, mistakes=missing)
        return Verdict("right", (say("sentence.complete"),))

    def worked(self) -> View:
        sentence = self.reported.sentence()
        return View(html(line(self._subject), sentence.markup), f"{self._subject} {sentence.text}")

    def _missing(self, text: str) -> list[str]:
        score = self.reported
        numbers = numbers_in(_THOUSANDS.sub(r"\1", text))
        low, high = self._interval
        ends = (_states(one, low) and _states(two, high) for one, two in pairwise(numbers))
        present = {
            "metric": _mentions(text, score.metric),
            "average": _mentions(text, str(score.average)),
            "classes": _mentions(text, "classes") and not _mentions(text, "fewer_classes"),
            "value": any(_states(number, score) for number in numbers),
            "items": any(number.value == score.source.total_weight for number in numbers),
            "interval": any(ends),
        }
        return [part for part, found in present.items() if not found]


def _states(number: Typed, value: float) -> bool:
    """Papers often leave out the percent sign, as in "41.3 to 49.8"."""
    return stands_for(number, value) or stands_for(number.as_percentage(), value)


def _mentions(text: str, topic: str) -> bool:
    """Whether the text has one of the topic's words, in either language."""
    words = without_diacritics("|".join(in_every_language(f"sentence.words.{topic}")))
    return bool(re.search(words, without_diacritics(text), re.IGNORECASE))
