"""Pack what the script looks up, with each repeated piece of markup written once."""

import json
import re
from functools import cache

from ihkam.views.markup import Html

# Markup is cut into blocks, a block into rows, a row into cells, and a cell at its numbers.
_SEAMS = (
    r"(?=<table|<div style=.(?:margin|padding))",
    r"(?=<tr)",
    r"(?=<t[dh] |<span dir)",
    r"((?<=>)[^<]*\d[^<]*|\d+%)",
)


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
