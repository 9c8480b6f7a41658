"""What a page is made of besides text: parts that the script brings to life, and their data."""

import json
import re
from functools import cache
from html import unescape
from typing import NamedTuple

from ihkam.views.markup import Html, tag

# A phone has no room for a table's headings side by side when they reach both of these.
MANY_COLUMNS, MANY_LETTERS = 6, 35
# Markup is cut into blocks, a block into rows, a row into cells, and a cell at its numbers.
_SEAMS = (
    r"(?=<table|<div style=.(?:margin|padding))",
    r"(?=<tr)",
    r"(?=<t[dh] |<span dir)",
    r"((?<=>)[^<]*\d[^<]*|\d+%)",
)


class Part(NamedTuple):
    """The script runs its function named `kind` on the element, and gives it `lookup`."""

    kind: str
    name: str
    content: Html
    lookup: object = None

    def html(self, with_id: bool = True) -> Html:
        address = {"id": self.name} if with_id else {}
        return tag("div", self.content, **address, data_part=self.kind, data_name=self.name)


def packed(data: object) -> Html:
    """JSON in which each `Html` is a piece's number. A piece is text, or a list of pieces."""
    pieces: dict[str | tuple[int, ...], int] = {}

    @cache
    def number(markup: str, depth: int = 0) -> int:
        if depth == len(_SEAMS):
            return pieces.setdefault(markup, len(pieces))
        parts = tuple(number(part, depth + 1) for part in re.split(_SEAMS[depth], markup) if part)
        return parts[0] if len(parts) == 1 else pieces.setdefault(parts, len(pieces))

    def numbered(value: object) -> object:
        if isinstance(value, dict):
            return {key: numbered(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(numbered, value))
        return number(value) if isinstance(value, Html) else value

    whole = [numbered(data), list(pieces)]
    text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
    # Either would change where a browser takes the element to end.
    return Html(re.sub("(?i)<(?=/script|!--)", r"\\u003c", text))


def fitted(markup: str) -> Html:
    """Mark each table head whose headings must be turned on end to fit a phone."""

    def marked(head: re.Match[str]) -> str:
        titles = [text_of(title) for title in re.findall('scope="col">(.*?)</th>', head[1])]
        is_crowded = len(titles) >= MANY_COLUMNS and len("".join(titles)) >= MANY_LETTERS
        return f'<thead class="crowded">{head[1]}' if is_crowded else head[0]

    return Html(re.sub("<thead>(.*?</thead>)", marked, markup))


def text_of(markup: str) -> str:
    return unescape(re.sub("<[^>]+>", "", markup))


def when(fact: str, *content: object) -> Html:
    """Hidden until the script finds that the fact holds."""
    return tag("div", *content, data_when=fact, hidden="")
