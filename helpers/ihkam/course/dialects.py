"""Two real models that name a tweet's variety of Arabic. data/NOTICE.md credits the data."""

import csv
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ihkam.views.markup import View, line_view
from ihkam.wording import entry, listing, say

TABLE = Path(__file__).parent / "data" / "dialects.csv"


class Dialects(NamedTuple):
    """For each test tweet, its actual class and what each model predicted."""

    actual: list[str]
    plain: list[str]
    balanced: list[str]

    def view(self) -> View:
        classes = listing([name for name, _ in Counter(self.actual).most_common()])
        return line_view(say("dialects.summary", items=f"{len(self.actual):,}", classes=classes))

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()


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
