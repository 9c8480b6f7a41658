"""Check that an argument is one value for each item, and that columns line up."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from collections.abc import Set as Unordered
from decimal import Decimal
from itertools import combinations, islice
from numbers import Real
from typing import Any

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import is_collection, plain
from ihkam.wording import refusal

_FILE_NAME = re.compile(r"[^\n]*\w\.[A-Za-z]\w{1,4}")


def ordered(name: str, values: Any) -> Any:
    """The items in something that has a length and an order; nothing is copied needlessly."""
    if isinstance(values, list | tuple) or hasattr(type(values), "toarray"):
        return values
    if isinstance(values, Unordered | Mapping):
        raise refusal("labels.column.unordered", name=name, type=type(values).__name__)
    if hasattr(values, "__array__"):
        if hasattr(values, "iloc") or type(values).__module__.startswith(("pandas", "polars")):
            return values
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
    if column.shape[1:] == (1,) and not hasattr(column, "toarray"):
        column = getattr(column, "iloc", column)[:, 0]
    if len(column.shape) == 1:
        return column
    if not hasattr(column, "toarray"):
        _refuse_probabilities(name, np.asarray(column[:100]).ravel())
    raise refusal("labels.column.table", name=name, shape=" × ".join(map(str, column.shape)))


def row_amounts(name: str, given: Any, beside: Mapping[str, Any], rows: int) -> Numbers:
    """A checked copy of the "sample_weight" or the "count" of each row, if one is given."""
    if given is None:
        return None
    column, kind = ordered(name, given), name.removeprefix("sample_")
    if kind == "weight" and getattr(column, "shape", ())[1:] not in ((), (1,)):
        raise refusal("labels.weight.table")
    column = as_column(name, column)
    check_aligned({"y_true": range(rows), name: column})
    _check_indexes({**beside, name: column})
    is_list = isinstance(column, list | tuple)
    array = np.asanyarray(column) if not is_list or set(map(type, column)) <= {int, float} else None
    is_numeric = type(array) is np.ndarray and array.dtype.kind in "biuf"
    amounts = np.array(array if is_numeric else list(map(_as_float, column)), dtype=float)
    usable = np.isfinite(amounts) & (amounts >= 0)
    if kind == "count":
        usable &= amounts == amounts.round()
    if not usable.all():
        at = int(usable.argmin())
        raise refusal(f"labels.{kind}.bad", position=at, value=repr(plain(list(column)[at])))
    if not amounts.any():
        raise refusal(f"labels.{kind}.zero")
    return amounts


def refuse_words(columns: Mapping[str, Any]) -> None:
    """A string stands for its letters, as in "AAB", only if it can be nothing else."""
    texts = {name: os.fspath(x) for name, x in columns.items() if isinstance(x, str | os.PathLike)}
    files = [x for x in texts.values() if _FILE_NAME.fullmatch(x) or os.path.isfile(x)]  # noqa: PTH113
    if len(files) > 1:
        raise refusal("labels.column.files", actual=repr(files[0]), predicted=repr(files[1]))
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


def check_aligned(columns: Mapping[str, Any]) -> int:
    """The number of items, which every column must have, and in one order."""
    lengths = {name: x.shape[0] if hasattr(x, "shape") else len(x) for name, x in columns.items()}
    (first, expected), *others = lengths.items()
    for name, length in others:
        if length != expected:
            sizes = {"expected": f"{expected:,}", "length": f"{length:,}"}
            raise refusal("labels.column.lengths", first=first, name=name, **sizes)
    if expected == 0:
        raise refusal("labels.column.empty", name=first)
    _check_indexes(columns)
    return int(expected)


def _check_indexes(columns: Mapping[str, Any]) -> None:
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
        in_order = (
            is_collection(one) and not isinstance(one, Unordered | Mapping) for one in lists
        )
        if not all(in_order) or len(set(map(len, lists))) > 1:
            return False
    return not {str(tag) for tags in next(iter(columns)) for tag in tags} <= {"0", "1"}


def _is_one(row: Any) -> bool:
    return len(row) == 1 if isinstance(row, list) else getattr(row, "shape", ()) == (1,)


def _refuse_probabilities(name: str, values: Iterable[Any]) -> None:
    if any(isinstance(x, float) and x % 1 > 0 for x in map(plain, islice(values, 1_000))):
        raise refusal("labels.column.probability_table", name=name)


def _as_float(value: Any) -> float:
    try:
        return float(value) if isinstance(value, Real | Decimal | np.bool_) else math.nan
    except OverflowError:
        return math.inf
