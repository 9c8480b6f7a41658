"""The current language, and look-ups in its catalogue: the TOML files under ar/ and en/."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from ihkam.wording.phrase import Phrase, joined, phrase

LANGUAGES = ("ar", "en")
MOST_LISTED = 8

_chosen = "en"
# A widget's callback can run on another thread while a cell does, so each has its own.
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def use_language(code: str) -> None:
    """Inside `speaking`, the change lasts only to the end of the block."""
    global _chosen
    if _spoken.get():
        _spoken.set(code)
    else:
        _chosen = code


def language() -> str:
    return _spoken.get() or _chosen


def direction() -> str:
    return "rtl" if language() == "ar" else "ltr"


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language for the length of a `with` block, or of a function that this decorates."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def entry(key: str) -> Any:
    """What the catalogue holds under `file.table.name`."""
    file, *path = key.split(".")
    return reduce(getitem, path, _read(language(), file))


def in_every_language(key: str) -> list[Any]:
    return [speaking(code)(entry)(key) for code in LANGUAGES]


def say(key: str, /, **values: object) -> Phrase:
    """The wording for a key, filled in. An entry with plural forms is chosen by `count`."""
    template = entry(key)
    if isinstance(template, dict):
        from babel import Locale

        count: Any = values["count"]
        template = template.get(Locale(language()).plural_form(count), template["other"])
        values["count"] = f"{count:,}"
    said = phrase(template, **values)
    said.key = key
    return said


def restated(text: object) -> object:
    """A phrase from the catalogue, said again in the current language."""
    if not isinstance(text, Phrase):
        return text
    values = {name: restated(value) for name, value in text.values.items()}
    template = entry(text.key) if text.key else text.template
    return phrase(template if isinstance(template, str) else text.template, **values)


def listing(names: Sequence[object]) -> Phrase:
    """Names with commas between them; a long list is cut short and counted."""
    if len(names) <= MOST_LISTED:
        return joined(names, entry("common.comma"))
    return say("common.long_list", first=listing(names[:3]), total=f"{len(names):,}")


@cache
def _read(code: str, file: str) -> dict[str, Any]:
    import tomllib

    path = Path(__file__).parent / code / f"{file}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
