"""Question what was counted as an item or a class, but may be neither."""

import re
from collections.abc import Collection

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import MOST_CLASSES, Label
from ihkam.reading.cells import bare, shown
from ihkam.reading.header import ENOUGH_ROWS, SIDES, which_column
from ihkam.reading.names import is_total, role_of
from ihkam.reading.predictions import Predictions, about_rows
from ihkam.reading.spelling import Matched, is_numeral, match_spellings
from ihkam.wording import listing, refusal, say
from ihkam.wording.typed import read_decimal

_FORMULA_FAULT = re.compile(r"#(N/A|NV|[A-Z][A-Z/0_]+[!?])|Err:\d+")
# What programs write for a missing number. Among words, these are classes like any other.
_GAPS = {"", "nan", "na", "n/a", "<na>", "null", "none", "\\n"}
_FEW = 12  # Fractions can be classes, such as half stars, if there are no more than this.
# Dashes, a unit, a comment, or a heading.
_NOTE = re.compile(r"[-–—=:_]+|\(\D*\)|[#*] .*|.*:( .*)?")


class Doubts:
    """A label is not doubted if the row where it first appears is in `keep`."""

    def __init__(self, items: Predictions, keep: frozenset[int]) -> None:
        self.items, self.keep = items, keep
        self.actual, self.predicted = (side.seen for side in items.sides)
        self.first_row = self.actual | self.predicted
        for name, row in self.actual.items():
            self.first_row[name] = min(row, self.first_row[name])
        self.numbers = set(filter(is_numeral, self.first_row))

    def every_class(self) -> tuple[Label, ...]:
        """The answer that says that the labels are classes as they stand."""
        actual = {name: row for name, row in self.actual.items() if name}
        predicted = {name: row for name, row in self.predicted.items() if name}
        return match_spellings(actual, predicted, None, "separate").classes

    def check_size(self) -> None:
        for role, side in zip(SIDES, (self.actual, self.predicted), strict=True):
            if len(side.keys() - {""}) > MOST_CLASSES:
                self.check_probabilities()
                column = self.items.layout.called(self.items.chosen[role])
                problem = say("files.column.too_many", column=column, limit=f"{MOST_CLASSES:,}")
                raise which_column(self.items.layout, role, problem)
        if not self.actual:
            raise refusal("files.row.none")

    def check_formulas(self) -> None:
        if faults := [name for name in self.first_row if _FORMULA_FAULT.fullmatch(name)]:
            self._ask("formula", faults)

    def check_totals(self, amounts: Numbers) -> None:
        """Grouped counts often come with rows that add up the others, under any name."""
        sides = (self.actual, self.predicted, amounts), (self.predicted, self.actual, amounts.T)
        for side, other_side, table in sides:
            whole = table.sum(axis=0)
            is_half = np.isclose(2 * table.sum(axis=1), whole.sum()) & (len(side) > 2)
            for at, (name, cells) in enumerate(zip(side, table, strict=True)):
                closes = at == len(side) - 1 and np.count_nonzero(cells) == 1
                adds_up = is_half[at] and (
                    closes or name not in other_side or np.allclose(2 * cells, whole)
                )
                if adds_up or is_total(name):
                    self._ask("total" if name else "unnamed_total", [name])

    def missing_labels(self, declared: Collection[str]) -> set[str]:
        """Empty cells and, where the classes are numbers or truth values, the words for a gap."""
        gaps = {name for name in self.first_row if name.lower() in _GAPS}
        truths = {name for name in self.first_row if name.lower() in ("true", "false")}
        are_numbers = 2 * len(self.numbers | truths) > len(self.first_row) - len(gaps)
        return (gaps if are_numbers else gaps & {""}).difference(declared)

    def refuse_missing(self, missing: set[str]) -> None:
        name = min(missing, key=self.first_row.__getitem__)
        side = "actual" if self.actual.get(name) == self.first_row[name] else "predicted"
        column = self.items.layout.called(self.items.chosen[side])
        key, rows = f"files.blank.{'word' if name else 'empty'}", self.items.rows_holding(missing)
        error = about_rows(key, "blank", rows, column=column, value=name)
        raise error.offering(("blank", str(say("files.blank.name"))), ("blank", False), rows=rows)

    def check_probabilities(self) -> None:
        """Fractions that the actual side lacks."""
        if any(name not in self.numbers and name.lower() not in _GAPS for name in self.predicted):
            return
        known, scores = _fractions(self.actual), _fractions(self.predicted)
        unknown = [name for value, name in scores.items() if value not in known]
        if unknown and (not known or 2 * len(unknown) > max(len(scores), 2)):
            row = self.predicted[unknown[0]]
            new = [name for name, first in self.first_row.items() if first == row]
            if row == self.items.last_rows[-1] and not self.numbers.issuperset(new):
                self._ask("stranger", new)  # A closing `accuracy,0.66`.
            error = refusal("files.labels.probabilities", "predicted", row=row, value=unknown[0])
            answers = [("labels", self.every_class())] if len(self.first_row) <= _FEW else []
            raise error.offering(*answers, rows=[row])

    def check_sides(self, rows: Numbers, matched: Matched) -> None:
        """Much on each side that the other lacks: the sides name their classes differently."""
        actual, predicted = rows.sum(axis=1).tolist(), rows.sum(axis=0).tolist()
        never_predicted = {at: one for at, one in enumerate(actual) if not predicted[at]}
        never_actual = {at: one for at, one in enumerate(predicted) if not actual[at]}
        lone, total = (never_predicted, never_actual), sum(actual)
        is_much = all(sum(side.values()) >= max(total / 4, 3 * len(side)) for side in lone)
        if sum(map(len, lone)) == len(actual):
            are_numbers = {self.numbers.issuperset(side) for side in (self.actual, self.predicted)}
            is_much = min(map(len, lone)) > 1 or len(are_numbers) > 1 or is_much
        if is_much:
            first, second = (listing([shown(str(matched.classes[at])) for at in x]) for x in lone)
            error = refusal("files.labels.unshared", "labels", actual=first, predicted=second)
            raise error.offering(("labels", matched.classes))

    def check_titles(self) -> None:
        """What was passed over as a title must not be an item."""
        for row in self.items.layout.titles:
            cells = [row.at(at) for at in self.items.columns if row.at(at)]
            if cells and all(cell in self.first_row for cell in cells):
                raise about_rows("files.row.above_header", "skip", [row.number])

    def check_odd_rows(self, rows: Numbers, matched: Matched) -> None:
        """A header, a note or a total can have just enough cells to pass for an item."""
        uses = (rows.sum(axis=0) + rows.sum(axis=1) - rows.diagonal()).tolist()
        counted = [name for name in self.first_row if name in matched.position]
        lone = {name for name in counted if uses[matched.position[name]] == 1}
        new_predictions = {row: name for name, row in self.predicted.items()}
        for name, row in self.actual.items():
            pair = [name, new_predictions.get(row, "")]
            if pair[1] and self._is_header(pair):
                self._ask("second_header", pair)
            if lone.issuperset(pair) and len(self.actual) > 1:
                is_hit = matched.position[pair[0]] == matched.position[pair[1]]
                if self._stands_out(pair, row, is_hit, others=len(lone) - 2):
                    self._ask("stranger", pair)
        for name in counted:
            if name in lone and self.first_row[name] == self.items.last_rows[-1] and is_total(name):
                self._ask("total", [name])
            is_a_class = name in self.actual and name in self.predicted and name not in lone
            if 2 * len(self.numbers) > len(counted) and not (name in self.numbers or is_a_class):
                self._ask("text_among_numbers", [name])

    def _stands_out(self, pair: list[str], row: int, is_hit: bool, others: int) -> bool:
        """Whether a row that shares no label is odd here, where `others` also occur only once."""
        layout, (*before, last) = self.items.layout, self.items.last_rows
        is_first, is_last = row == layout.body[0].number, row == last
        if (is_first or is_last) and any(map(_NOTE.fullmatch, pair)):
            return True
        has_habits = len(layout.body) > ENOUGH_ROWS
        if is_hit:  # Two sums can agree, and are too large to be the number of a class.
            return has_habits and is_last and (read_decimal(pair[0]) or 0) > len(self.first_row)
        above = before[0] if is_last and before else row
        if is_first and layout.header:
            above = layout.header.number
        is_mixed = len(self.numbers.intersection(pair)) == 1
        is_rare = 10 * others < self.items.tables[0].sum() if is_first or is_last else not others
        return is_mixed or row > above + 1 or (has_habits and is_rare)

    def _is_header(self, pair: list[str]) -> bool:
        """Files joined end to end bring their headers along, maybe with the columns swapped."""
        names = {bare(self.items.layout.names[at]) for at in self.items.columns}
        return set(map(bare, pair)) == names or set(map(role_of, pair)) == set(SIDES)

    def _ask(self, key: str, names: list[str]) -> None:
        names = sorted(names, key=self.first_row.__getitem__)
        first = self.first_row[names[0]]
        if first in self.keep:
            return
        here = [shown(name) for name in dict.fromkeys(names) if self.first_row[name] == first]
        rows = self.items.rows_holding(names)
        error = about_rows(f"files.row.{key}", "skip", rows, value=listing(here))
        error.answers += (("keep", (first,)),)
        if key == "stranger" and first == self.items.layout.body[0].number:
            error.answers += (("header", first),)
        raise error


def _fractions(names: Collection[str]) -> dict[object, str]:
    numbers = {read_decimal(name): name for name in names}
    return {value: name for value, name in numbers.items() if value and value != round(value)}
