"""Made-up populations whose true scores are known, for measuring the coverage of intervals."""

import numpy as np


def table(shares, recalls, pull=None):
    """Cell probabilities. A class's errors go to the others in proportion to `pull`."""
    size = len(shares)
    errors = np.ones((size, size)) * (1 if pull is None else pull) * (1 - np.eye(size))
    recalls = np.broadcast_to(recalls, size)
    rows = np.diag(recalls) + (1 - recalls)[:, None] * errors / errors.sum(axis=1, keepdims=True)
    return rows * (shares / np.sum(shares))[:, None]


def shares(shape, size):
    """Class sizes: Zipf's law with an exponent, one class with 90% of the items, or a rare one."""
    if shape in ("giant", "one rare"):
        return np.r_[9 * (size - 1) if shape == "giant" else 0.05, np.ones(size - 1)]
    return 1 / np.arange(1, size + 1) ** shape


def population(sizes, recall, errors):
    """A model with one recall, or many, whose errors spread in one of four ways."""
    size, random = len(sizes), np.random.RandomState(len(sizes))
    recalls = {
        "falling": np.linspace(0.95, 0.3, size),
        "mixed": random.uniform(0.3, 0.99, size),
        "one weak": np.where(np.arange(size) == sizes.argmin(), 0.7, 0.999),
    }
    pulls = {
        "evenly": None,
        "by size": sizes,
        "to a neighbour": np.roll(np.eye(size), 1, axis=1),
        "to favourites": random.gamma(0.4, size=size) + 1e-6,
    }
    return table(sizes, recalls.get(recall, recall), pulls[errors])


def answering(cells):
    """A function that draws the model's prediction for each item of some actual classes."""
    size, rows, ladder = len(cells), cells.sum(axis=1), cells.ravel().cumsum()

    def answers(actual, random):
        spots = rows.cumsum()[actual] - random.random(len(actual)) * rows[actual]
        return np.clip(ladder.searchsorted(spots) - size * actual, 0, size - 1)

    return answers
