"""Turn columns of labels into classes, and a class number for each item."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.classes import NamedColumn, shared_classes
from ihkam.labels.columns import (
    as_column,
    check_indexes,
    check_lengths,
    refuse_collections,
    refuse_words,
)
from ihkam.labels.names import Label, is_collection
from ihkam.labels.numbering import Numbered, numbered
from ihkam.wording import refusal


class Encoded(NamedTuple):
    """The classes, and each item's actual and predicted class as a position among them."""

    classes: tuple[Label, ...]
    actual: NDArray[np.integer]
    predicted: NDArray[np.integer]


def encode(y_true: Any, y_pred: Any, labels: Iterable[Label] | None = None) -> Encoded:
    classes, codes = encode_columns({"y_true": y_true, "y_pred": y_pred}, labels)
    return Encoded(classes, *codes)


def encode_columns(
    columns: Mapping[str, Any], labels: Iterable[Label] | None = None
) -> tuple[tuple[Label, ...], list[NDArray[np.integer]]]:
    """The classes that named columns share, and each column as positions among them.

    A column that already holds its positions is not copied, so never write to the result.
    """
    refuse_words(columns)
    checked = {name: as_column(name, values) for name, values in columns.items()}
    check_lengths({name: len(column) for name, column in checked.items()})
    check_indexes(checked)
    sources = [NamedColumn(name, _single_labels(name, checked)) for name in checked]
    classes = shared_classes(sources, labels)
    position_of = {label: position for position, label in enumerate(classes)}
    return classes, [source.positions(position_of) for source in sources]


def _single_labels(name: str, columns: Mapping[str, Any]) -> Numbered:
    try:
        found = numbered(columns[name])
    except TypeError as error:
        refuse_collections(name, columns)
        raise refusal("labels.value.unusable", name=name) from error
    if not found.is_plain and any(map(is_collection, found.values.values())):
        refuse_collections(name, columns)
    return found
