"""Give each different value in a column a number, by the quickest way its container allows."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.names import MOST_CLASSES, are_plain, plain

SHORT = 200  # Up to this length a dict is quicker than setting up arrays.
HEAD = 5_000
BLOCK = 8_192  # This many long names still fit in the processor's cache.
SLOT_BITS = 16
GOLDEN = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio: multiplying by it scatters numbers.


class Numbered(NamedTuple):
    """A code for each item, the value behind each code in use, and a categorical's categories."""

    values: dict[int, Any]
    codes: NDArray[Any]
    declared: Sequence[Any] = ()

    @property
    def is_plain(self) -> bool:
        return are_plain(self.values.values())


def numbered(column: Any) -> Numbered:
    """Past `MOST_CLASSES` values the result is cut short, since it can only be refused.

    Raises TypeError for values that cannot be dict keys.
    """
    found = None
    if len(column) > 20 * HEAD:
        found = _by_container(getattr(column, "iloc", column)[:HEAD])
    if found is None or len(found.values) <= MOST_CLASSES:
        found = _by_container(column)
    if found.is_plain and not found.declared and len(found.values) <= MOST_CLASSES:
        return found
    values = {code: plain(value) for code, value in islice(found.values.items(), 2 * HEAD)}
    return Numbered(values, found.codes, [plain(value) for value in found.declared])


def _by_container(column: Any) -> Numbered:
    if isinstance(column, list | tuple):
        return _by_dict(column)
    if isinstance(column, np.ndarray):
        return _of_array(column)
    return _of_polars(column) if hasattr(type(column), "null_count") else _of_pandas(column)


def _of_array(array: NDArray[Any]) -> Numbered:
    is_usual = type(array) is np.ndarray and array.dtype.kind in "biufUS" and array.itemsize
    if len(array) <= SHORT or not is_usual:
        return _by_dict(array.tolist())
    if array.dtype.kind in "biu":
        low, high = int(array.min()), int(array.max())
        if high - low < 2**SLOT_BITS and high < 2**63:
            found = _by_offset(array.astype(np.intp, copy=False), low, high)
            as_given = bool if array.dtype.kind == "b" else int
            return found._replace(values={at: as_given(x) for at, x in found.values.items()})
    return numbered_array(array)


def _of_pandas(column: Any) -> Numbered:
    array = getattr(column, "values", column)
    if isinstance(array, np.ndarray):
        return _of_array(array) if array.dtype.kind in "biufO" else _by_dict(column.tolist())
    if hasattr(array, "categories"):
        categories = array.categories.tolist()
        return _looked_up(array.codes, categories)._replace(declared=categories)
    if len(array) <= SHORT or getattr(array.dtype, "storage", None) == "python":
        return _by_dict(np.asarray(array, dtype=object).tolist())
    return _looked_up(*array.factorize())


def _of_polars(column: Any) -> Numbered:
    import polars as pl

    declared = column.dtype.categories.to_list() if column.dtype == pl.Enum else ()
    if column.dtype in (pl.String, pl.Categorical, pl.Enum) and not column.null_count():
        texts = column.cast(pl.String)
        found = texts.unique(maintain_order=True)
        codes = texts.cast(pl.Enum(found)).to_physical().to_numpy()
        return _looked_up(codes, found)._replace(declared=declared)
    is_usual = column.dtype in (pl.Int64, pl.Int32, pl.Float64, pl.Boolean)
    return _of_array(column.to_numpy()) if is_usual else _by_dict(column.to_list())


def _looked_up(codes: NDArray[Any], categories: Any) -> Numbered:
    """A column that is already numbered, with -1 for a missing value."""
    found = _of_array(codes)
    used = islice(found.values.items(), 2 * HEAD)
    return Numbered({at: None if x < 0 else categories[x] for at, x in used}, found.codes)


def numbered_list(values: Sequence[Any], nested: bool = False) -> tuple[list[Any], NDArray[Any]]:
    """The different values, and each item's position among them. `nested` items are in collections.

    One pass in C: the dict hands out the next code whenever it meets a new value.
    """
    code_of: dict[Any, int] = defaultdict(count().__next__)
    items: Any = chain.from_iterable if nested else iter
    codes: NDArray[Any]
    try:
        codes = np.frombuffer(bytearray(map(code_of.__getitem__, items(values))), np.uint8)
    except ValueError:  # more values than a byte can number
        codes = np.fromiter(map(code_of.__getitem__, items(values)), np.intp)
    return list(code_of), codes


def _by_dict(values: Sequence[Any]) -> Numbered:
    found, codes = numbered_list(values)
    return Numbered(dict(enumerate(found[: 2 * HEAD])), codes)


def _by_offset(integers: NDArray[np.intp], low: int, high: int) -> Numbered:
    """Integers that lie close together are their own codes."""
    codes = integers - low if low else integers
    used = np.zeros(high - low + 1, dtype=bool)
    used[codes[:: len(codes) // HEAD + 1]] = True
    if not used.all():
        used[codes] = True
    return Numbered({code: code + low for code in np.flatnonzero(used).tolist()}, codes)


def numbered_array(array: NDArray[Any]) -> Numbered:
    """A hash table in array operations: each value's bytes pick a slot, which is its code.

    Every item is then compared with its slot's owner, so two values never share a code.
    """
    word = f"u{math.gcd(array.itemsize, 8)}"
    words = np.ascontiguousarray(array).view(word).reshape(len(array), -1)
    multipliers = np.full(words.shape[1], GOLDEN, dtype=np.uint64).cumprod()
    hashes = np.einsum("ij,j->i", words, multipliers)
    hashes >>= np.uint64(64 - SLOT_BITS)
    codes = hashes.view(np.int64)
    owners = np.zeros(2**SLOT_BITS, dtype=np.intp)
    owners[codes] = np.arange(1, len(array) + 1)
    slots = np.flatnonzero(owners > 0)
    values = dict(zip(slots.tolist(), array[owners[slots] - 1].tolist(), strict=True))
    clashing = []
    for start in range(0, len(array), BLOCK):
        block = slice(start, start + BLOCK)
        differs = words.take(owners[codes[block]] - 1, axis=0) != words[block]
        if differs.any():
            clashing.append(start + np.flatnonzero(differs.any(axis=1)))
    if clashing:
        clashes = np.concatenate(clashing)
        others, places = numbered_list(array[clashes].tolist())
        codes[clashes] = places.astype(np.int64) + len(owners)
        values |= dict(enumerate(others, start=len(owners)))
    return Numbered(values, codes)
