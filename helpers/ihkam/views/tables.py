"""One table, which can be written as HTML, as plain text and as Markdown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.views import markup
from ihkam.views.markup import Html, View, cell, html, line, note, row_header, tag
from ihkam.views.names import Name
from ihkam.views.numbers import decimal, equals, is_short
from ihkam.wording import Phrase, direction, listing, refusal, say
from ihkam.wording.phrase import LEFT_TO_RIGHT_MARK, render

MOST_ROWS_SHOWN = 60

Cells = Sequence[str]

_WORD = re.compile(r"[^\s,،()]+")
_MARKDOWN = re.compile(r"[\\`*\[\]<>&$~|^@]|\b_|_\b|://|www\.|:\w+:")


class Table(NamedTuple):
    """The first column names the rows. `summary` rows stand out below the others.

    A cell is our own `Phrase`, or any other text, which is shown just as it is.
    """

    header: Cells
    rows: Sequence[Cells]
    summary: Sequence[Cells] = ()
    title: str = ""
    notes: Sequence[str] = ()

    def view(self) -> View:
        return View(self.html(), self.text())

    def html(self) -> Html:
        head = [_html_row(self.header, scope="col")] if self.header else []
        body = [
            *map(_html_row, self.rows),
            *(_html_row(row, f"background:{markup.BLUE};font-weight:bold") for row in self.summary),
        ]
        title = line(tag("b", self.title)) if self.title else Html()
        return html(title, markup.grid(head, body), *map(note, self.notes))

    def text(self) -> str:
        gap = [[""] * len(self.header)] if self.summary else []
        rows = [row for row in (self.header, *self.rows, *gap, *self.summary) if row]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])]).rstrip()
            for name, *values in rows
        ]
        title = [self.title] if self.title else []
        return "\n".join([*title, *lines, *self.notes])

    def markdown(self) -> str:
        """Names are written whole, since a file has no tooltips."""
        header, *rows = (list(map(_markdown_cell, row)) for row in (self.header, *self.rows))
        bold = ([text and f"**{_markdown_cell(text)}**" for text in row] for row in self.summary)
        lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows, *bold))
        title = [paragraph(self.title, bold=True)] if self.title else []
        return "\n\n".join([*title, "\n".join(lines), *map(paragraph, self.notes)])


def paragraph(text: str, bold: bool = False) -> str:
    """A paragraph of Markdown in which a user's words stay words."""
    written = f"**{_literal(text)}**" if bold else _literal(text)
    return f"{markup.RIGHT_ALIGNED}{written}</span>" if direction() == "rtl" else written


def name_html(text: str) -> Html:
    """A name that was cut shows itself whole under the pointer."""
    is_cut = isinstance(text, Name) and text != text.whole
    return tag("span", text, title=getattr(text, "whole", text)) if is_cut else html(text)


def largest(sizes: Numbers, most: int) -> list[int]:
    """The positions of the `most` largest classes, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def abridged(shown: int, total: int) -> list[Phrase]:
    """A note that some classes are not shown, if that is so."""
    return [say("tables.abridged", shown=shown, total=f"{total:,}")] if shown < total else []


def value_text(value: object) -> str:
    """A number as the course writes it; anything else as its own text."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return say("tables.yes" if value else "tables.no")
    if isinstance(value, Fraction) and not is_short(value) and value.denominator < 10_000:
        return f"{value} {equals(value)}"
    if isinstance(value, Real):
        return decimal(value if isinstance(value, int | Fraction) else float(value))
    if isinstance(value, set | frozenset):
        return listing(sorted(value, key=str)) or "∅"
    return listing(list(map(value_text, value))) if isinstance(value, list | tuple) else str(value)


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
    return Table(header, [list(map(value_text, row)) for row in rows]).view()


def _html_row(row: Iterable[str], style: str = "", scope: str = "") -> list[Html]:
    name, *values = map(name_html, row)
    heading: dict[str, Any] = {"header": True, "scope": scope} if scope else {}
    first = row_header(name, style=style, scope=scope or "row")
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
