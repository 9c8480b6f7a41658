"""Everything the package says, from the current language's catalogue: the files in ar/ or en/."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from ihkam.wording.phrases import END_ISOLATE, RIGHT_TO_LEFT, as_written
from ihkam.wording.phrases import Phrase as Phrase
from ihkam.wording.phrases import isolated as isolated
from ihkam.wording.phrases import joined as joined
from ihkam.wording.phrases import phrase as phrase

LANGUAGES = ("ar", "en")
MOST_LISTED = 8

_chosen = "en"
# A widget's callback can run on another thread while a cell does, so each has its own.
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def set_language(code: str) -> None:
    """Choose Arabic ("ar") or English ("en") for everything shown from now on."""
    global _chosen
    if code not in LANGUAGES:
        raise refusal("common.unknown_language", given=repr(code))
    if _spoken.get():  # Inside `speaking`, the change lasts only to the end of the block.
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


class InputError(ValueError):
    """Input that cannot be used.

    `cause` says what is wrong and where, and `remedy` what to do about it. `argument` names the
    argument of a reader that settles the matter, if there is one. `answers` holds each
    (argument, value) that would settle it, and `rows` the numbers of the rows concerned.
    """

    answers: tuple[tuple[str, object], ...] = ()
    rows: tuple[int, ...] = ()

    def __init__(self, cause: str, remedy: str = "", argument: str | None = None) -> None:
        super().__init__(cause, remedy, argument)
        self.cause = as_written(cause)
        self.remedy = as_written(remedy)
        self.argument = argument

    def offering(self, *answers: tuple[str, object], rows: Iterable[int] = ()) -> "InputError":
        self.answers, self.rows = answers, tuple(rows)
        return self

    @property
    def message(self) -> Phrase:
        return joined(filter(None, (self.cause, self.remedy)))

    def __str__(self) -> str:
        return str(self.message)

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a stack of our own frames, in a left-to-right box.
        if direction() == "rtl":
            return ["InputError", RIGHT_TO_LEFT + isolated(self.message) + END_ISOLATE]
        return [f"InputError: {self}"]


def refusal(key: str, argument: str | None = None, /, **values: object) -> InputError:
    """The error whose `cause` and `remedy` stand under `key` in the catalogue."""
    return InputError(say(f"{key}.cause", **values), say(f"{key}.remedy", **values), argument)


@cache
def _read(code: str, file: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / code / f"{file}.toml").read_text("utf-8"))
