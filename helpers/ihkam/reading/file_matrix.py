"""A confusion matrix that remembers how its file was read."""

from collections.abc import Sequence

from ihkam.arithmetic import Numbers
from ihkam.cells import checked_cells
from ihkam.labels.names import Label
from ihkam.matrix import ConfusionMatrix
from ihkam.reading.origin import Origin, origin_notes
from ihkam.views.markup import note, page
from ihkam.views.matrix import matrix_html


class FileMatrix(ConfusionMatrix):
    """`origin` holds every choice made in reading; the main three are attributes too."""

    def __init__(
        self, counts: Numbers, labels: Sequence[Label], origin: Origin, has_item_weights: bool
    ) -> None:
        super().__init__(checked_cells(counts), labels, has_item_weights=has_item_weights)
        self.origin = origin
        self.columns, self.encoding, self.merged = origin.columns, origin.encoding, origin.merged

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *origin_notes(self.origin)])

    def _repr_html_(self) -> str:
        return page(matrix_html(self.counts, self.labels), *map(note, origin_notes(self.origin)))
