"""The class scores beside the averages."""

from typing import TYPE_CHECKING

from ihkam.views import report
from ihkam.views.frame import report_frame
from ihkam.views.markup import page

if TYPE_CHECKING:
    import pandas as pd


class Report:
    """A row for each class and for each average."""

    def __init__(self, sheet: report.Sheet) -> None:
        self.sheet = sheet

    def to_frame(self) -> "pd.DataFrame":
        """The report in pandas, with rows such as `("class", "A")` and `("average", "macro")`."""
        return report_frame(self.sheet)

    def __repr__(self) -> str:
        return report.report_text(self.sheet)

    def _repr_html_(self) -> str:
        return page(report.report_html(self.sheet))
