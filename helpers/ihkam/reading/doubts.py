"""Question what was counted as an item or a class, but may be neither."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ihkam.reading.cells import SIDES, clean, is_number, is_total, role_of, shared
from ihkam.reading.options import about_rows, shown, unclear
from ihkam.reading.predictions import Predictions
from ihkam.reading.spelling import Matched, as_they_stand, match_spellings
from ihkam.wording import listing, refusal, say
from ihkam.wording.typed import read_decimal

_FORMULA_FAULT = re.compile(r"#(N/A|NV|[A-Z][A-Z/0_]+[!?])|Err:\d+")
# What programs write for a missing number. Among words, these are classes like any other.
_GAPS = {"", "nan", "na", "n/a", "<na>", "null", "none", "\\n"}
_FEW = 10  # So few fractions can be classes, such as half stars.
# Dashes, a unit, a comment, or a heading.
_NOTE = re.compile(r"[-–—=:_]+|\(\D*\)|[#*] .*|.*:( .*)?")
# The others are common inside a name, so it takes more to believe that they divide labels.
_LIST_MARKS, _OTHER_MARKS = ",;|،؛", "+/ "
_PART = r"""[^ {0}()\[\]{{}}'"](?:[^{0}]*[^ {0}()\[\]{{}}'"])?"""
_SCORED_BY = {
    "sets": "ihkam.Multilabel(*(side.map(set) for side in sides))",
    "indicators": "ihkam.Multilabel(*([list(map(float, x)) for x in side] for side in sides))",
    "sentences": "ihkam.ConfusionMatrix.from_labels(*(side.explode() for side in sides))",
}
Doubts = Iterable[tuple[str, list[str]]]  # Each question's key, with the labels that raise it.


def settled_classes(items: Predictions, blank: str | bool | None, keep: set[int]) -> Matched:
    """Count the items. A label is not doubted if the row where it first appears is in `keep`."""
    options = items.file.options
    items.count()
    if not options.declared:  # Otherwise, whatever is not a declared class is refused anyway.
        _ask(items, keep, [("formula", list(filter(_FORMULA_FAULT.fullmatch, items.first_row)))])
        _check_probabilities(items)
        _refuse_lists(items)
        _ask(items, keep, _totals(items) if len(items.chosen) > 2 else ())
    _settle_missing(items, blank)
    matched = match_spellings(items.actual, items.predicted, options.declared, options.spellings)
    for row in items.layout.titles:
        if (cells := set(map(row.at, items.columns)) - {""}) and cells <= items.first_row.keys():
            raise about_rows("files.row.above_header", "skip", [row.number])
    if not options.declared:
        _check_sides(items, matched)
        _ask(items, keep, _odd_rows(items, matched))
    return matched


def _ask(items: Predictions, keep: set[int], doubts: Doubts) -> None:
    for key, names in doubts:
        if names and (first := min(items.first_row[name] for name in names)) not in keep:
            here = [shown(name) for name in dict.fromkeys(names) if items.first_row[name] == first]
            rows = items.rows_holding(names)
            error = about_rows(f"files.row.{key}", "skip", rows, value=listing(here))
            error.answers += (("keep", (first,)),)
            raise error


def _check_probabilities(items: Predictions) -> None:
    """Fractions that the actual side lacks. One alone at the end is rather a closing score."""
    if any(not is_number(name) and name.lower() not in _GAPS for name in items.predicted):
        return
    values = {name: float(read_decimal(name) or 0) for name in items.first_row}
    known = {values[name] for name in items.actual if values[name] % 1}
    scores = [name for name in items.predicted if values[name] % 1]
    unknown = [name for name in scores if values[name] not in known]
    if unknown and (not known or 2 * len(unknown) > max(len(scores), 2)):
        row = items.predicted[unknown[0]]
        if row < items.last_row or row not in items.actual.values():
            error = refusal("files.labels.probabilities", "predicted", row=row, value=unknown[0])
            answers = [("labels", as_they_stand(items.actual, items.predicted))]
            raise error.offering(*answers if len(scores) <= _FEW else (), rows=[row])


def _totals(items: Predictions) -> Doubts:
    """Grouped counts often come with rows that add up the others, under any name."""
    sides = items.actual, items.predicted
    for side, others, table in (*sides, items.cells), (*sides[::-1], items.cells.T):
        whole = table.sum(axis=0)
        is_half = np.isclose(2 * table.sum(axis=1), whole.sum()) & (len(side) > 2)
        for at, (name, cells) in enumerate(zip(side, table, strict=True)):
            closes = at == len(side) - 1 and np.count_nonzero(cells) == 1
            is_sum = is_half[at] and (closes or name not in others or np.allclose(2 * cells, whole))
            if is_sum or is_total(name):
                yield "total" if name else "unnamed_total", [name]


def _settle_missing(items: Predictions, blank: str | bool | None) -> None:
    """Empty cells and, where the classes are numbers or truth values, the words for a gap."""
    gaps = {name for name in items.first_row if name.lower() in _GAPS}
    values = sum(is_number(name) or name.lower() in ("true", "false") for name in items.first_row)
    missing = gaps if 2 * values > len(items.first_row) - len(gaps) else gaps & {""}
    if not (missing := missing.difference(items.file.options.declared)):
        return
    if blank is False:
        items.skipped.update(items.rows_holding(missing))
    elif blank is not None and (filler := clean(str(blank))):
        items.renamed = dict.fromkeys(missing, filler)
    else:
        name, rows = min(missing, key=items.first_row.__getitem__), items.rows_holding(missing)
        side = "actual" if items.actual.get(name) == rows[0] else "predicted"
        slots = {"column": items.layout.called(items.chosen[side]), "value": name}
        error = about_rows(f"files.blank.{'word' if name else 'empty'}", "blank", rows, **slots)
        raise error.offering(("blank", str(say("files.blank.name"))), ("blank", False), rows=rows)
    items.count()


def _check_sides(items: Predictions, matched: Matched) -> None:
    """Much on each side that the other lacks: the sides name their classes differently."""
    rows = matched.by_class(items.rows)
    actual, predicted = rows.sum(axis=1).tolist(), rows.sum(axis=0).tolist()
    never_predicted = {at: one for at, one in enumerate(actual) if not predicted[at]}
    never_actual = {at: one for at, one in enumerate(predicted) if not actual[at]}
    lone = never_predicted, never_actual
    is_much = all(sum(side.values()) >= max(sum(actual) / 4, 3 * len(side)) for side in lone)
    if sum(map(len, lone)) == len(actual):
        kinds = {all(map(is_number, side)) for side in (items.actual, items.predicted)}
        is_much |= min(map(len, lone)) > 1 or len(kinds) > 1
    if is_much:
        first, second = (listing([shown(str(matched.classes[at])) for at in x]) for x in lone)
        slots = {"actual": first, "predicted": second}
        raise unclear("files.labels.unshared", "labels", [matched.classes], **slots)


def _odd_rows(items: Predictions, matched: Matched) -> Doubts:
    """A header, a note or a total can have just enough cells to pass for an item."""
    rows = matched.by_class(items.rows)
    names = {name: at for name, at in items.first_row.items() if name not in items.renamed.values()}
    uses = (rows.sum(axis=0) + rows.sum(axis=1) - rows.diagonal()).tolist()
    lone = {name for name in names if uses[matched.position[name]] == 1}
    headings = [items.layout.names[at] for at in items.columns]
    new_predictions = {row: name for name, row in items.predicted.items()}
    for name, row in items.actual.items():
        pair = [name, new_predictions.get(row, "")]
        if len(shared(pair, headings)) == 2 or set(map(role_of, pair)) == set(SIDES):
            yield "second_header", pair
        elif lone.issuperset(pair) and len(items.actual) > 1:
            is_at_an_end = row in (items.layout.body[0].number, items.last_row)
            if matched.position[name] == matched.position[pair[1]]:
                # Two sums can agree, and are too large to be the number of a class.
                is_odd = is_at_an_end and (read_decimal(name) or 0) > len(names) > 2 * len(lone)
            else:  # Such rows are usual only among many rare classes.
                is_odd = len(lone) == 2 or (is_at_an_end and len(lone) < rows.sum())
            if is_odd or (is_at_an_end and any(map(_NOTE.fullmatch, pair))):
                yield "stranger", pair
    are_numbers = sum(uses[matched.position[x]] * (1 if is_number(x) else -1) for x in names) > 0
    for name, row in names.items():
        if name in lone and row == items.last_row and is_total(name):
            yield "total", [name]
        is_a_class = name in items.actual and name in items.predicted and name not in lone
        if is_number(name) != are_numbers and not is_a_class:
            yield "text_among_numbers" if are_numbers else "number_among_text", [name]


def _refuse_lists(items: Predictions) -> None:
    """Cells that hold several labels, a row of 0s and 1s, or the tags of a sentence."""
    together = "".join(items.first_row)
    for mark in filter(together.__contains__, _LIST_MARKS + _OTHER_MARKS):
        pattern = _PART.format(mark)
        # `1,0` is a number with a decimal comma.
        names = (name for name in items.first_row if not re.fullmatch(r"\d+,0+", name))
        parts = {name: re.findall(pattern, name) for name in names}
        if len(lists := _lists_among(parts, mark)) <= (mark in _OTHER_MARKS):
            continue
        has_repeats = any(len(set(parts[name])) < len(parts[name]) for name in lists)
        kind = "sentences" if has_repeats else "sets"
        if all(re.fullmatch(r"[01](\.0*)?", part) for found in parts.values() for part in found):
            kind = "indicators" if len(set(map(len, parts.values()))) == 1 else kind
        code = f"{_splitting(items, pattern)}; {_SCORED_BY[kind]}"
        slots = {"row": items.first_row[lists[0]], "value": shown(lists[0]), "code": code}
        classes = as_they_stand(items.actual, items.predicted)
        raise unclear(f"files.kind.{kind}", "labels", [classes], **slots)


def _splitting(items: Predictions, pattern: str) -> str:
    """The code that reads the two sides as lists."""
    file, form = items.file, f"header=None, skiprows={items.layout.row}, na_filter=False, dtype=str"
    call = f"read_csv({file.path or 'my.csv'!r}, sep={file.separator!r}, encoding={file.encoding!r}"
    if file.sheet:
        call = f"read_excel({file.path or 'my.xlsx'!r}, {file.sheet!r}, engine='calamine'"
    sides = f"[cells[at].str.findall({pattern!r}) for at in {items.columns}]"
    return f"import pandas as pd; cells = pd.{call}, {form}); sides = {sides}"


def _lists_among(parts: dict[str, list[str]], mark: str) -> list[str]:
    """The cells whose parts are labels in their own right, unlike those of `Paris, France`."""
    places = defaultdict(list)
    for found in parts.values():
        for at, part in enumerate(found):
            places[part].append(at if len(found) > 1 else None)
    # Such a label stands alone somewhere, or changes its place.
    free = {part for part, seen in places.items() if len(set(seen)) > 1}

    def is_list(name: str, found: list[str]) -> bool:
        if free.issuperset(found) or name[0] in "[{" or found[0] == found[-1]:
            return True
        is_prose = f"{mark} " in name and any(len(places[part]) == 1 for part in found)
        return mark in _LIST_MARKS and not is_prose and not free.isdisjoint(found)

    return [name for name, found in parts.items() if len(found) > 1 and is_list(name, found)]
