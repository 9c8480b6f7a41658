"""The names that say what a number is: of metrics, averages, classes and models.

None is listed here. They come from the catalogue, and from the lesson's own matrices and
comparisons.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ihkam.wording import entry

METRIC, AVERAGE, CLASS, MODEL = KINDS = "metric", "average", "class", "model"
ANY_F = "F"

_MARK = "[\u064b-\u0652]"
_ARABIC_LETTER = "[\u0621-\u0652]"
_LETTER = "[A-Za-z\\d\u0621-\u0652]"
_ARTICLE = "ال"
# Arabic joins "and", "by", "for", "like" and "the" to the front of a word.
_JOINED = "[وف]?(?:لل|[بلك]?(?:ال)?)ـ?"
_F_SCORE = re.compile(rf"(?<![A-Za-z\d])[Ff](?:[ _]?\{{?(\d+(?:\.\d+)?))?(?!{_LETTER})")


class Term(NamedTuple):
    kind: str
    key: str

    def covers(self, other: "Term") -> bool:
        """The same name, or the F-score with a beta and without."""
        keys = sorted([self.key, other.key])
        any_beta = self.kind == METRIC and keys[0] == ANY_F and keys[1].startswith(ANY_F)
        return self.kind == other.kind and (self.key == other.key or any_beta)


ACCURACY, BASELINE = Term(METRIC, "accuracy"), Term(MODEL, "baseline")


class Mention(NamedTuple):
    start: int
    end: int
    name: Term


class Vocabulary:
    """The names of the current language, with a lesson's classes and models."""

    def __init__(self, classes: Iterable[str] = (), models: Iterable[str] = ()) -> None:
        metrics = entry("scores.metric")
        terms = {Term(AVERAGE, key): word for key, word in entry("scores.average").items()}
        terms |= {Term(METRIC, key): word for key, word in metrics.items() if key != "f_score"}
        terms |= {ACCURACY: entry("scores.accuracy"), BASELINE: entry("terms.baseline")}
        spellings = [
            *terms.items(),
            # Code, and Arabic prose too, use the English terms, which are the catalogue's keys.
            *((name, name.key) for name in terms),
            *((Term(CLASS, word), word) for word in classes),
            *((Term(MODEL, word), word) for word in models),
        ]
        self._patterns = [(name, _pattern(word, name.kind)) for name, word in spellings]

    def mentions(self, text: str) -> list[Mention]:
        """In order. Of two names that overlap, such as "spam" and "not spam", the longer counts."""
        found = [
            Mention(*match.span(), name)
            for name, pattern in self._patterns
            for match in pattern.finditer(text)
        ]
        for match in _F_SCORE.finditer(text):
            found.append(Mention(*match.span(), Term(METRIC, ANY_F + (match[1] or ""))))
        kept: list[Mention] = []
        for mention in sorted(found, key=lambda one: (one.start, -one.end)):
            if not kept or mention.start >= kept[-1].end:
                kept.append(mention)
        return kept

    def names(self, text: str) -> list[Term]:
        return [mention.name for mention in self.mentions(text)]


def _pattern(word: str, kind: str) -> re.Pattern[str]:
    stem = re.sub(_MARK, "", word).removeprefix(_ARTICLE)
    letters = "".join(f"{re.escape(letter)}{_MARK}*" for letter in stem)
    if len(stem) == 1:
        return re.compile(rf"(?<!{_LETTER})و?{letters}(?!{_LETTER})")
    # A metric takes endings: "precisions", and "its precision" in Arabic.
    ending = f"(?:s|{_ARABIC_LETTER}*)" if kind == METRIC else ""
    return re.compile(rf"(?<!{_LETTER}){_JOINED}{letters}{ending}(?!{_LETTER})", re.IGNORECASE)
