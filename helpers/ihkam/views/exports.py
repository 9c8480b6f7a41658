"""A report for other programs: CSV, Markdown and pandas, with every class and its whole name."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ihkam.views.report import Scoreboard, pulls_table, report_table, titles
from ihkam.views.tables import paragraph
from ihkam.views.working import average_name, metric_name, undefined_as
from ihkam.wording import direction, listing, say
from ihkam.wording.phrase import LEFT_TO_RIGHT_MARK

if TYPE_CHECKING:
    import pandas as pd

# A spreadsheet leaves these alone: words with no digit or formula in them, and small integers.
_KEPT_AS_IT_IS = re.compile(r"(?!true\s*$|false\s*$)[^\W\d_][^\d=]*|0|[1-9][0-9]{0,8}", re.I)


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """A CSV file. Without the mark at its start, Excel garbles Arabic."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def spreadsheet_text(value: object) -> str:
    """Quotes do not stop a spreadsheet from reading a formula or a date. An unseen mark does."""
    text = str(value)
    return text if not text or _KEPT_AS_IT_IS.fullmatch(text) else LEFT_TO_RIGHT_MARK + text


def report_csv(board: Scoreboard) -> str:
    """Scores are not rounded. The first column keeps a class named "macro" from the average."""
    kind, name, note = (say(f"report.csv.{title}") for title in ("kind", "name", "note"))
    rows: list[list[object]] = [[kind, name, *titles(board), note]]
    undefined = [(metric_name(column.recipe), column.undefined) for column in board.columns]
    treatment = undefined_as(board.columns[0].recipe)
    for at, (label, *numbers) in enumerate(_class_rows(board)):
        metrics = [metric for metric, flags in undefined if flags[at]]
        remark = f"{listing(metrics)}: {treatment}" if metrics else ""
        rows.append([say("common.class"), spreadsheet_text(label), *map(_number, numbers), remark])
    for average, workings in board.averages.items():
        values = [_number(working.value) for working in workings]
        rows.append([say("report.csv.average"), average_name(average), *values, "", "", ""])
    return spreadsheet(rows)


def report_markdown(board: Scoreboard, opening: Sequence[object], figure: str) -> str:
    """The opening paragraphs, the scores, what pulls the averages apart, and the figure's file."""
    scores = report_table(board, every_class=True)._replace(notes=[say("report.markdown_key")])
    start, *ends = board.first_metric
    blocks = [
        *(paragraph(str(text)) for text in opening if str(text)),
        scores.markdown(),
        *(pulls_table(start, end).markdown() for end in ends),
        f"![{say('report.figure')}]({figure})",
    ]
    if direction() == "rtl":
        blocks = ['<div dir="rtl" lang="ar" align="right">', *blocks, "</div>"]
    return "\n\n".join(blocks) + "\n"


def report_frame(board: Scoreboard) -> "pd.DataFrame":
    """Programs read this, so its names are the same in both languages."""
    import pandas as pd

    pooled = board.counts.pooled()
    # Two levels keep a class that is named "macro" apart from the average.
    rows = {("class", label): numbers for label, *numbers in _class_rows(board)}
    for average, workings in board.averages.items():
        rows["average", average] = [
            *(one.value for one in workings),
            pooled.actual,
            pooled.predicted,
        ]
    return pd.DataFrame(
        rows.values(),
        index=pd.MultiIndex.from_tuples(rows, names=["kind", "name"]),
        columns=[*(column.recipe.metric for column in board.columns), "support", "predicted"],
    )


def _class_rows(board: Scoreboard) -> Iterator[tuple[Any, ...]]:
    """Each class, its scores, and its numbers of actual items and of predictions."""
    numbers = [*(one.scores for one in board.columns), board.counts.actual, board.counts.predicted]
    return zip(board.classes, *(column.tolist() for column in numbers), strict=True)


def _number(number: float) -> str:
    return "" if math.isnan(number) else f"{number:.15g}"
