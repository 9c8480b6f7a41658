"""Two real models that name a tweet's variety of Arabic. data/NOTICE.md credits the data."""

import csv
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ihkam.views.markup import line, page
from ihkam.wording import Phrase, entry, listing, say

TABLE = Path(__file__).parent / "data" / "dialects.csv"


class Dialects(NamedTuple):
    """For each test tweet, its actual class and what each model predicted."""

    actual: list[str]
    plain: list[str]
    balanced: list[str]

    def __repr__(self) -> str:
        return str(_summary(self.actual))

    def _repr_html_(self) -> str:
        return page(line(_summary(self.actual)))


def dialects() -> Dialects:
    """The ArSarcasm test split, with its classes named in the current language.

    The lists are expanded from a table of counts, so like tweets stand together: shuffle them
    before taking a part.
    """
    names = entry("dialects.names")
    rows = list(csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines()))
    return Dialects._make(
        [names[row[column]] for row in rows for _ in range(int(row["count"]))]
        for column in Dialects._fields
    )


def _summary(actual: list[str]) -> Phrase:
    classes = [name for name, _ in Counter(actual).most_common()]
    return say("dialects.summary", items=f"{len(actual):,}", classes=listing(classes))
