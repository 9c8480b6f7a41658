"""How often a nominal 95% interval holds the true value, beside the percentile bootstrap.

python tests/benchmarks/interval_coverage.py [SETTINGS [CLASSES ...]]

SETTINGS are drawn at random from the grid below, for each number of classes. The worst of many
short trials is mostly bad luck, so a setting that looks low is measured again on fresh samples.
"""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from populations import answering, population, shares
from timing import print_table

from ihkam.arithmetic import Counts, counts_of
from ihkam.intervals import FEW_CLASSES, Kinds, first_minus_rest, interval_ends, tallies
from ihkam.working import Recipe, Working

CLASSES = (2, 3, 5, 8, 20, 100, 500, 2000)
RECALLS = (0.3, 0.5, 0.8, 0.9, 0.99, "falling", "mixed", "one weak")
ERRORS = ("evenly", "by size", "to a neighbour", "to favourites")
# Which classes are scored. "Fixed sizes" draws the predictions but not the actual classes.
SCOPES = ("declared", "undeclared", "fixed sizes")
SUBSETS = ("actual classes", "half", "last three", "one class")
# Fewer than the package takes, to finish in minutes. Noisier ends only lower the coverage.
DRAWS = 300
SAMPLES, SAMPLES_AGAIN, LOOKS_LOW = 40, 400, 0.9


class Setting(NamedTuple):
    classes: int
    per_class: int
    shape: Any
    recall: Any
    errors: str
    rival: Any  # A second model's recall and errors, and the share of items on which it copies.
    scope: str
    recipe: Recipe


def any_setting(classes, random):
    def pick(*choices):
        return choices[random.integers(len(choices))]

    rival = pick(*RECALLS), pick(*ERRORS), pick(0, 0.5, 0.9, 0.99)
    recipe = Recipe(
        pick("precision", "recall", "f_score", "f_score"),
        pick("macro", "macro", "macro", "weighted", "weighted", "micro"),
        pick(1, 1, 1, 0.5, 2),
        pick(0, 1, math.nan),
    )
    return Setting(
        classes,
        pick(1, 2, 5, 10, 30, 30, 100),
        pick(0, 0.5, 1, 1, 1.5, 2, "giant", "one rare"),
        pick(*RECALLS),
        pick(*ERRORS),
        pick(None, None, rival),
        pick("declared", "undeclared", *SCOPES, *SUBSETS),
        recipe,
    )


def samples(setting, random):
    """Without end: the kinds of item, each model's working, and the true value."""
    size, scope, recipe = setting.classes, setting.scope, setting.recipe
    sizes, items = shares(setting.shape, size), size * setting.per_class
    if scope == "fixed sizes":
        sizes = np.ceil(items * sizes / sizes.sum())
    cells = population(sizes, setting.recall, setting.errors)
    models, truths = [answering(cells)], [counts_of(cells)]
    if setting.rival:
        *skill, copied = setting.rival
        own = population(sizes, *skill)
        models.append(answering(own))
        truths.append(counts_of(copied * cells + (1 - copied) * own))
    everything = np.arange(size)
    parts = {"half": everything[::2], "last three": everything[-3:], "one class": [size // 2]}
    while True:
        actual = random.choice(size, items, p=sizes / sizes.sum())
        if scope == "fixed sizes":
            actual = everything.repeat(sizes.astype(int))
        columns = np.array([actual, *(model(actual, random) for model in models)])
        if setting.rival:
            columns[2] = np.where(random.random(len(actual)) < copied, columns[1], columns[2])
        known = np.unique(columns) if scope == "undeclared" else everything
        kinds = Kinds.of(known.searchsorted(columns), np.ones(len(actual))).merged()
        parts["actual classes"] = np.unique(actual)
        chosen = tuple(parts.get(scope, range(len(known))))
        workings = [
            Working(recipe, tuple(known), chosen, Counts(*np.squeeze(counts, axis=1)).of(chosen))
            for counts in tallies(kinds, kinds.sizes[:, None], len(known))
        ]
        # The truth includes the classes that were missed, except where few classes are seen.
        is_few = recipe.average == "macro" and len(known) <= FEW_CLASSES
        meant = parts.get(scope, known if is_few else everything)
        yield kinds, workings, first_minus_rest(recipe.apply(one.of(meant)) for one in truths)


def bootstrap(kinds, workings, random):
    first, total = workings[0], int(kinds.sizes.sum())
    weights = random.multinomial(total, kinds.sizes / total, DRAWS).T
    models = tallies(kinds, weights, len(first.all_classes))
    values = first_minus_rest(first.recipe.apply(one.of(first.positions)) for one in models)
    return np.quantile(values, [0.025, 0.975])


def measure(setting, count, random, with_bootstrap=False):
    """The share of intervals that are given and, among those, the coverage and the mean width."""
    rows = []
    for _, (kinds, workings, truth) in zip(range(count), samples(setting, random), strict=False):
        ours = interval_ends(workings, kinds, 0.95, draws=DRAWS)
        if not math.isnan(ours[0]):
            theirs = bootstrap(kinds, workings, random) if with_bootstrap else (math.nan,) * 2
            covered = [low - 1e-12 <= truth <= high + 1e-12 for low, high in (ours, theirs)]
            rows.append([*covered, np.ptp(ours), np.ptp(theirs)])
    means = pd.DataFrame(rows, columns=["ours", "theirs", "width", "their_width"]).mean()
    if not with_bootstrap:
        means["theirs"] = math.nan
    return {"given": len(rows) / count, **means}


def trial(setting, random):
    result = measure(setting, SAMPLES, random, with_bootstrap=setting.classes <= 100)
    if result["ours"] < LOOKS_LOW:
        result["again"] = measure(setting, SAMPLES_AGAIN, random)["ours"]
    what = "difference" if setting.rival else "score"
    return {**setting._asdict(), "what": what, "again": math.nan, **result}


def summarise(results, by):
    def figures(part):
        rates = (part.given.mean(), part.ours.mean(), part.again.min(), part.theirs.mean())
        ratio = (part.width / part.their_width).median()
        written = [*(f"{one:.1%}" for one in rates), f"{ratio:.1f}x"]
        return [len(part), *("" if "nan" in text else text for text in written)]

    header = [by, "settings", "given", "coverage", "lowest", "bootstrap", "our width over its"]
    print_table(f"By {by}", header, [[key, *figures(part)] for key, part in results.groupby(by)])


def main(settings=40, *classes):
    rows = []
    for size in classes or CLASSES:
        random = np.random.default_rng(size)
        # Many classes take long, so they get fewer settings.
        count = math.ceil(settings / max(1, size / 20) ** 0.6)
        rows += [trial(any_setting(size, random), random) for _ in range(count)]
    results = pd.DataFrame(rows)
    for by in ("classes", "per_class", "scope", "what"):
        summarise(results, by)
    lowest = results.dropna(subset="again").nsmallest(12, "again")
    lowest["recipe"] = lowest.recipe.map(tuple)
    print(
        "\nLowest:", lowest[[*Setting._fields, "given", "again"]].to_string(index=False), sep="\n"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
