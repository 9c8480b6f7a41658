"""Counts and weights, whether written `1,234.5`, `1.234,5` or `١٬٢٣٤٫٥`."""

import math

from ihkam.reading.cells import Stored, clean, shown
from ihkam.wording import refusal
from ihkam.wording.typed import DECIMAL_MARKS, read_decimal

MARKS = DECIMAL_MARKS


def _reading(text: str, mark: str) -> float | None:
    number = read_decimal(text, mark)
    return None if number is None else float(number)


def is_amount(text: str) -> bool:
    return any(_reading(text, mark) is not None for mark in MARKS)


class Amounts:
    """Reads each cell both ways, since `1,234` is settled only by the file's other numbers."""

    def __init__(self, decimal: str | None, separator: str | None) -> None:
        self._given, self._separator = decimal, separator
        self._seen: set[str] = set()
        self._doubts: dict[str, tuple[int, str]] = {}

    @property
    def mark(self) -> str | None:
        """The decimal mark, once it is known."""
        return self._given or (min(self._seen) if len(self._seen) == 1 else None)

    def read(self, cell: str, row: int, column: object, whole: bool = False) -> tuple[float, float]:
        """The value if the decimal mark is a point, and the value if it is a comma."""
        text = clean(cell)
        marks = (".",) if isinstance(cell, Stored) else self._given or MARKS
        found = {mark: value for mark in marks if (value := _reading(text, mark)) is not None}
        fault = "not_a_number"
        if whole and found:
            if self._separator == "," and "." in text:
                found.pop(",", None)
            found, fault = (
                {m: value for m, value in found.items() if value.is_integer()},
                "not_whole",
            )
        if found and not all(0 <= value < math.inf for value in found.values()):
            found, fault = {}, "out_of_range"
        if not found:
            place = {"row": row, "column": column, "value": shown(text)}
            error = refusal(f"files.numbers.{fault if text else 'empty'}", **place)
            raise error.offering(rows=[row])
        values = list(found.values())
        if values[0] != values[-1]:
            self._doubts.setdefault("," if "," in text else ".", (row, text))
        elif len(found) == 1 and not isinstance(cell, Stored):
            self._seen.update(found)
        return values[0], values[-1]

    def settled(self) -> int:
        """Which of the two readings holds for this file."""
        if self.mark or not self._doubts:
            return MARKS.index(self.mark or ".")
        if self._separator == "," and "," not in self._doubts and not self._seen:
            return 0
        row, text = min(self._doubts.values())
        error = refusal("files.numbers.ambiguous", "decimal", row=row, value=text)
        raise error.offering(*(("decimal", mark) for mark in MARKS), rows=[row])
