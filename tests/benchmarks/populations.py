"""Made-up populations whose true scores are known, for measuring the coverage of intervals."""

import numpy as np


def table(shares, recalls, pull=None):
    """Cell probabilities. A class's errors go to the others in proportion to `pull`."""
    size = len(shares)
    errors = np.ones((size, size)) * (1 if pull is None else pull) * (1 - np.eye(size))
    recalls = np.broadcast_to(recalls, size)
    rows = np.diag(recalls) + (1 - recalls)[:, None] * errors / errors.sum(axis=1, keepdims=True)
    return rows * (shares / np.sum(shares))[:, None]


def designed(size):
    """The populations that the method's constants were chosen on."""
    even, falling = np.ones(size), 1 / np.arange(1, size + 1) ** 1.2
    shunned = np.r_[np.ones(size - 1), 0.01]
    return {
        "balanced": table(even, 0.7),
        "skewed": table(falling, np.linspace(0.85, 0.4, size), falling),
        "strong": table(falling, 0.92),
        "weak": table(even, 1.2 / size),
        "near-perfect": table(even, 0.99),
        "rarely predicted": table(falling, np.r_[np.full(size - 1, 0.8), 0.02], shunned),
    }


def held_out(size, seed):
    """Populations drawn at random, with uneven shares, skill and confusions."""
    random = np.random.RandomState([seed, size])
    return {
        f"random, {name}": table(
            random.dirichlet(np.full(size, evenness)) + 0.002,
            random.beta(*skill, size),
            random.gamma(0.4, size=(size, size)) + 1e-6,
        )
        for name, evenness, skill in [
            ("mixed skill", 3, (1, 1)),
            ("long tail", 0.5, (4, 2)),
            ("strong", 1, (18, 1)),
            ("weak", 1, (2, 5)),
        ]
    }


def paired(first, second, copied):
    """Two models on the same items. The second copies the first on a share of them."""
    answers = second / second.sum(axis=1, keepdims=True)
    return first[:, :, None] * (copied * np.eye(len(first)) + (1 - copied) * answers[:, None, :])
