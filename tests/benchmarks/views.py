"""Reports, figures and exercises in the kernel, beside scikit-learn where it has the same thing."""

import warnings
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import ConfusionMatrixDisplay, classification_report
from timing import best, duration, print_table

import ihkam


def heatmap_by_scikit_learn(matrix):
    display = ConfusionMatrixDisplay(matrix.counts).plot(include_values=len(matrix.labels) <= 15)
    display.figure_.savefig(BytesIO(), bbox_inches="tight")
    plt.close(display.figure_)


def rows(classes, items):
    random = np.random.default_rng(1)
    actual = np.resize(np.arange(classes), items)
    predicted = np.where(random.random(items) < 0.6, actual, random.permutation(actual))
    matrix = ihkam.ConfusionMatrix.from_labels(actual, predicted)
    contests = {
        "report from labels": (
            lambda: repr(ihkam.ConfusionMatrix.from_labels(actual, predicted).report()),
            lambda: classification_report(actual, predicted),
        ),
        "matrix figure": (lambda: matrix.plot().png, lambda: heatmap_by_scikit_learn(matrix)),
        "weights figure": (lambda: matrix.plot_weights().png,),
        "matrix as HTML": (matrix._repr_html_,),
        "score with its working": (lambda: matrix.f_score("weighted")._repr_html_(),),
        "check a wrong answer": (lambda: ihkam.question(matrix, "f_score", "macro").check(0.01),),
    }
    for name, calls in contests.items():
        ours, *peer = best(*calls, rounds=3)
        against = [duration(peer[0]), f"{peer[0] / ours:.1f}x"] if peer else ["", ""]
        yield [name, f"{classes:,}", duration(ours), *against]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    plt.switch_backend("agg")
    sizes = ((3, 10), (50, 10_000), (1_000, 100_000))
    table = sorted((row for size in sizes for row in rows(*size)), key=lambda row: row[0])
    print_table("Views", ["view", "classes", "ihkam", "scikit-learn", "ratio"], table)
