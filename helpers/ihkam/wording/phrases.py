"""Text that remembers which parts are our wording and which are values put into it.

Views need the difference: a value may be a user's text, and may run the other way.
"""

import re
from collections.abc import Callable, Iterable, Mapping

_SLOT = re.compile(r"\{(\w+)\}")
_PART = re.compile(r"`([^`]+)`|\{(\w+)\}|([^`{]+|.)")  # Code, a slot, or wording.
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
    filled = Phrase(_filled(template, values))
    filled.template, filled.values = template, values
    return filled


def as_written(text: str) -> Phrase:
    """Plain text as a phrase, in which no brace, backtick or tag has a meaning."""
    return text if isinstance(text, Phrase) else phrase("{text}", text=text)


def joined(parts: Iterable[object], separator: str = " ") -> Phrase:
    """Phrases or values one after another, in the reading order of the page."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    return phrase(separator.join(f"{{{slot}}}" for slot in values), **values)


def render(text: object, wording: Style, value: Style, code: Style) -> str:
    """Pass each part of a phrase through the style for its kind; anything else is one value."""
    if not isinstance(text, Phrase):
        return value(str(text))
    parts = []
    for source, slot, words in _PART.findall(text.template):
        if slot:
            parts.append(render(text.values[slot], wording, value, code))
        else:
            parts.append(code(_filled(source, text.values)) if source else wording(words))
    return "".join(parts)


def isolated(text: object) -> str:
    """Plain text in which no value or piece of code can reorder its neighbours."""
    value, code = (f"{start}{{}}{END_ISOLATE}".format for start in (OWN_DIRECTION, LEFT_TO_RIGHT))
    return render(text, str, value, code)


def _filled(template: str, values: Mapping[str, object]) -> str:
    return _SLOT.sub(lambda slot: str(values[slot[1]]), template)
