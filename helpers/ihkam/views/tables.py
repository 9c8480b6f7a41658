"""One table, which can be written as HTML, as plain text, as Markdown and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.views import markup
from ihkam.views.markup import Html, View, html, line, note, tag
from ihkam.views.values import Name, value_text
from ihkam.wording import Phrase, direction, language, refusal, say
from ihkam.wording.phrases import LEFT_TO_RIGHT_MARK, render

MOST_ROWS_SHOWN = 60

_WORD = re.compile(r"[^\s,،()]+")
_MARKDOWN = re.compile(r"[\\`*\[\]<>&$~|^@]|\b_|_\b|://|www\.|:\w+:")
# A spreadsheet leaves these alone: words with no digit or formula in them, and small integers.
_KEPT_AS_IT_IS = re.compile(r"(?!true\s*$|false\s*$)[^\W\d_][^\d=]*|0|[1-9][0-9]{0,8}", re.I)


@dataclass(repr=False)
class Table(View):
    """The first column names the rows. `summary` rows stand out below the others.

    A cell is our own `Phrase`, or any other text, which is shown just as it is.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    summary: Sequence[Sequence[str]] = ()
    title: str = ""
    notes: Sequence[str] = ()
    _language: str = field(default_factory=language)

    @cached_property
    def markup(self) -> Html:  # type: ignore[override]
        head = [_html_row(self.header, header=True, scope="col")] if self.header else []
        summary = (
            _html_row(row, f"background:{markup.BLUE};font-weight:bold") for row in self.summary
        )
        title = line(tag("b", self.title)) if self.title else Html()
        return html(
            title, grid(head, [*map(_html_row, self.rows), *summary]), *map(note, self.notes)
        )

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        gap = [[""] * len(self.header)] if self.summary else []
        rows = [row for row in (self.header, *self.rows, *gap, *self.summary) if row]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])]).rstrip()
            for name, *values in rows
        ]
        return "\n".join([*filter(None, [self.title]), *lines, *self.notes])

    @property
    def markdown(self) -> str:
        """Names are written whole, since a file has no tooltips."""
        header, *rows = (list(map(_markdown_cell, row)) for row in (self.header, *self.rows))
        bold = ([text and f"**{_markdown_cell(text)}**" for text in row] for row in self.summary)
        lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows, *bold))
        title = [paragraph(self.title, bold=True)] if self.title else []
        return "\n\n".join([*title, "\n".join(lines), *map(paragraph, self.notes)])


def table(values: Mapping[Any, Any], *, corner: str = "") -> View:
    """Show your own values in a table that reads in the direction of the current language.

    Pass `{name: value}` for a list of values, or `{title: column}` for several columns, where
    each column is a dict keyed by row name, or a list.
    """
    if not isinstance(values, Mapping) or not values:
        raise refusal("tables.not_a_mapping")
    if all(isinstance(column, Mapping | list | np.ndarray) for column in values.values()):
        columns = [
            column if isinstance(column, Mapping) else dict(enumerate(column, start=1))
            for column in values.values()
        ]
        header = [corner, *map(value_text, values)]
    else:
        columns, header = [values], []
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [[name, *(column.get(name, "") for column in columns)] for name in names]
    return Table(header, [list(map(value_text, row)) for row in rows])


def cell(*content: object, header: bool = False, style: str = "", **attributes: object) -> Html:
    look = (
        f"padding:0.3em 0.8em;border-bottom:{markup.RULE};text-align:center;max-width:none;{style}"
    )
    return tag("th" if header else "td", *content, style=look, **attributes)


def row_header(*content: object, style: str = "", scope: str = "row") -> Html:
    return cell(
        *content, header=True, scope=scope, style=f"text-align:{markup.start_side()};{style}"
    )


def grid(head: Iterable[Sequence[Html]], body: Iterable[Sequence[Html]]) -> Html:
    """A table from rows of ready-made cells, which scrolls sideways on a narrow screen."""
    sections = (
        tag(name, *(tag("tr", *cells, style=f"background:{markup.CLEAR}") for cells in rows))
        for name, rows in (("thead", head), ("tbody", body))
    )
    look = "border-collapse:collapse;table-layout:auto;margin:0.3em 0;font-size:1em;color:inherit"
    return tag("div", tag("table", *sections, style=look), style="overflow-x:auto")


def name_html(text: str) -> Html:
    """A name that was cut shows itself whole under the pointer."""
    is_cut = isinstance(text, Name) and text != text.whole
    return tag("span", text, title=getattr(text, "whole", text)) if is_cut else html(text)


def largest(sizes: Numbers, most: int = MOST_ROWS_SHOWN) -> list[int]:
    """The positions of the `most` largest classes, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def abridged(shown: int, total: int) -> list[Phrase]:
    """A note that some classes are not shown, if that is so."""
    return [say("tables.abridged", shown=shown, total=f"{total:,}")] if shown < total else []


def paragraph(text: str, bold: bool = False) -> str:
    """A paragraph of Markdown in which a user's words stay words."""
    written = f"**{_literal(text)}**" if bold else _literal(text)
    return f"{markup.RIGHT_ALIGNED}{written}</span>" if direction() == "rtl" else written


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """A CSV file. Without the mark at its start, Excel garbles Arabic."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def spreadsheet_text(value: object) -> str:
    """Quotes do not stop a spreadsheet from reading a formula or a date. An unseen mark does."""
    text = str(value)
    return text if not text or _KEPT_AS_IT_IS.fullmatch(text) else LEFT_TO_RIGHT_MARK + text


def _html_row(row: Iterable[str], style: str = "", **heading: Any) -> list[Html]:
    name, *values = map(name_html, row)
    first = row_header(name, style=style, scope=heading.get("scope", "row"))
    return [first, *(cell(value, style=style, **heading) for value in values)]


def _markdown_cell(text: str) -> str:
    def value(text: str) -> str:
        written = _literal(text).replace("|", r"\|")
        # Without the mark, a sign would follow its number in Arabic.
        is_signed = direction() == "rtl" and text.startswith(("+", "−"))
        return LEFT_TO_RIGHT_MARK * is_signed + written

    if isinstance(text, Name):
        return f"<bdi>{value(text.whole)}</bdi>" if direction() == "rtl" else value(text.whole)
    return render(text, wording=str, value=value, code="`{}`".format)


def _literal(text: str) -> str:
    """Words that could be markup become code, since renderers disagree on escaping `$`."""

    def guarded(found: re.Match[str]) -> str:
        word = found[0]
        if not _MARKDOWN.search(word):
            return word
        fence = "`" * (1 + word.count("`"))
        return f"{fence} {word} {fence}" if "`" in word else f"`{word}`"

    return _WORD.sub(guarded, " ".join(text.splitlines()))
