"""The cost of an interval: beside scipy's bootstrap, and as items and classes grow."""

import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.stats import bootstrap
from sklearn.metrics import f1_score
from timing import best, duration, print_table

import ihkam
from ihkam.intervals import draws_for


def labels(items, classes):
    """The actual classes, and two models that are right at least 70% of the time."""
    random = np.random.default_rng(0)
    actual, *guesses = random.integers(classes, size=(3, items))
    return actual, *(np.where(random.random(items) < 0.7, actual, guess) for guess in guesses)


def macro_f1(actual, predicted):
    return ihkam.ConfusionMatrix.from_labels(actual, predicted).f_score("macro")


def beside_scipy(classes):
    actual, predicted, _ = labels(3000, classes)
    statistic, draws = partial(f1_score, average="macro"), draws_for(classes)
    started = time.perf_counter()
    theirs = bootstrap(
        (actual, predicted), statistic, n_resamples=draws, paired=True, method="percentile"
    )
    slow = time.perf_counter() - started
    [fast] = best(lambda: macro_f1(actual, predicted).interval())
    ends = (macro_f1(actual, predicted).interval(), theirs.confidence_interval)
    times = duration(fast), duration(slow), f"{slow / fast:.0f}x"
    return classes, f"{draws:,}", *times, *(f"{low:.3f} to {high:.3f}" for low, high in ends)


def cost(call):
    [seconds] = best(call, rounds=3)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return duration(seconds), f"{peak / 1e6:.0f} MB"


def growth(classes, items):
    actual, first, second = labels(items, classes)
    difference = ihkam.compare(actual, {1: first, 2: second}).difference("macro")
    score = macro_f1(actual, first)
    return f"{classes:,}", f"{items:,}", *cost(score.interval), *cost(difference.interval)


if __name__ == "__main__":
    print_table(
        "A 95% interval for macro F1, from the labels of 3,000 items",
        ["classes", "draws", "ihkam", "scipy + scikit-learn", "faster", "our ends", "their ends"],
        map(beside_scipy, (5, 20)),
    )
    print_table(
        "An interval for macro F1, once the items are counted",
        ["classes", "items", "score", "peak memory", "difference", "peak memory"],
        (growth(classes, items) for classes in (5, 50, 1000, 2000) for items in (3000, 1_000_000)),
    )
