"""The scores that single-label and multilabel counts both offer."""

from collections.abc import Iterable
from typing import Any, ClassVar

from ihkam.counts.class_counts import ClassCounts
from ihkam.labels.encoding import Label
from ihkam.objects.options import checked_recipe, positions_of
from ihkam.objects.report import Report
from ihkam.objects.score import ClassScores, Score
from ihkam.scores.formulas import AVERAGES, METRICS, Recipe
from ihkam.scores.working import Working
from ihkam.views.numbers import decimal
from ihkam.views.report import Sheet
from ihkam.wording import Phrase, say

Labels = Iterable[Label] | None


class Scorable:
    """Counts for each class, and the scores that follow from them.

    Without an average, a metric gives each class's score. `labels` chooses the classes that
    enter; their errors involving the other classes still count. `zero_division` is what 0/0
    counts as: 0, 1, or NaN to leave it out.
    """

    averages: ClassVar[tuple[str, ...]] = AVERAGES
    labels: tuple[Label, ...]
    class_counts: ClassCounts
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
            return Score(self._working(recipe, positions), self)
        return ClassScores(
            {self.labels[at]: Score(self._working(recipe, (at,)), self) for at in positions}
        )

    def report(
        self, *metrics: str, beta: float = 1, labels: Labels = None, zero_division: float = 0
    ) -> Report:
        """The class scores beside the averages, for the named metrics or for all three."""
        recipes = tuple(
            checked_recipe(metric, None, beta, zero_division, self.averages)
            for metric in metrics or METRICS
        )
        positions = positions_of(labels, self.labels)
        averages = {
            average: [self._working(one._replace(average=average), positions) for one in recipes]
            for average in self.averages
        }
        classes = tuple(self.labels[position] for position in positions)
        return Report(Sheet(classes, self.class_counts.of(positions), recipes, averages))

    def size_in_words(self) -> Phrase:
        """How many items there are or, if they are weighted, how much they weigh."""
        if self.has_item_weights:
            return say("sentence.weighted_items", total=decimal(self.total_weight))
        return say("common.items", count=int(self.total_weight))

    @property
    def total_weight(self) -> float:
        """The number of items, each counted by its weight."""
        return float(self.class_counts.actual.sum())

    def _working(self, recipe: Recipe, positions: tuple[int, ...]) -> Working:
        return Working(recipe, self.labels, positions, self.class_counts.of(positions))
