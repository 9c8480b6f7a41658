"""The one error that bad input raises."""

from collections.abc import Iterable

from ihkam.wording.catalogue import LANGUAGES, direction, say, use_language
from ihkam.wording.phrase import END_ISOLATE, RIGHT_TO_LEFT, Phrase, isolated, joined, phrase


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
        self.cause, self.remedy, self.argument = _as_phrase(cause), _as_phrase(remedy), argument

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


def set_language(code: str) -> None:
    """Choose Arabic ("ar") or English ("en") for everything shown from now on."""
    if code not in LANGUAGES:
        raise refusal("common.unknown_language", given=repr(code))
    use_language(code)


def _as_phrase(text: str) -> Phrase:
    return text if isinstance(text, Phrase) else phrase("{text}", text=text)
