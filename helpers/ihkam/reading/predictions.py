"""Count a file's pairs of labels block by block, so that memory does not grow with its rows."""

from collections.abc import Collection, Iterator
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.names import MOST_CLASSES
from ihkam.labels.numbering import numbered_list
from ihkam.reading.cells import SIDES, clean, role_of
from ihkam.reading.delimited import LARGE_BLOCK, SMALL_BLOCK, Batch, Column, FileRow, OpenFile
from ihkam.reading.header import Header, Wanted, find_columns
from ihkam.reading.options import about_rows, shown
from ihkam.reading.spelling import Amounts
from ihkam.wording import listing, refusal


class Predictions:
    """Reads the chosen columns. A row that is not empty is counted, refused, or `skipped`.

    `actual`, `predicted` and `first_row` give each label with the row where it first appears.
    `rows` counts the rows of each pair of labels, and `cells` adds up what they stand for.
    """

    def __init__(self, file: OpenFile, wanted: Wanted, header: Header) -> None:
        layout, chosen = find_columns(file, wanted, header)
        self.file, self.layout, self.chosen = file, layout, chosen
        self.columns = [chosen[side] for side in SIDES]
        self.skipped = file.options.skipped | {row.number for row in layout.titles}
        self.renamed: dict[str, str] = {}
        self._amounts = Amounts(file, file.separator)
        self._misshapen: list[FileRow] = []
        # Empty cells at the end of the header need not appear in every row.
        last = max([*chosen.values(), *(at for at, name in enumerate(layout.names) if name)])
        self._widths = range(last + 1, max(len(layout.names), layout.width) + 1)

    def count(self) -> None:
        self.actual: dict[str, int] = {}
        self.predicted: dict[str, int] = {}
        # The rows; and with amounts, a table for each reading of the decimal mark.
        tables = np.zeros((3 if len(self.chosen) > 2 else 1, 0, 0))
        for batch in self._batches():
            down = self._numbered("actual", self.actual, batch)
            across = self._numbered("predicted", self.predicted, batch)
            if (shape := (len(tables), len(self.actual), len(self.predicted))) != tables.shape:
                smaller, tables = tables, np.zeros(shape)
                tables[tuple(map(slice, smaller.shape))] = smaller
            self.last_row = int(batch.rows[-1])
            for table, amount in zip(tables, [1.0, *self._amounts_in(batch)], strict=False):
                np.add.at(table.reshape(-1), down * len(self.predicted) + across, amount)
        if self._misshapen:
            row, expected = self._misshapen[0], len(self.layout.names)
            key = "files.row.long" if len(row.cells) > expected else "files.row.short"
            slots = {"found": len(row.cells), "cells": listing([*map(shown, row.filled)])}
            numbers = [row.number for row in self._misshapen]
            raise about_rows(key, "skip", numbers, expected=expected, **slots)
        if not self.actual:
            raise refusal("files.row.none")
        self.rows = tables[0]
        self.cells = tables[1 + self._amounts.settled()] if len(tables) > 1 else self.rows
        sooner = {name: at for name, at in self.actual.items() if at < self.predicted.get(name, 0)}
        self.first_row = self.actual | self.predicted | sooner

    def rows_holding(self, names: Collection[str]) -> list[int]:
        """The rows with any of these labels. They are not kept, so the file is read again."""
        rows = []
        for batch in self._batches():
            actual, predicted = (batch.columns[at].among(names) for at in self.columns)
            rows += batch.rows[actual | predicted].tolist()
        return rows

    def _numbered(self, role: str, seen: dict[str, int], batch: Batch) -> NDArray[np.intp]:
        """Each row's position among the labels seen, to which the new ones are added."""
        column: Column = batch.columns[self.chosen[role]]
        if len({*seen, *(names := column.texts)} - {""}) > MOST_CLASSES:
            slots = {"column": self.layout.called(self.chosen[role]), "limit": f"{MOST_CLASSES:,}"}
            raise self.layout.which_column(role, "too_many", **slots)
        if not seen.keys() >= set(names):
            for row, name in sorted(zip(column.first_rows(batch.rows), names, strict=True)):
                seen.setdefault(name, row)
        place = {name: at for at, name in enumerate(seen)}
        return np.array([place[name] for name in names]).take(column.codes)

    def _batches(self) -> Iterator[Batch]:
        for block in self.file.blocks(chain([SMALL_BLOCK], repeat(LARGE_BLOCK))):
            if batch := self._at_once(*block) or self._row_by_row(self.file.rows(*block)):
                for at in self.columns:
                    names = batch.columns[at].texts
                    names[:] = [self.renamed.get(name, name) for name in map(clean, names)]
                yield batch
            if len(self._misshapen) >= 1_000:  # It is no use reading on.
                return

    def _at_once(self, line: int, content: bytes) -> Batch | None:
        """None if any row might not be an item."""
        names, width, mark = self.layout.names, self.layout.width, self._amounts.mark
        if not self._widths.start <= width <= len(names):
            return None
        longest = max(map(len, map(str.encode, self.actual | self.predicted)), default=0)
        kinds: list[Any] = [str if at in self.chosen.values() else None for at in range(width)]
        # Weights seldom repeat, so they come as numbers once their decimal mark is known.
        if mark and "weight" in self.chosen:
            kinds[self.chosen["weight"]] = float
        if not (batch := self.file.batch(line, content, kinds, longest, mark)):
            return None
        first, last = batch.rows[0], batch.rows[-1]
        has_skipped = any(first <= row <= last for row in (self.layout.row or 0, *self.skipped))
        weights = (column for at, column in batch.columns.items() if kinds[at] is float)
        are_valid = all(0 <= one.min() <= one.max() < np.inf for one in weights)
        # A row may be empty, or the header again.
        actual, predicted = (batch.columns[at].among({"", names[at]}) for at in self.columns)
        return None if has_skipped or not are_valid or (actual & predicted).any() else batch

    def _row_by_row(self, rows: list[FileRow]) -> Batch | None:
        rows = list(filter(self._is_item, rows))
        cells = {at: [row.cells[at] for row in rows] for at in self.chosen.values()}
        columns = {at: Column(*numbered_list(texts)) for at, texts in cells.items()}
        return Batch(np.array([row.number for row in rows]), columns) if rows else None

    def _is_item(self, row: FileRow) -> bool:
        names, at = self.layout.names, self.columns[1]
        if row.number == self.layout.row or row.number in self.skipped:
            return False
        if len(row.cells) == len(names) and clean(row.cells[at]) not in ("", names[at]):
            return True
        if not (row := FileRow(row.number, list(map(clean, row.cells)))).filled:
            return False
        if len(row.cells) not in self._widths or any(row.cells[len(names) :]):
            self._misshapen.append(row)
        elif row.cells == names and role_of(names[at]) == "predicted":
            self.skipped.add(row.number)
        else:
            return True
        return False

    def _amounts_in(self, batch: Batch) -> NDArray[np.float64]:
        """What each row stands for, by each reading of the decimal mark."""
        product = np.ones((2, 1))
        for role in self.chosen.keys() - SIDES:
            column = batch.columns[at := self.chosen[role]]
            if isinstance(column, Column):
                called, whole = self.layout.called(at), role == "count"
                cells = zip(column.texts, column.first_rows(batch.rows), strict=True)
                read = [self._amounts.read(text, row, at, called, whole) for text, row in cells]
                column = np.array(read).T[:, column.codes]
            product = product * column
        return product
