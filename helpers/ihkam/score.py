"""A float that knows how it was worked out, and the counts that offer such scores."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Self

import numpy as np

from ihkam.arithmetic import Counts
from ihkam.intervals import Kinds, checked_level, interval_ends
from ihkam.labels.names import Label, Labels, positions_of
from ihkam.report import Report
from ihkam.views.intervals import Interval
from ihkam.views.markup import Shown, View, line_view, note, page
from ihkam.views.tables import abridged, largest
from ihkam.views.values import decimal
from ihkam.views.working import measure_name, score_html, score_text, undefined_note
from ihkam.wording import InputError, Phrase, joined, listing, refusal, say
from ihkam.working import AVERAGES, METRICS, Recipe, Working, checked_recipe


class Measure(float):
    """A number that says what it measures at the prompt and in a notebook, and nowhere else."""

    workings: Sequence[Working]
    models: tuple[Hashable, ...] = ()

    def __new__(cls, value: Any, **facts: Any) -> Self:
        if not facts:  # Code such as statistics.mean calls the type of its input to make a result.
            return float(value)  # type: ignore[return-value]
        measure = super().__new__(cls, value)
        measure.__dict__ = facts
        return measure

    def __getnewargs_ex__(self) -> tuple[tuple[float], dict[str, Any]]:
        return (float(self),), vars(self)

    def __str__(self) -> str:
        return float.__repr__(self)

    def interval(self, level: float = 0.95) -> Interval:
        """Where the true value plausibly lies, if the items are a random sample: (low, high)."""
        if not (found := self.estimate(level)).has_ends:
            raise found.why_no_ends()
        return found

    def estimate(self, level: float) -> Interval:
        """The interval, even if it has no ends."""
        level = checked_level(level)
        found = Interval(interval_ends(self.workings, self._kinds(), level))
        found.low, found.high = found
        found.value, found.level = float(self), level
        found.working, found.models = self.workings[0], self.models
        return found

    def _kinds(self) -> Kinds:
        raise NotImplementedError


class Score(Measure):
    """A precision, recall or F-score. It works wherever a float does."""

    source: "Scorable"
    metric: str
    average: str | None  # None for the score of one class.

    @property
    def working(self) -> Working:
        return self.workings[0]

    @property
    def name(self) -> Phrase:
        """The metric and the average in the current language, such as "macro precision"."""
        return measure_name(self.working)

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.working.classes

    @property
    def exact(self) -> Fraction | None:
        """The value as a fraction; None when the score is NaN."""
        return self.working.exact

    def sentence(self, level: float = 0.95) -> View:
        """The result as a complete sentence, with its interval where it can have one."""
        level, size = checked_level(level), self.source.size_in_words()
        try:
            key, numbers = "with_interval", self.interval(level).written()
        except InputError:
            key, numbers = "without_interval", {"value": decimal(self, 3)}
        scope = "all_classes" if len(self.classes) == len(self.source.labels) else "some_classes"
        classes = say(f"scores.sentence.{scope}", classes=listing(self.classes))
        text = say(f"scores.sentence.{key}", name=self.name, classes=classes, size=size, **numbers)
        if remark := undefined_note(self.working):
            text = joined([text, say("scores.sentence.undefined", remark=remark)])
        return line_view(text)

    def __repr__(self) -> str:
        return str(score_text(self.working))

    def _repr_html_(self) -> str:
        return page(score_html(self.working))

    def _kinds(self) -> Kinds:
        if self.source.has_item_weights:
            raise refusal("intervals.item_weights")
        if self.average is not None:
            return self.source._kinds()
        (own,), other = self.working.positions, -1
        hits_and_errors = np.array([[own, other, own], [own, own, other]])
        return Kinds.of(hits_and_errors, np.concatenate(self.working.counts))


class ClassScores(dict[Label, Score]):
    """Each class with its score."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))

    def _repr_html_(self) -> str:
        workings = [score.working for score in self.values()]
        shown = largest(np.array([one.counts.actual[0] for one in workings]))
        notes = map(note, abridged(len(shown), len(workings)))
        return page(*(score_html(workings[at]) for at in shown), *notes)


class Scorable(Shown):
    """Counts for each class, and the scores that follow from them.

    Without an average, a metric gives each class's score. `labels` chooses the classes that
    enter; their errors involving the other classes still count. `zero_division` is what 0/0
    counts as: 0, 1, or NaN to leave it out.
    """

    averages: ClassVar[tuple[str, ...]] = AVERAGES
    labels: tuple[Label, ...]
    class_counts: Counts
    has_item_weights: bool

    def precision(
        self, average: str | None = None, *, labels: Labels = None, zero_division: float = 0
    ) -> Any:
        """Of the items predicted as a class, the share that belong to it."""
        return self.score("precision", average, labels=labels, zero_division=zero_division)

    def recall(
        self, average: str | None = None, *, labels: Labels = None, zero_division: float = 0
    ) -> Any:
        """Of the items that belong to a class, the share predicted as it."""
        return self.score("recall", average, labels=labels, zero_division=zero_division)

    def f_score(
        self,
        average: str | None = None,
        *,
        beta: float = 1,
        labels: Labels = None,
        zero_division: float = 0,
    ) -> Any:
        """The harmonic mean of precision and recall; a `beta` above 1 favours recall."""
        return self.score("f_score", average, beta=beta, labels=labels, zero_division=zero_division)

    def score(
        self,
        metric: str,
        average: str | None = None,
        *,
        beta: float = 1,
        labels: Labels = None,
        zero_division: float = 0,
    ) -> Any:
        """Any metric by its name: a `Score` with an average, else `ClassScores`."""
        recipe = checked_recipe(metric, average, beta, zero_division, self.averages)
        positions = positions_of(labels, self.labels)
        if average is not None:
            return self._scored(self._working(recipe, positions))
        scores = {self.labels[at]: self._scored(self._working(recipe, (at,))) for at in positions}
        return ClassScores(scores)

    def report(
        self, *metrics: str, beta: float = 1, labels: Labels = None, zero_division: float = 0
    ) -> Report:
        """The class scores beside the averages, for the named metrics or for all three."""
        recipes = [checked_recipe(one, None, beta, zero_division) for one in metrics or METRICS]
        positions = positions_of(labels, self.labels)
        averages = {
            average: [self._working(one._replace(average=average), positions) for one in recipes]
            for average in self.averages
        }
        return Report(averages)

    @property
    def total_weight(self) -> float:
        """The number of items, each counted by its weight."""
        return float(self.class_counts.actual.sum())

    def size_in_words(self) -> Phrase:
        """How many items there are or, if they are weighted, how much they weigh."""
        if self.has_item_weights:
            return say("scores.sentence.weighted_items", total=decimal(self.total_weight))
        return say("common.items", count=int(self.total_weight))

    def __radd__(self, other: object) -> Self:
        # The built-in sum starts from 0.
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def _kinds(self) -> Kinds:
        """The items, for the interval of an average. The classes' counts are not enough."""
        raise refusal("intervals.multilabel")

    def _working(self, recipe: Recipe, positions: tuple[int, ...]) -> Working:
        is_all = positions == tuple(range(len(self.labels)))
        counts = self.class_counts if is_all else self.class_counts.of(positions)
        return Working(recipe, self.labels, positions, counts)

    def _scored(self, working: Working) -> Score:
        metric, average, *_ = working.recipe
        return Score(working.value, workings=[working], source=self, metric=metric, average=average)
