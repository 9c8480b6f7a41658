"""Tell the totals and scores around a matrix by their arithmetic, whatever they are called.

Each test is written for rows, and the table is turned to apply it to the columns.
"""

import numpy as np

from ihkam.arithmetic import Numbers, counts_of, f_score, precision, ratio, recall
from ihkam.cells import SURE_SUMS, rounding
from ihkam.reading.named_table import NamedTable, question
from ihkam.reading.names import is_score, is_total
from ihkam.wording import Phrase, listing, refusal


def without_totals(table: NamedTable, totals: bool | None, declared: set[str]) -> NamedTable:
    if totals is False:
        return table
    sides = table, table.turned()
    found = [_sum_rows(side, declared) for side in sides]
    dropped: list[list[int]] = [[], []]
    places, sums, are_called_so = [], set(), True
    for side, mine, others, drop in zip(sides, found, found[::-1], dropped, strict=True):
        pairs = side.pairs()
        for at, (added, wrong) in mine.items():
            is_called_so = is_total(side.rows.name(at))
            # A class has a row and a column. If only one of them adds up, that is chance.
            if not is_called_so and at in pairs and pairs[at] not in others:
                continue
            for column in wrong:
                slots = {"place": side.rows.place(at), "across": side.columns.place(column)}
                error = refusal(
                    "grid.wrong_total", "totals", **slots, added=f"{added[column]:.12g}"
                )
                raise error.offering(("totals", False))
            drop.append(at)
            places.append(side.rows.place(at))
            sums |= set(added[list(pairs.values())]) - {0}
            are_called_so &= is_called_so
    if totals and not places:
        raise refusal("grid.no_totals", "totals").offering(("totals", False))
    if not (totals or are_called_so or (table.is_named and len(sums) >= SURE_SUMS)):
        raise question("totals", places=listing(places))
    return table.without(*dropped)


def _sum_rows(table: NamedTable, declared: set[str]) -> dict[int, tuple[Numbers, list[int]]]:
    """The rows that may be totals: what each should hold, and the columns where it does not."""
    cells, pairs, rows = np.nan_to_num(table.cells), table.pairs(), np.arange(len(table.cells))
    classes = np.array(list(pairs.values()))
    slack = rounding(cells[:, classes]) * len(rows) * (cells[:, classes] % 1).any()
    called = [at for at, name in enumerate(table.rows.names) if is_total(name)]
    found = {}
    # Only rows of percentages can be larger than a total.
    for at in sorted({*called, *np.argsort(cells[:, classes].sum(axis=1), kind="stable")[-4:]}):
        # It may add up all the other rows, those above it, or those that have a column.
        sums = np.array([rows != at, rows < at, np.isin(rows, list(pairs)) & (rows != at)]) @ cells
        agree = (abs(sums - cells[at]) <= slack)[:, classes]
        agree |= np.isnan(table.cells[at, classes]) & (classes == pairs.get(at))  # An empty corner.
        best = agree.sum(axis=1).argmax()
        right, wrong = set(sums[best, classes[agree[best]]]) - {0}, classes[~agree[best]].tolist()
        is_last = at >= max(pairs) and (max(cells.shape) if at in pairs else len(rows)) > 2
        # A row and a column that add up but for one slip are still totals.
        is_likely = len(wrong) <= (at in pairs) and len(right) > (len(wrong) if is_last else 2)
        if (at in called or is_likely) and table.rows.name(at) not in declared:
            found[int(at)] = sums[best], wrong
    return found


def without_scores(
    table: NamedTable, scores: bool | None, declared: set[str], weighted: bool
) -> tuple[NamedTable, tuple[Phrase, ...]]:
    """The table, and the places of what was left out of it."""
    if scores is False:
        return table, ()
    pairs = list(table.pairs().items())
    turned = table.turned()

    def suspects(core: list[tuple[int, int]]) -> list[dict[int, bool]]:
        return [
            _score_rows(table, dict(core), declared, weighted),
            _score_rows(turned, {column: row for row, column in core}, declared, weighted),
        ]

    found = suspects(pairs)
    # Scores along both edges may pair up, as if they were the last class.
    if len(pairs) > 2:
        without_last = suspects(pairs[:-1])
        if all(at in side for at, side in zip(pairs[-1], without_last, strict=True)):
            found = without_last
    places = {table.rows.place(at): is_sure for at, is_sure in found[0].items()}
    places |= {table.columns.place(at): is_sure for at, is_sure in found[1].items()}
    if scores is None and not all(places.values()):
        raise question("scores", places=listing([one for one in places if not places[one]]))
    return table.without(*found), tuple(places)


def _score_rows(
    table: NamedTable, core: dict[int, int], declared: set[str], weighted: bool
) -> dict[int, bool]:
    """The rows outside the core that may be no class, and whether that is sure."""
    cells, paired = np.nan_to_num(table.cells[:, list(core.values())]), table.pairs()
    counts, has_fractions = counts_of(cells[list(core)]), (cells[list(core)] % 1).any()
    rates = [metric(counts, np.nan) for metric in (precision, recall, f_score)]
    rates += [1 - rate for rate in rates]
    rates += [ratio(sizes, sizes.sum()) for sizes in (counts.actual, counts.predicted)]
    found = {}
    for at in sorted(set(range(len(cells))).difference(core)):
        line, name = cells[at], table.rows.name(at)
        is_fraction, is_named_so = bool((line % 1).any()), at not in paired and is_score(name)
        is_rate = any(_is_rounded(line, rate * (100 if line.max() > 1 else 1)) for rate in rates)
        is_rate &= (is_fraction or is_named_so or line.max() > 1) and len(line) > 1
        own_fraction = is_fraction or (at in paired and table.cells[at, paired[at]] % 1 > 0)
        signs = [is_named_so, is_rate, own_fraction and not (weighted or has_fractions)]
        if at > max(core) and at not in paired and table.is_named and not table.is_crosstab:
            signs += [
                is_fraction and not weighted,
                len(set(line) - {0}) > 1 and any(np.array_equal(line, tally) for tally in counts),
                len(line) > 1 and line.sum() > counts.actual.sum(),
                np.isnan(table.cells[at]).any(),
                # A class with no actual items is rarer than a last column of something else.
                table.rows.kind == "column" and len(paired) == table.cells.shape[1],
            ]
        if any(signs) and name not in declared:
            found[at] = is_rate and (is_fraction or is_named_so)
    return found


def _is_rounded(line: Numbers, rate: Numbers) -> bool:
    """Whether the line is this rate, as far as it is written. A rate of 0/0 is left out."""
    step = rounding(line) if line.max() > 1 or (line % 1).any() else 0
    return bool((rate > step).any() and not (abs(line - rate) > step + 1e-9).any())
