"""Speak to a terminal, in one language or in both."""

import io
import sys

from ihkam.wording import LANGUAGES, say, speaking


def in_languages(language: str | None, key: str, /, **values: object) -> str:
    """A message in the chosen language, or in both when none was chosen."""
    lines = []
    for code in (language,) if language else LANGUAGES:
        with speaking(code):
            lines.append(say(key, **values))
    return "\n".join(lines)


def use_utf8() -> None:
    """Redirected output on Windows would otherwise be in a code page that has no Arabic."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
