"""The class scores beside the averages: to read, to take apart, and to keep."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ihkam.labels.encoding import Label
from ihkam.scores.formulas import AVERAGES
from ihkam.scores.pulls import class_pulls
from ihkam.scores.working import Working
from ihkam.views import report
from ihkam.views.frame import report_frame
from ihkam.views.markup import View, line, page
from ihkam.views.pulls import pulls_html, pulls_text
from ihkam.wording import InputError, listing, say

if TYPE_CHECKING:
    import pandas as pd

FOLDER = "my-report"


class Gap(Mapping[Label, float]):
    """Each class with its pull. The pulls add up to `total`: the second average less the first."""

    def __init__(self, start: Working, end: Working) -> None:
        self._start, self._end = start, end
        self._pulls = class_pulls(start.counts, start.recipe, end.recipe)
        self._by_class = dict(zip(start.classes, self._pulls.tolist(), strict=True))
        self.total = end.value - start.value

    @property
    def exact(self) -> dict[Label, Fraction] | None:
        """The pulls as fractions; None when an average is NaN."""
        if math.isnan(self.total):
            return None
        pulls = class_pulls(self._start.in_fractions.counts, self._start.recipe, self._end.recipe)
        return dict(zip(self, map(Fraction, pulls), strict=True))

    def __getitem__(self, label: Label) -> float:
        return float(self._by_class[label])

    def __iter__(self) -> Iterator[Label]:
        return iter(self._by_class)

    def __len__(self) -> int:
        return len(self._by_class)

    def __repr__(self) -> str:
        return pulls_text(self._start, self._end, self._pulls)

    def _repr_html_(self) -> str:
        return page(pulls_html(self._start, self._end, self._pulls))


class Exported(View):
    """The paths of the files that were written."""

    def __init__(self, csv: Path, markdown: Path, figure: Path) -> None:
        self.csv, self.markdown, self.figure = csv, markdown, figure
        names = listing([path.name for path in (csv, markdown, figure)])
        said = say("own_data.exported", folder=csv.parent, names=names)
        super().__init__(page(line(said)), str(said))


class Report:
    """A row for each class and for each average."""

    def __init__(self, sheet: report.Sheet) -> None:
        self.sheet = sheet

    def gap(self, start: str = "macro", end: str = "weighted") -> Gap:
        """Which classes pull one average away from another, for the report's first metric."""
        for average in (start, end):
            if average not in AVERAGES:
                known = ", ".join(AVERAGES)
                raise InputError(say("own_data.gap.unknown", given=repr(average), known=known))
        return Gap(self.sheet.averages[start][0], self.sheet.averages[end][0])

    def to_frame(self) -> "pd.DataFrame":
        """The report in pandas, with rows such as `("class", "A")` and `("average", "macro")`."""
        return report_frame(self.sheet)

    def export(
        self,
        folder: str | PathLike[str] = FOLDER,
        sentence: object = "",
        notes: Iterable[object] = (),
    ) -> Exported:
        """Write report.csv, report.md and report.png, or report-2 and so on if those exist.

        `sentence` and `notes` head the Markdown. Its pulls and figure are for the first metric.
        """
        from ihkam.views.exports import report_csv, report_markdown
        from ihkam.views.figures.weights import weights_picture

        try:
            csv, markdown, figure = _free_paths(Path(folder).expanduser())
            contents = {
                # Excel takes a CSV for UTF-8 only if it has a byte-order mark.
                csv: report_csv(self.sheet).encode("utf-8-sig"),
                markdown: report_markdown(self.sheet, [sentence, *notes], figure.name).encode(),
                figure: weights_picture(self.sheet).png,
            }
            csv.parent.mkdir(parents=True, exist_ok=True)
            for path, content in contents.items():
                with path.open("xb") as file:
                    file.write(content)
        except OSError as error:
            raise InputError(
                say("own_data.cannot_write", folder=folder, cause=error.strerror)
            ) from None
        return Exported(csv, markdown, figure)

    def __repr__(self) -> str:
        return report.report_text(self.sheet)

    def _repr_html_(self) -> str:
        return page(report.report_html(self.sheet))


def _free_paths(folder: Path) -> list[Path]:
    """The first name that is free for all three files."""
    stems = ("report" if number == 1 else f"report-{number}" for number in count(1))
    choices = ([folder / f"{stem}.{suffix}" for suffix in ("csv", "md", "png")] for stem in stems)
    return next(paths for paths in choices if not any(map(Path.exists, paths)))
