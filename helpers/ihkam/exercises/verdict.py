"""What an exercise says about an answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ihkam.views import markup
from ihkam.views.markup import Html, callout, html, line, page, tag
from ihkam.wording import Phrase, joined, language, phrase, say, speaking

Status = Literal["unattempted", "unreadable", "wrong", "right"]
Positions = frozenset[tuple[int, int]]

_COLOURS = {"right": markup.GREEN, "wrong": markup.ORANGE}


class Explanation(NamedTuple):
    """What a class report calls a mistake, and what to say about it."""

    title: Phrase
    advice: Phrase


_NO_EXPLANATION = Explanation(phrase(""), phrase(""))


@dataclass(frozen=True, repr=False)
class Verdict:
    """A wrong one has an `explanation`, and names the `mistakes` that fit, the likeliest first."""

    status: Status
    remarks: tuple[Phrase, ...]
    mistakes: tuple[str, ...] = ()
    marked: Positions = frozenset()
    draw: Callable[[], Html] = field(default=Html, compare=False)
    explanation: Explanation = _NO_EXPLANATION
    language: str = field(default_factory=language)
    table_text: str = field(default="", compare=False)  # The evidence, for `print`.

    @property
    def correct(self) -> bool:
        return self.status == "right"

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None

    @property
    def evidence(self) -> Html:
        """The tables behind the remarks, drawn on demand since marking never shows them."""
        with speaking(self.language):
            return self.draw()

    @property
    def message(self) -> Phrase:
        return joined([self._heading, *self.remarks])

    @property
    def _heading(self) -> Phrase:
        with speaking(self.language):
            return say(f"exercises.status.{self.status}")

    def as_html(self, with_evidence: bool = True) -> Html:
        first, *rest = self.remarks
        box = callout(
            line(tag("b", self._heading), Html(" "), first),
            *map(line, rest),
            colour=_COLOURS.get(self.status, markup.GREY),
        )
        content = html(box, self.evidence) if with_evidence else box
        return tag("div", content, class_=f"ihkam-verdict ihkam-{self.status}")

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{self.message}\n{self.table_text}".rstrip()

    def _repr_html_(self) -> str:
        with speaking(self.language):
            return page(self.as_html())


def unreadable(remark: Phrase) -> Verdict:
    return Verdict("unreadable", (remark,))


def wrong(title: Phrase, *remarks: Phrase, mistakes: Iterable[str] = ()) -> Verdict:
    """The first remark is the advice that a class is given."""
    return Verdict("wrong", remarks, tuple(mistakes), explanation=Explanation(title, remarks[0]))


def unattempted(key: str) -> Verdict:
    return Verdict("unattempted", (say(key),))
