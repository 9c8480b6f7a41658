"""How often a nominal 95% interval holds the true value, beside the percentile bootstrap.

python tests/benchmarks/interval_coverage.py scores|differences|many-classes [SAMPLES]
"""

import sys
from itertools import product

import numpy as np
import pandas as pd
from populations import designed, held_out, paired
from timing import print_table

from ihkam.intervals import interval, value_of
from ihkam.kinds import kinds_of, tallies
from ihkam.recipe import METRICS, Recipe
from ihkam.working import Working

SIZES = [*product((3, 4, 5), (10, 100, 1000)), (20, 100), (20, 1000)]
MANY_CLASSES = [(50, 250), (50, 2500), (300, 1500), (300, 15_000)]
# The other three, micro recall, micro F1 and weighted recall, have micro precision's interval.
RECIPES = [
    *(Recipe(metric, "macro") for metric in METRICS),
    Recipe("precision", "weighted"),
    Recipe("f_score", "weighted"),
    Recipe("precision", "micro"),
]
# Fewer than the package takes, to finish in minutes. Noisier ends only lower the coverage.
DRAWS = 500


def models(size):
    for group, populations in (("designed", designed(size)), ("held out", held_out(size, 1))):
        for name, cells in populations.items():
            yield group, name, cells


def pairs(size):
    made, drawn = designed(size), list(held_out(size, 2).values())
    for first, second, copied in [
        ("balanced", "balanced", 0),
        ("skewed", "skewed", 0.9),
        ("near-perfect", "balanced", 0.8),
        ("rarely predicted", "skewed", 0.5),
    ]:
        yield "designed", f"{first}, {second}", paired(made[first], made[second], copied)
    for number in (0, 2):
        yield "held out", f"random pair {number}", paired(*drawn[number : number + 2], 0.6)


def scored(table):
    """The kinds of item in a table, and each recipe's working for each model."""
    kinds, classes = kinds_of(np.array(table.nonzero()), table[table > 0]), range(len(table))
    counts = [
        one._make(row[0] for row in one) for one in tallies(kinds, kinds.sizes[:, None], len(table))
    ]
    return kinds, [[Working(r, classes, classes, one) for one in counts] for r in RECIPES]


def bootstrap(kinds, size, random):
    total = int(kinds.sizes.sum())
    resampled = tallies(kinds, random.multinomial(total, kinds.sizes / total, DRAWS).T, size)
    for recipe in RECIPES:
        first, *second = (recipe.apply(counts) for counts in resampled)
        yield np.quantile(first - sum(second), [0.025, 0.975])


def measure(population, items, samples, random):
    """For each recipe: our coverage and mean width, then the bootstrap's."""
    truths = np.array([value_of(workings) for workings in scored(population)[1]])
    ends = []
    for table in random.multinomial(items, population.ravel(), samples):
        kinds, workings = scored(table.reshape(population.shape))
        ours = [interval(one, kinds, 0.95, DRAWS) for one in workings]
        ends.append([ours, list(bootstrap(kinds, len(population), random))])
    low, high = np.moveaxis(ends, -1, 0)
    covered, width = ((low <= truths) & (truths <= high)).mean(axis=0), (high - low).mean(axis=0)
    return zip(covered[0], width[0], covered[1], width[1], strict=True)


def summarise(results, by):
    def figures(coverage, width):
        return f"{coverage.min():.1%}", f"{coverage.mean():.1%}", f"{width.mean():.3f}"

    print_table(
        f"By {' and '.join(by)}",
        [*by, "lowest", "mean", "width", "bootstrap: lowest", "mean", "width"],
        [
            [*key, *figures(part.ours, part.width), *figures(part.theirs, part.their_width)]
            for key, part in results.groupby(by, sort=False)
        ],
    )


def main(what="scores", samples=200):
    sizes, populations = {
        "scores": (SIZES, models),
        "differences": (SIZES, pairs),
        "many-classes": (MANY_CLASSES, models),
    }[what]
    random = np.random.RandomState(2024)
    rows = [
        (size, items, group, name, f"{recipe.average} {recipe.metric}", *figures)
        for size, items in sizes
        for group, name, population in populations(size)
        for recipe, figures in zip(
            RECIPES, measure(population, items, int(samples), random), strict=True
        )
    ]
    setting = ["classes", "items", "populations", "name", "score"]
    results = pd.DataFrame(rows, columns=[*setting, "ours", "width", "theirs", "their_width"])
    for by in (["classes", "items"], ["score"], ["populations"]):
        summarise(results, by)
    print("\nLowest:", results.nsmallest(6, "ours").to_string(index=False), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
