"""The three counts that every score is made from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

# Whole counts, float weights or exact fractions: the arithmetic is the same for each.
Numbers = NDArray[Any]


class ClassCounts(NamedTuple):
    """Hits and errors for each class, along the last axis."""

    hits: Numbers
    false_positives: Numbers
    false_negatives: Numbers

    @property
    def predicted(self) -> Numbers:
        """The column sums of the confusion matrix."""
        return self.hits + self.false_positives

    @property
    def actual(self) -> Numbers:
        """The row sums of the confusion matrix: the support."""
        return self.hits + self.false_negatives

    def of(self, positions: Sequence[int]) -> "ClassCounts":
        """Some classes only. Their errors involving the other classes stay."""
        if positions == tuple(range(self.hits.shape[-1])):
            return self
        return ClassCounts(*(counts[..., positions] for counts in self))

    def pooled(self) -> "ClassCounts":
        """All the classes added into one."""
        return ClassCounts(*(counts.sum(axis=-1, keepdims=True) for counts in self))
