"""A float that knows how it was worked out, and the counts that offer such scores."""

from fractions import Fraction
from typing import Any, ClassVar, Self

from ihkam.arithmetic import Counts
from ihkam.intervals import Estimate, checked_level, estimated
from ihkam.kinds import kinds_around, kinds_in
from ihkam.labels.names import Label, Labels, positions_of
from ihkam.recipe import AVERAGES, METRICS, Recipe, checked_recipe
from ihkam.report import Report
from ihkam.views.intervals import Interval
from ihkam.views.markup import View, line_view, page
from ihkam.views.numbers import decimal
from ihkam.views.report import Scoreboard, class_scores_html
from ihkam.views.sentence import reporting_sentence
from ihkam.views.working import measure_name, score_html, score_text
from ihkam.wording import InputError, Phrase, refusal, say
from ihkam.working import Working


class Measure(float):
    """A number that says what it measures at the prompt and in a notebook, and nowhere else."""

    def __new__(cls, value: Any) -> Any:
        # Code such as statistics.mean makes its result by calling the type of its input.
        return float(value)

    def __str__(self) -> str:
        return float.__repr__(self)


class Score(Measure):
    """A precision, recall or F-score. It works wherever a float does."""

    working: Working
    source: "Scorable"

    @classmethod
    def of(cls, working: Working, source: "Scorable") -> Self:
        score = float.__new__(cls, working.value)
        score.working, score.source = working, source
        return score

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self.working, self.source)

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
        return measure_name(self.working)

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.working.classes

    @property
    def exact(self) -> Fraction | None:
        """The value as a fraction; None when the score is NaN."""
        return self.working.exact

    def interval(self, level: float = 0.95) -> Interval:
        """Where the true score plausibly lies, if the items are a random sample: (low, high)."""
        return Interval(self.estimate(level))

    def estimate(self, level: float) -> Estimate:
        working = self.working
        if self.source.has_item_weights:
            raise refusal("intervals.item_weights")
        if self.average is None:
            kinds = kinds_around(working.positions[0], working.counts)
        elif (cells := getattr(self.source, "counts", None)) is not None:
            kinds = kinds_in(cells)
        else:
            raise refusal("intervals.multilabel")
        return estimated([working], kinds, level)

    def sentence(self, level: float = 0.95) -> View:
        """The result as a complete sentence, with its interval where it can have one."""
        level = checked_level(level)
        try:
            estimate = self.interval(level).estimate
        except InputError:
            estimate = None
        return line_view(reporting_sentence(self.working, self.source.size_in_words(), estimate))

    def __repr__(self) -> str:
        return str(score_text(self.working))

    def _repr_html_(self) -> str:
        return page(score_html(self.working))


class ClassScores(dict[Label, Score]):
    """Each class with its score."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))

    def _repr_html_(self) -> str:
        return page(class_scores_html([score.working for score in self.values()]))


class Scorable:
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
            return Score.of(self._working(recipe, positions), self)
        return ClassScores(
            {self.labels[at]: Score.of(self._working(recipe, (at,)), self) for at in positions}
        )

    def report(
        self, *metrics: str, beta: float = 1, labels: Labels = None, zero_division: float = 0
    ) -> Report:
        """The class scores beside the averages, for the named metrics or for all three."""
        recipes = tuple(
            checked_recipe(metric, None, beta, zero_division) for metric in metrics or METRICS
        )
        positions = positions_of(labels, self.labels)
        averages = {
            average: [self._working(one._replace(average=average), positions) for one in recipes]
            for average in self.averages
        }
        return Report(Scoreboard(averages))

    def size_in_words(self) -> Phrase:
        """How many items there are or, if they are weighted, how much they weigh."""
        if self.has_item_weights:
            return say("scores.sentence.weighted_items", total=decimal(self.total_weight))
        return say("common.items", count=int(self.total_weight))

    @property
    def total_weight(self) -> float:
        """The number of items, each counted by its weight."""
        return float(self.class_counts.actual.sum())

    def _working(self, recipe: Recipe, positions: tuple[int, ...]) -> Working:
        is_all = positions == tuple(range(len(self.labels)))
        counts = self.class_counts if is_all else self.class_counts.of(positions)
        return Working(recipe, self.labels, positions, counts)
