"""From two columns of labels to the three precisions, beside scikit-learn and PyCM.

Run with `main` or `shapes` for one table only. Each peer reads the labels once: scikit-learn
through the quicker of `confusion_matrix` and one per-class call, with the averages finished in
NumPy, and PyCM through one `ConfusionMatrix`.
"""

import sys
import warnings
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pycm
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from timing import best, duration, print_table

from ihkam import ConfusionMatrix

NAMES = np.array(["egypt", "gulf", "levant", "maghreb", "msa"])
ARABIC = np.array([f"اللهجة العربية المحكية في الإقليم رقم {number}" for number in range(20)])
MANY = np.array([f"class {number}" for number in range(500)])


def ours(actual, predicted):
    matrix = ConfusionMatrix.from_labels(actual, predicted)
    return [matrix.precision(average) for average in ("macro", "weighted", "micro")]


def by_class_scores(actual, predicted):
    precision, recall, _, support = precision_recall_fscore_support(actual, predicted)
    return [precision.mean(), *(np.average(x, weights=support) for x in (precision, recall))]


def by_matrix(actual, predicted):
    cells = confusion_matrix(actual, predicted)
    precision = cells.diagonal() / np.maximum(cells.sum(axis=0), 1)
    weighted = np.average(precision, weights=cells.sum(axis=1))
    return [precision.mean(), weighted, cells.trace() / cells.sum()]


def by_pycm(actual, predicted):
    if not isinstance(actual, list | np.ndarray):  # PyCM takes no Series
        actual, predicted = actual.to_list(), predicted.to_list()
    matrix = pycm.ConfusionMatrix(actual, predicted)
    return [matrix.PPV_Macro, matrix.weighted_average("PPV"), matrix.PPV_Micro]


def columns(size, classes, arrange=None):
    random = np.random.default_rng(0)
    actual = random.integers(classes, size=size)
    actual = actual if arrange is None else arrange(actual)
    return actual, np.where(random.random(size) < 0.7, actual, random.permutation(actual))


def rare_late(codes):
    return np.concatenate([codes[:-3] % 2, [2, 3, 4]])


MAIN = {
    "integer arrays": (5, None, np.asarray),
    "string arrays": (5, None, NAMES.take),
    "lists of integers": (5, None, np.ndarray.tolist),
    "lists of strings": (5, None, lambda codes: NAMES[codes].tolist()),
    "pandas integers": (5, None, pd.Series),
    "pandas strings": (5, None, lambda codes: pd.Series(NAMES[codes])),
}
SHAPES = {
    "500 integer classes": (500, None, np.asarray),
    "500 string classes": (500, None, MANY.take),
    "rare late classes": (5, rare_late, NAMES.take),
    "sorted strings": (5, np.sort, NAMES.take),
    "long Arabic names": (20, None, ARABIC.take),
    "sparse integer ids": (5, None, lambda codes: codes * 10**12 - 7),
    "floats": (5, None, lambda codes: codes.astype(float)),
    "booleans": (2, None, lambda codes: codes.astype(bool)),
    "pandas categoricals": (5, None, lambda codes: pd.Series(NAMES[codes], dtype="category")),
    "Polars strings": (5, None, lambda codes: pl.Series(NAMES[codes])),
}


def rows(inputs, sizes):
    for name, (classes, arrange, dress) in inputs.items():
        for size in sizes:
            pair = [dress(codes) for codes in columns(size, classes, arrange)]
            assert np.allclose(ours(*pair), by_matrix(*pair))
            calls = [partial(way, *pair) for way in (ours, by_class_scores, by_matrix, by_pycm)]
            rounds = 5 if size < 10**6 else 1
            (mine,) = best(calls[0], rounds=5)
            *scikit, other = best(*calls[1:], rounds=rounds)
            times = mine, min(scikit), other
            yield [name, f"{size:,}", *map(duration, times), f"{min(times[1:]) / mine:.1f}x"]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    header = ["input", "items", "ihkam", "scikit-learn", "PyCM", "against the faster"]
    wanted = sys.argv[1:] or ["main", "shapes"]
    if "main" in wanted:
        print_table("From labels to three averages", header, rows(MAIN, (10, 10_000, 1_000_000)))
    if "shapes" in wanted:
        print_table("Other shapes of input", header, rows(SHAPES, (10_000, 1_000_000)))
