"""A report as a pandas table. Programs read it, so its names are the same in both languages."""

from typing import TYPE_CHECKING

from ihkam.views.report import Sheet, class_scores

if TYPE_CHECKING:
    import pandas as pd


def report_frame(sheet: Sheet) -> "pd.DataFrame":
    import pandas as pd

    counts, stand_in = sheet.counts, sheet.recipes[0].zero_division
    sizes = zip(counts.actual.tolist(), counts.predicted.tolist(), strict=True)
    rows = [
        [*(stand_in if score is None else score for score in scores), *size]
        for scores, size in zip(class_scores(sheet), sizes, strict=True)
    ]
    totals = [counts.actual.sum(), counts.predicted.sum()]
    rows += [[*(one.value for one in workings), *totals] for workings in sheet.averages.values()]
    # Two levels keep a class that is named "macro" apart from the average.
    names = [("class", label) for label in sheet.classes]
    names += [("average", average) for average in sheet.averages]
    return pd.DataFrame(
        rows,
        index=pd.MultiIndex.from_tuples(names, names=["kind", "name"]),
        columns=[*(recipe.metric for recipe in sheet.recipes), "support", "predicted"],
    )
