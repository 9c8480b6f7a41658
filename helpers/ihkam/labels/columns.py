"""Check that an argument is one value for each item, and that columns line up."""

import os
import re
from collections.abc import Iterable, Mapping
from collections.abc import Set as Unordered
from itertools import combinations, islice
from typing import Any

import numpy as np

from ihkam.labels.names import is_collection, plain
from ihkam.wording import refusal

_FILE_NAME = re.compile(r"[^\n]*\w\.[A-Za-z]\w{1,4}")


def ordered(name: str, values: Any) -> Any:
    """The items in something that has a length and an order; nothing is copied needlessly."""
    if isinstance(values, list | tuple) or hasattr(type(values), "iloc"):
        return values
    if hasattr(values, "toarray"):
        return values
    if isinstance(values, Unordered | Mapping):
        raise refusal("labels.column.unordered", name=name, type=type(values).__name__)
    if type(values).__module__.startswith(("pandas", "polars")) and hasattr(values, "__array__"):
        return values
    if hasattr(values, "__array__"):
        if (array := np.asanyarray(values)).ndim:
            return array
    elif isinstance(values, Iterable) and not isinstance(values, bytes):
        return list(values)
    raise refusal("labels.column.not_a_column", name=name, type=type(values).__name__)


def as_column(name: str, values: Any) -> Any:
    """A list, or a one-dimensional array or Series. A table of one column is that column."""
    column = ordered(name, values)
    if isinstance(column, list | tuple):
        return [row[0] for row in column] if column and all(map(_is_one, column)) else column
    if len(column.shape) == 1:
        return column
    if not hasattr(column, "toarray"):
        if (
            column.shape[1:] == (1,)
            and len((first := getattr(column, "iloc", column)[:, 0]).shape) == 1
        ):
            return first
        _refuse_probabilities(name, np.asarray(column[:100]).ravel())
    raise refusal("labels.column.table", name=name, shape=" × ".join(map(str, column.shape)))


def refuse_label_files(actual: str, predicted: str) -> None:
    """Two files with a label on each line are told the code that reads them."""
    if all(_FILE_NAME.fullmatch(name) or os.path.isfile(name) for name in (actual, predicted)):  # noqa: PTH113
        raise refusal("labels.column.files", actual=repr(actual), predicted=repr(predicted))


def refuse_words(columns: Mapping[str, Any]) -> None:
    """A string stands for its letters, as in "AAB", only if it can be nothing else."""
    texts = {name: os.fspath(x) for name, x in columns.items() if isinstance(x, str | os.PathLike)}
    if len(texts) > 1:
        refuse_label_files(*list(texts.values())[:2])
    letters = set("".join(texts.values()))
    for name, text in texts.items():
        is_word = len(texts) == 2 and len(letters) > len(text) > 3
        if is_word or len(set(map(str.isalnum, text))) > 1:
            raise refusal("labels.column.text", name=name, value=repr(text[:60]))


def refuse_collections(name: str, columns: Mapping[str, Any]) -> None:
    """Each item has one label, not a set of them, a sentence's tags or a row of probabilities."""
    for position, value in enumerate(columns[name]):
        if is_collection(value):
            _refuse_probabilities(name, value)
            fault = "sentences" if _are_sentences(columns.values()) else "several"
            raise refusal(f"labels.column.{fault}", name=name, position=position)


def check_lengths(lengths: Mapping[str, int]) -> None:
    (first, expected), *others = lengths.items()
    for name, length in others:
        if length != expected:
            sizes = {"expected": f"{expected:,}", "length": f"{length:,}"}
            raise refusal("labels.column.lengths", first=first, name=name, **sizes)
    if expected == 0:
        raise refusal("labels.column.empty", name=first)


def check_indexes(columns: Mapping[str, Any]) -> None:
    """Items pair up by position, which is wrong for the same pandas rows in another order."""
    indexes = {name: x.index for name, x in columns.items() if hasattr(type(x), "iloc")}
    for (first, one), (name, other) in combinations(indexes.items(), 2):
        if one.equals(other) or one.nlevels != other.nlevels:
            continue
        if one[:100].isin(other).all() and one.isin(other).all() and other.isin(one).all():
            raise refusal("labels.column.index_order", first=first, name=name)


def _are_sentences(columns: Iterable[Any]) -> bool:
    """Lists that are equally long on every side, and are not the rows of a 0/1 table."""
    for lists in zip(*columns, strict=True):
        if not all(
            is_collection(one) and not isinstance(one, Unordered | Mapping) for one in lists
        ):
            return False
        if len(set(map(len, lists))) > 1:
            return False
    return not {str(tag) for tags in next(iter(columns)) for tag in tags} <= {"0", "1"}


def _is_one(row: Any) -> bool:
    return len(row) == 1 if isinstance(row, list) else getattr(row, "shape", ()) == (1,)


def _refuse_probabilities(name: str, values: Iterable[Any]) -> None:
    if any(isinstance(x, float) and x % 1 > 0 for x in map(plain, islice(values, 1_000))):
        raise refusal("labels.column.probability_table", name=name)
