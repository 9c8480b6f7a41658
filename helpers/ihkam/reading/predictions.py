"""The rows of a file of predictions, in batches that keep each distinct spelling once."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.reading.amounts import Amounts
from ihkam.reading.cells import Column, FileRow, clean, shown
from ihkam.reading.delimited import Lines
from ihkam.reading.header import SIDES, Layout
from ihkam.reading.names import candidates
from ihkam.reading.plain import as_plain
from ihkam.reading.table import Block, Table
from ihkam.wording import listing, refusal

HEAD_ROWS = 50


class Batch(NamedTuple):
    rows: NDArray[np.integer]
    actual: Column
    predicted: Column
    amounts: NDArray[np.float64] | None  # One line for each reading of the decimal mark.


def peek(table: Table, skip: frozenset[int]) -> tuple[list[FileRow], Iterator[Block]]:
    """The first rows that hold anything, cleaned, and then all the blocks from the start."""
    head: list[FileRow] = []
    seen = []
    for block in table.blocks:
        rows = (row.cleaned() for row in block.rows if row.number not in skip)
        found = list(islice((row for row in rows if row.filled), HEAD_ROWS - len(head)))
        if found:
            head += found
            seen.append(block)
        if len(head) == HEAD_ROWS:
            break
    return head, chain(seen, table.blocks)


class Predictions:
    """Reads the chosen columns. A row that is not empty is read, refused, or listed as skipped."""

    def __init__(
        self, layout: Layout, chosen: dict[str, int], amounts: Amounts, skip: frozenset[int]
    ) -> None:
        self.layout, self.chosen, self.amounts, self.skip = layout, chosen, amounts, skip
        self.repeated_headers: list[int] = []
        self._numeric = {at: role == "count" for role, at in chosen.items() if role not in SIDES}
        self._start = layout.header.number + 1 if layout.header else layout.body[0].number
        names = layout.names
        self._predicted_name = names[chosen["predicted"]]
        self._has_familiar_header = all(map(candidates(names).get, SIDES))
        # Empty cells at the end of the header need not appear in every row.
        last = max([*chosen.values(), *(at for at, name in enumerate(names) if name)])
        self._widths = range(last + 1, max(len(names), layout.width) + 1)

    def batches(self, blocks: Iterator[Block]) -> Iterator[Batch]:
        for block in blocks:
            if batch := self._at_once(block) or self._row_by_row(block.rows):
                yield batch

    def _at_once(self, block: Block) -> Batch | None:
        if not isinstance(block, Lines) or block.is_cut or block.first < self._start:
            return None
        if not (plain := as_plain(block, len(self.layout.names))):
            return None
        rows = range(block.first, block.first + plain.height)
        if any(number in rows for number in self.skip):
            return None
        columns: dict[int, Any] = {}
        for role, at in self.chosen.items():
            if role == "weight" and (mark := self.amounts.mark):
                columns[at] = plain.numbers(at, mark)
            elif (column := plain.column(at)) and all(map(self._is_ordinary, column.spellings)):
                columns[at] = column
            if columns.get(at) is None:
                return None
        return self._batch(np.arange(rows.start, rows.stop), columns)

    def _is_ordinary(self, cell: str) -> bool:
        """False for a cell that could belong to an empty row or to a repeated header."""
        return clean(cell) not in ("", self._predicted_name)

    def _row_by_row(self, rows: Sequence[FileRow]) -> Batch | None:
        width, at = len(self.layout.names), self.chosen["predicted"]
        rows = [row for row in rows if row.number >= self._start and row.number not in self.skip]
        spellings = {row.cells[at] for row in rows if len(row.cells) == width}
        ordinary = set(filter(self._is_ordinary, spellings))
        rows = [
            row
            for row in rows
            if (len(row.cells) == width and row.cells[at] in ordinary) or self._is_item(row)
        ]
        if not rows:
            return None
        columns = {at: _column([row.cells[at] for row in rows]) for at in self.chosen.values()}
        return self._batch(np.array([row.number for row in rows]), columns)

    def _is_item(self, unusual: FileRow) -> bool:
        row, names = unusual.cleaned(), self.layout.names
        if not row.filled:
            return False
        if len(row.cells) not in self._widths or any(row.cells[len(names) :]):
            raise refusal(
                "files.skip.long_row" if len(row.cells) > len(names) else "files.skip.short_row",
                "skip",
                row=row.number,
                cells=listing(list(map(shown, row.filled))),
                found=len(row.cells),
                expected=len(names),
            )
        if self._has_familiar_header and row.cells == names:
            self.repeated_headers.append(row.number)
            return False
        return True

    def _batch(self, rows: NDArray[np.integer], columns: dict[int, Any]) -> Batch:
        amounts = None
        for at, whole in self._numeric.items():
            column = columns[at]
            if isinstance(column, Column):
                name = self.layout.name(at)
                read = [
                    self.amounts.read(cell, row, name, whole)
                    for cell, row in zip(column.spellings, first_rows(column, rows), strict=True)
                ]
                column = np.array(read).T[:, column.codes]
            both = np.broadcast_to(column, (2, len(rows)))
            amounts = both if amounts is None else amounts * both
        return Batch(
            rows, columns[self.chosen["actual"]], columns[self.chosen["predicted"]], amounts
        )


def first_rows(column: Column, rows: NDArray[np.integer]) -> list[int]:
    """The row in which each spelling first appears."""
    first = np.full(len(column.spellings), rows[-1])
    np.minimum.at(first, column.codes, rows)
    return list(first.tolist())


def _column(cells: list[str]) -> Column:
    position = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
    return Column(
        list(position), np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))
    )
