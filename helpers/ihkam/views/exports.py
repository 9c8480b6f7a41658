"""A report as CSV and as Markdown, with every class and its whole name."""

import csv
import io
import math
import re
from collections.abc import Sequence

from ihkam.labels.encoding import Label
from ihkam.scores.formulas import AVERAGES
from ihkam.scores.pulls import class_pulls
from ihkam.views.markup import RIGHT_ALIGNED
from ihkam.views.pulls import pulls_rows
from ihkam.views.report import Sheet, class_scores, rows_of, titles
from ihkam.views.working import average_name, metric_name, undefined_as
from ihkam.wording import direction, listing, say

LEFT_TO_RIGHT_MARK = "\u200e"
# A spreadsheet leaves these alone: words with no digit or formula in them, and small integers.
_KEPT_AS_IT_IS = re.compile(r"(?!true\s*$|false\s*$)[^\W\d_][^\d=]*|0|[1-9][0-9]{0,8}", re.I)
_WORD = re.compile(r"[^\s,،()]+")
_MARKDOWN = re.compile(r"[\\`*\[\]<>&$~|^@]|\b_|_\b|://|www\.|:\w+:")


def report_csv(sheet: Sheet) -> str:
    """Scores are not rounded. The first column keeps a class named "macro" from the average."""
    recipe, counts = sheet.recipes[0], sheet.counts
    text = io.StringIO()
    write = csv.writer(text).writerow
    write(
        [
            say("own_data.csv.kind"),
            say("own_data.csv.name"),
            *titles(sheet),
            say("own_data.csv.note"),
        ]
    )
    sizes = zip(counts.actual.tolist(), counts.predicted.tolist(), strict=True)
    for label, scores, size in zip(sheet.classes, class_scores(sheet), sizes, strict=True):
        values = [_number(recipe.zero_division if score is None else score) for score in scores]
        undefined = [
            metric_name(one)
            for one, score in zip(sheet.recipes, scores, strict=True)
            if score is None
        ]
        remark = f"{listing(undefined)}: {undefined_as(recipe)}" if undefined else ""
        write([say("common.class"), _as_text(label), *values, *size, remark])
    for average, workings in sheet.averages.items():
        values = [_number(working.value) for working in workings]
        write([say("own_data.csv.average"), average_name(average), *values, "", "", ""])
    return text.getvalue()


def report_markdown(sheet: Sheet, opening: Sequence[object], figure: str) -> str:
    """The opening paragraphs, the scores, what pulls the averages apart, and the figure's file."""
    class_rows, average_rows = rows_of(sheet, range(len(sheet.classes)))
    scores = _table(
        [say("common.class"), *titles(sheet)],
        *([_cell(label), *row] for label, row in zip(sheet.classes, class_rows, strict=True)),
        *([f"**{value}**" if value else "" for value in row] for row in average_rows),
    )
    blocks = [_paragraph(_literal(str(text))) for text in opening if str(text)]
    blocks += [scores, _paragraph(say("own_data.markdown_key"))]
    start, *ends = (sheet.averages[average][0] for average in AVERAGES)
    for end in ends:
        pulls = class_pulls(start.counts, start.recipe, end.recipe)
        title, (header, *rows) = pulls_rows(start, end, pulls, _cell)
        # Without the mark, a sign would follow its number in Arabic.
        mark = LEFT_TO_RIGHT_MARK * (direction() == "rtl")
        body = ([*words, mark + pull] for *words, pull in rows)
        blocks += [_paragraph(f"**{title}**"), _table(header, *body)]
    blocks.append(f"![{say('own_data.figure')}]({figure})")
    if direction() == "rtl":
        blocks = ['<div dir="rtl" lang="ar" align="right">', *blocks, "</div>"]
    return "\n\n".join(blocks) + "\n"


def _table(header: Sequence[str], *rows: Sequence[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _paragraph(text: str) -> str:
    return f"{RIGHT_ALIGNED}{text}</span>" if direction() == "rtl" else text


def _number(score: float) -> str:
    return "" if math.isnan(score) else f"{score:.15g}"


def _as_text(label: Label) -> str:
    """Quotes do not stop a spreadsheet from reading a formula or a date. An unseen mark does."""
    name = str(label)
    return name if _KEPT_AS_IT_IS.fullmatch(name) else LEFT_TO_RIGHT_MARK + name


def _cell(label: Label) -> str:
    name = _literal(str(label)).replace("|", r"\|")
    return f"<bdi>{name}</bdi>" if direction() == "rtl" else name


def _literal(text: str) -> str:
    """Words that could be markup become code, since renderers disagree on escaping `$`."""

    def guarded(found: re.Match[str]) -> str:
        word = found[0]
        if not _MARKDOWN.search(word):
            return word
        fence = "`" * (1 + word.count("`"))
        return f"{fence} {word} {fence}" if "`" in word else f"`{word}`"

    return _WORD.sub(guarded, " ".join(text.splitlines()))
