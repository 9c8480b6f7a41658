"""Models side by side: their averages, who leads, and whether the items settle it."""

import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from ihkam.labels.names import Label
from ihkam.views import intervals
from ihkam.views.intervals import Estimate
from ihkam.views.markup import View, html
from ihkam.views.names import shortened
from ihkam.views.numbers import PLACES
from ihkam.views.tables import Table
from ihkam.views.working import average_name, metric_name, undefined_note
from ihkam.wording import Phrase, listing, phrase, say
from ihkam.working import Working

if TYPE_CHECKING:
    import pandas as pd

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
        return sorted(
            scores, key=lambda name: math.inf if math.isnan(scores[name]) else -scores[name]
        )

    def leaders(self, average: str) -> list[Hashable]:
        best = self.models[self.ranked(average)[0]][average].value
        return [name for name, row in self.models.items() if row[average].value >= best - TIE]


def comparison_view(standings: Standings, differences: Mapping[str, Estimate]) -> View:
    header, *rows, leaders = _score_rows(standings)
    scores = Table(header, rows, [leaders], title=_heading(standings))
    titles, *gaps = _difference_rows(differences)
    below = Table(titles, gaps, notes=_notes(standings, differences))
    return View(html(scores.html(), below.html()), f"{scores.text()}\n\n{below.text()}")


def comparison_frame(standings: Standings) -> "pd.DataFrame":
    import pandas as pd

    # Two levels keep a model that is named "baseline" apart from the baseline.
    rows = {("model", name): row for name, row in standings.models.items()}
    rows["baseline", standings.commonest] = standings.baseline
    return pd.DataFrame(
        [{average: working.value for average, working in row.items()} for row in rows.values()],
        index=pd.MultiIndex.from_tuples(rows, names=["kind", "name"]),
    )


def plot_labels(differences: Mapping[str, Estimate]) -> tuple[list[str], Phrase]:
    """The name of each row, and the title, which names the models if every row has the same."""
    first = differences["macro"]
    metric = metric_name(first.working.recipe)
    if all(one.models == first.models for one in differences.values()):
        title = say("comparison.title", metric=metric, models=intervals.minus(first.models))
        return list(map(average_name, differences)), title
    names: list[str] = [
        phrase("{average}: {pair}", average=average_name(average), pair=intervals.minus(one.models))
        for average, one in differences.items()
    ]
    return names, say("comparison.title_of_many", metric=metric)


def _heading(standings: Standings) -> Phrase:
    working = standings.baseline["macro"]
    return say(
        "comparison.heading",
        metric=metric_name(working.recipe),
        classes=listing(list(map(shortened, working.classes))),
        items=f"{standings.items:,}",
    )


def _named_rows(standings: Standings) -> list[tuple[str, Averages]]:
    always = say("comparison.always", label=shortened(standings.commonest))
    named = [(shortened(name), row) for name, row in standings.models.items()]
    return [*named, (always, standings.baseline)]


def _score_rows(standings: Standings) -> list[Sequence[str]]:
    averages = list(standings.baseline)
    return [
        [say("comparison.model"), *map(average_name, averages)],
        *(
            [name, *(intervals.number(row[average].value, PLACES) for average in averages)]
            for name, row in _named_rows(standings)
        ),
        [say("comparison.leader"), *(_leader(standings, one) for one in averages)],
    ]


def _leader(standings: Standings, average: str) -> Phrase:
    names = list(map(shortened, standings.leaders(average)))
    if len(names) > 1:
        return say("comparison.tie", models=listing(names))
    return listing(names) if names else say("common.undefined")


def _difference_rows(differences: Mapping[str, Estimate]) -> list[Sequence[str]]:
    places = intervals.places_for(list(differences.values()))
    level = intervals.percent(differences["macro"].level)
    columns = ("average", "pair", "difference", "interval", "reading")
    rows: list[Sequence[str]] = [[say(f"comparison.columns.{key}", level=level) for key in columns]]
    for average, one in differences.items():
        reading = say("comparison.includes_zero")
        if not one.includes_zero:
            reading = say("comparison.ahead", model=intervals.ahead(one))
        pair = intervals.minus(one.models)
        rows.append([average_name(average), pair, *intervals.written(one, places), reading])
    return rows


def _notes(standings: Standings, differences: Mapping[str, Estimate]) -> list[Phrase]:
    notes = [
        say("comparison.never_predicts", model=shortened(name), classes=listing(ignored))
        for name, row in standings.models.items()
        if (ignored := _never_predicted(row["macro"]))
    ]
    notes += [
        phrase("{model} — {remark}.", model=name, remark=remark)
        for name, row in _named_rows(standings)
        if (remark := undefined_note(row["macro"]))
    ]
    unsettled = [average for average, one in differences.items() if one.includes_zero]
    unbeaten = [
        average
        for average, baseline in standings.baseline.items()
        if baseline.value >= standings.models[standings.ranked(average)[0]][average].value - TIE
    ]
    for key, averages in (("unsettled", unsettled), ("unbeaten", unbeaten)):
        if averages:
            # As plain values, the Latin names keep their order in an Arabic line.
            names = listing([str(average_name(average)) for average in averages])
            notes.append(say(f"comparison.{key}", averages=names))
    if len(standings.models) > 2:
        notes.append(say("comparison.best_of_many"))
    return notes


def _never_predicted(working: Working) -> list[str]:
    ignored = (working.counts.predicted == 0) & (working.counts.actual > 0)
    return list(map(shortened, compress(working.classes, ignored)))
