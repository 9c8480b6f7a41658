"""Turn an actual and a predicted column into class numbers."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.wording import InputError, say

Label = Hashable
MOST_CLASSES = 2_000


class Encoded(NamedTuple):
    """The classes, and each item's actual and predicted class as a position among them."""

    classes: tuple[Label, ...]
    actual: NDArray[np.integer]
    predicted: NDArray[np.integer]


def distinct_classes(labels: Iterable[Label]) -> tuple[Label, ...]:
    """Class names as given, refusing a name that is listed twice."""
    classes = tuple(label.item() if isinstance(label, np.generic) else label for label in labels)
    for position, label in enumerate(classes):
        if classes.index(label) < position:
            raise InputError(say("labels.repeated", label=label))
    return classes


def encode_columns(
    columns: Mapping[str, Any], labels: Iterable[Label] | None = None
) -> tuple[tuple[Label, ...], list[NDArray[np.integer]]]:
    """The classes that named columns share, and each column as positions among them."""
    found = {label for column in columns.values() for label in column}
    classes = distinct_classes(sorted(found) if labels is None else labels)
    position = {label: index for index, label in enumerate(classes)}
    return classes, [np.array([position[x] for x in column]) for column in columns.values()]


def encode(y_true: Any, y_pred: Any, labels: Iterable[Label] | None = None) -> Encoded:
    classes, codes = encode_columns({"y_true": y_true, "y_pred": y_pred}, labels)
    return Encoded(classes, *codes)


def item_weights(sample_weight: Any, beside: Any) -> NDArray[np.float64]:
    """One checked weight for each item of the column `beside`."""
    return np.asarray(sample_weight, dtype=float)
