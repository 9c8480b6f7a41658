"""A float that knows what it measures and how it was worked out."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from ihkam.labels.encoding import Label
from ihkam.objects.interval import Interval, estimated
from ihkam.scores.kinds import kinds_around, kinds_in
from ihkam.scores.working import Working
from ihkam.views.markup import View, line, page
from ihkam.views.report import class_scores_html
from ihkam.views.sentence import reporting_sentence
from ihkam.views.working import recipe_name, score_html, score_text
from ihkam.wording import InputError, Phrase, say

if TYPE_CHECKING:
    from ihkam.objects.scorable import Scorable


class Score(float):
    """A precision, recall or F-score. It works wherever a float does."""

    working: Working
    source: "Scorable"

    def __new__(cls, working: Working, source: "Scorable") -> Self:
        score = super().__new__(cls, working.value)
        score.working, score.source = working, source
        return score

    def __reduce__(self) -> tuple[type[Self], tuple[Working, "Scorable"]]:
        return type(self), (self.working, self.source)

    @property
    def metric(self) -> str:
        return self.working.recipe.metric

    @property
    def average(self) -> str | None:
        """None for the score of one class."""
        return self.working.recipe.average

    @property
    def name(self) -> Phrase:
        """The metric and the average in the current language, such as "macro precision"."""
        return recipe_name(self.working.recipe)

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.working.classes

    @property
    def exact(self) -> Fraction | None:
        """The value as a fraction; None when the score is NaN."""
        return self.working.exact

    def interval(self, level: float = 0.95) -> Interval:
        """Where the true score plausibly lies, if the items are a random sample: (low, high)."""
        working = self.working
        if self.source.has_item_weights:
            raise InputError(say("intervals.item_weights"))
        if self.average is None:
            kinds = kinds_around(working.positions[0], working.counts)
        elif (cells := getattr(self.source, "counts", None)) is not None:
            kinds = kinds_in(cells)
        else:
            raise InputError(say("intervals.multilabel"))
        return Interval(estimated([working], kinds, level))

    def sentence(self, level: float = 0.95) -> View:
        """The result as a complete sentence, with its interval where it can have one."""
        source, working = self.source, self.working
        can_have_one = not source.has_item_weights and hasattr(source, "counts")
        estimate = self.interval(level).estimate if can_have_one else None
        text = reporting_sentence(working, source.size_in_words(), estimate)
        return View(page(line(text)), str(text))

    def __repr__(self) -> str:
        return str(score_text(self.working))

    def _repr_html_(self) -> str:
        return page(score_html(self.working))


class ClassScores(Mapping[Label, Score]):
    """Each class with its score."""

    def __init__(self, scores: dict[Label, Score]) -> None:
        self._scores = scores

    def __getitem__(self, label: Label) -> Score:
        return self._scores[label]

    def __iter__(self) -> Iterator[Label]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))

    def _repr_html_(self) -> str:
        return page(class_scores_html([score.working for score in self.values()]))
