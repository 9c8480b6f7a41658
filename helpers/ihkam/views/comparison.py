"""Models side by side: their averages, who leads, and whether the items settle it."""

import math
from collections.abc import Hashable, Iterator, Mapping
from itertools import compress
from typing import NamedTuple

from ihkam.intervals import Estimate
from ihkam.labels.names import Label
from ihkam.recipe import AVERAGES
from ihkam.views import intervals
from ihkam.views.markup import View, html
from ihkam.views.names import short_names, shortened
from ihkam.views.numbers import PLACES
from ihkam.views.tables import Table
from ihkam.views.working import average_name, metric_name, undefined_note
from ihkam.wording import Phrase, listing, phrase, say
from ihkam.working import Working

# Equal fractions can differ in the last digits of their floats.
TIE = 1e-12

Averages = Mapping[str, Working]


class Standings(NamedTuple):
    """The averages of each model, and of always answering the `commonest` class."""

    models: Mapping[Hashable, Averages]
    baseline: Averages
    commonest: Label
    items: int

    def ranked(self, average: str) -> list[Hashable]:
        """The models from the highest score down, with any NaN last."""
        scores = {name: row[average].value for name, row in self.models.items()}
        return sorted(scores, key=lambda name: (math.isnan(scores[name]), -scores[name]))

    def is_unbeaten(self, row: Averages, average: str) -> bool:
        return row[average].value >= self.models[self.ranked(average)[0]][average].value - TIE

    def named_rows(self) -> list[tuple[str, Averages]]:
        """The models, and last the baseline."""
        always = say("comparison.always", label=shortened(self.commonest))
        models = zip(short_names(self.models), self.models.values(), strict=True)
        return [*models, (always, self.baseline)]


def comparison_view(standings: Standings, differences: Mapping[str, Estimate]) -> View:
    above = _scores_table(standings)
    below = _differences_table(differences)._replace(notes=list(_notes(standings, differences)))
    return View(html(above.html(), below.html()), f"{above.text()}\n\n{below.text()}")


def plot_labels(differences: Mapping[str, Estimate]) -> tuple[list[Phrase], Phrase]:
    """The name of each row, and the title, which names the models if every row has the same."""
    metric = metric_name(differences["macro"].working.recipe)
    pairs = {average_name(key): intervals.minus(one.models) for key, one in differences.items()}
    if len(distinct := set(pairs.values())) == 1:
        return list(pairs), say("comparison.title", metric=metric, models=distinct.pop())
    names = [phrase("{name}: {pair}", name=name, pair=pair) for name, pair in pairs.items()]
    return names, say("comparison.title_of_many", metric=metric)


def _scores_table(standings: Standings) -> Table:
    working = standings.baseline["macro"]
    metric, classes = metric_name(working.recipe), listing(short_names(working.classes))
    rows = [
        [name, *(intervals.number(row[average].value, PLACES) for average in AVERAGES)]
        for name, row in standings.named_rows()
    ]
    return Table(
        [say("comparison.model"), *map(average_name, AVERAGES)],
        rows,
        [[say("comparison.leader"), *(_leader(standings, average) for average in AVERAGES)]],
        say("comparison.heading", metric=metric, classes=classes, items=f"{standings.items:,}"),
    )


def _leader(standings: Standings, average: str) -> Phrase:
    models = standings.named_rows()[:-1]
    names = [name for name, row in models if standings.is_unbeaten(row, average)]
    if len(names) > 1:
        return say("comparison.tie", models=listing(names))
    return listing(names) if names else say("common.undefined")


def _differences_table(differences: Mapping[str, Estimate]) -> Table:
    places = intervals.places_for(list(differences.values()))
    level = intervals.percent(differences["macro"].level)
    columns = ("average", "pair", "difference", "interval", "reading")
    rows = []
    for average, one in differences.items():
        pair, reading = intervals.minus(one.models), intervals.verdict(one, "comparison")
        rows.append([average_name(average), pair, *intervals.written(one, places), reading])
    return Table([say(f"comparison.columns.{key}", level=level) for key in columns], rows)


def _notes(standings: Standings, differences: Mapping[str, Estimate]) -> Iterator[Phrase]:
    for name, row in standings.named_rows()[:-1]:
        counts, classes = row["macro"].counts, short_names(row["macro"].classes)
        if ignored := list(compress(classes, (counts.predicted == 0) & (counts.actual > 0))):
            yield say("comparison.never_predicts", model=name, classes=listing(ignored))
    for name, row in standings.named_rows():
        if remark := undefined_note(row["macro"]):
            yield phrase("{model} — {remark}.", model=name, remark=remark)
    if not differences["macro"].has_ends:
        yield intervals.why_no_ends(differences["macro"]).cause
    unsettled = [average for average in AVERAGES if differences[average].includes_zero]
    unbeaten = [one for one in AVERAGES if standings.is_unbeaten(standings.baseline, one)]
    for key, averages in (("unsettled", unsettled), ("unbeaten", unbeaten)):
        if averages:
            # As plain values, the Latin names keep their order in an Arabic line.
            names = listing([str(average_name(average)) for average in averages])
            yield say(f"comparison.{key}", averages=names)
    if len(standings.models) > 2:
        yield say("comparison.best_of_many")
