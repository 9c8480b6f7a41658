"""Text that remembers which parts are our wording and which are values put into it.

Views need the difference: a value may be a user's text, and may run the other way.
"""

import re
from collections.abc import Callable, Iterable, Mapping

_SLOT = re.compile(r"\{(\w+)\}")
_CODE = re.compile(r"`([^`]+)`")
LEFT_TO_RIGHT, RIGHT_TO_LEFT, OWN_DIRECTION, END_ISOLATE = "\u2066", "\u2067", "\u2068", "\u2069"
LEFT_TO_RIGHT_MARK = "\u200e"
Style = Callable[[str], str]


class Phrase(str):
    """A template filled with values. Backticks in the template mark code."""

    template: str
    values: Mapping[str, object]
    key: str = ""


def phrase(template: str, /, **values: object) -> Phrase:
    """Fill the `{slots}` of a template that we wrote; users' text goes in the values."""
    filled = Phrase(_fill(template, values, str, str, "`{}`".format))
    filled.template, filled.values = template, values
    return filled


def joined(parts: Iterable[object], separator: str = " ") -> Phrase:
    """Phrases or values one after another, in the reading order of the page."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    return phrase(separator.join(f"{{{slot}}}" for slot in values), **values)


def render(text: object, wording: Style, value: Style, code: Style) -> str:
    """Pass each part of a phrase through the style for its kind; anything else is one value."""
    if isinstance(text, Phrase):
        return _fill(text.template, text.values, wording, value, code)
    return value(str(text))


def as_written(text: str) -> Phrase:
    """Plain text as a phrase, in which no brace, backtick or tag has a meaning."""
    return text if isinstance(text, Phrase) else phrase("{text}", text=text)


def isolated(text: object) -> str:
    """Plain text in which no value or piece of code can reorder its neighbours."""
    value, code = (f"{start}{{}}{END_ISOLATE}".format for start in (OWN_DIRECTION, LEFT_TO_RIGHT))
    return render(text, str, value, code)


def _fill(
    template: str, values: Mapping[str, object], wording: Style, value: Style, code: Style
) -> str:
    def slots(text: str, around: Style) -> str:
        return "".join(
            render(values[piece], wording, value, code) if index % 2 else around(piece)
            for index, piece in enumerate(_SLOT.split(text))
        )

    def as_code(text: str) -> str:
        return code(_SLOT.sub(lambda slot: str(values[slot[1]]), text))

    return "".join(
        as_code(piece) if index % 2 else slots(piece, wording)
        for index, piece in enumerate(_CODE.split(template))
    )
