"""From multilabel data to the four precisions, beside scikit-learn.

scikit-learn gets two calls of `multilabel_confusion_matrix`, by label and by item, with the
averages finished in NumPy. That is quicker than four calls of `precision_score`.
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array
from sklearn.metrics import multilabel_confusion_matrix
from sklearn.preprocessing import MultiLabelBinarizer
from timing import best, duration, print_table

from ihkam import Multilabel


def ours(actual, predicted):
    scored = Multilabel(actual, predicted)
    return [scored.precision(average) for average in scored.averages]


def scikit_learn(actual, predicted):
    if isinstance(actual, list):
        both = MultiLabelBinarizer(sparse_output=True).fit_transform(actual + predicted)
        actual, predicted = both[: len(actual)], both[len(actual) :]
    labels = multilabel_confusion_matrix(actual, predicted)
    items = multilabel_confusion_matrix(actual, predicted, samplewise=True)
    return [
        precision(labels).mean(),
        np.average(precision(labels), weights=labels[:, 1].sum(axis=1)),
        precision(labels.sum(axis=0, keepdims=True))[0],
        precision(items).mean(),
    ]


def precision(tables):
    return tables[:, 1, 1] / np.maximum(tables[:, :, 1].sum(axis=1), 1)


def as_sets(table):
    names = np.array([f"label {number}" for number in range(table.shape[1])])
    return [set(names[row].tolist()) for row in table]


def rows():
    random = np.random.default_rng(0)
    forms = {"0/1 arrays": lambda table: table.astype(int), "sparse": csr_array, "sets": as_sets}
    for size, width in ((10, 3), (10_000, 20), (10_000, 500), (200_000, 20)):
        actual, noise = random.random((2, size, width)) < 2 / width
        predicted = np.where(random.random((size, width)) < 0.7, actual, noise)
        for name, form in forms.items():
            pair = form(actual), form(predicted)
            assert np.allclose(ours(*pair), scikit_learn(*pair))
            mine, theirs = best(partial(ours, *pair), partial(scikit_learn, *pair), rounds=3)
            times = duration(mine), duration(theirs), f"{theirs / mine:.1f}x"
            yield [name, f"{size:,} × {width}", *times]


if __name__ == "__main__":
    header = ["input", "items × labels", "ihkam", "scikit-learn", "ratio"]
    print_table("From label sets to four averages", header, rows())
