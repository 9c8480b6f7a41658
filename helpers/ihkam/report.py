"""The class scores beside the averages: to read, to take apart, and to keep."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ihkam.labels.names import Label
from ihkam.recipe import AVERAGES
from ihkam.views.exports import report_csv, report_frame, report_markdown
from ihkam.views.markup import View, line, page
from ihkam.views.report import Scoreboard, pulls_table, report_table
from ihkam.wording import listing, refusal, say
from ihkam.working import Working

if TYPE_CHECKING:
    import pandas as pd

REPORT_FOLDER = "my-report"


class Gap(dict[Label, float]):
    """Each class with its pull. The pulls add up to `total`: the second average less the first."""

    def __init__(self, start: Working, end: Working) -> None:
        super().__init__(zip(start.classes, start.pulls_towards(end).tolist(), strict=True))
        self._start, self._end = start, end
        self.total = end.value - start.value

    @property
    def exact(self) -> dict[Label, Fraction] | None:
        """The pulls as fractions; None when an average is NaN."""
        if math.isnan(self.total):
            return None
        pulls = self._start.in_fractions.pulls_towards(self._end.in_fractions)
        return dict(zip(self._start.classes, map(Fraction, pulls), strict=True))

    def __repr__(self) -> str:
        return pulls_table(self._start, self._end).text()

    def _repr_html_(self) -> str:
        return page(pulls_table(self._start, self._end).html())


class Exported(View):
    """The paths of the files that were written."""

    def __init__(self, csv: Path, markdown: Path, figure: Path) -> None:
        self.csv, self.markdown, self.figure = csv, markdown, figure
        names = listing([path.name for path in (csv, markdown, figure)])
        said = say("report.exported", folder=csv.parent, names=names)
        super().__init__(line(said), said)


class Report:
    """A row for each class and for each average."""

    def __init__(self, board: Scoreboard) -> None:
        self.board = board

    def gap(self, start: str = "macro", end: str = "weighted") -> Gap:
        """Which classes pull one average away from another, for the report's first metric."""
        for average in (start, end):
            if average not in AVERAGES:
                known = ", ".join(AVERAGES)
                raise refusal("report.gap.unknown", given=repr(average), known=known)
        return Gap(self.board.averages[start][0], self.board.averages[end][0])

    def to_frame(self) -> "pd.DataFrame":
        """The report in pandas, with rows such as `("class", "A")` and `("average", "macro")`."""
        return report_frame(self.board)

    def export(
        self,
        folder: str | PathLike[str] = REPORT_FOLDER,
        sentence: object = "",
        notes: Iterable[object] = (),
    ) -> Exported:
        """Write report.csv, report.md and report.png, or report-2 and so on if those exist.

        `sentence` and `notes` head the Markdown. Its pulls and figure are for the first metric.
        """
        from ihkam.views.figures.weights import weights_picture

        try:
            csv, markdown, figure = _free_paths(Path(folder).expanduser())
            contents = {
                csv: report_csv(self.board).encode(),
                markdown: report_markdown(self.board, [sentence, *notes], figure.name).encode(),
                figure: weights_picture(self.board).png,
            }
            csv.parent.mkdir(parents=True, exist_ok=True)
            for path, content in contents.items():
                with path.open("xb") as file:
                    file.write(content)
        except OSError as error:
            raise refusal("report.cannot_write", folder=folder, cause=error.strerror) from None
        return Exported(csv, markdown, figure)

    def __repr__(self) -> str:
        return report_table(self.board).text()

    def _repr_html_(self) -> str:
        return page(report_table(self.board).html())


def _free_paths(folder: Path) -> list[Path]:
    """The first name that is free for all three files."""
    stems = ("report" if number == 1 else f"report-{number}" for number in count(1))
    choices = ([folder / f"{stem}.{suffix}" for suffix in ("csv", "md", "png")] for stem in stems)
    return next(paths for paths in choices if not any(map(Path.exists, paths)))
