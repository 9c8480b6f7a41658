"""What an exercise says about an answer."""

from dataclasses import dataclass
from typing import Literal

from ihkam.views import markup
from ihkam.views.markup import Html, callout, html, line, page, tag
from ihkam.wording import Phrase, joined, say

Status = Literal["unattempted", "unreadable", "wrong", "right"]
Cells = frozenset[tuple[int, int]]

_COLOURS = {"right": markup.GREEN, "wrong": markup.ORANGE}


@dataclass(frozen=True, repr=False)
class Verdict:
    """`mistakes` names every known mistake that gives this answer, the likeliest first."""

    status: Status
    remarks: tuple[Phrase, ...]
    mistakes: tuple[str, ...] = ()
    marked: Cells = frozenset()
    evidence: Html = Html()  # noqa: RUF009 (a string cannot change)

    @property
    def correct(self) -> bool:
        return self.status == "right"

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None

    @property
    def message(self) -> Phrase:
        return joined([self._heading, *self.remarks])

    @property
    def _heading(self) -> Phrase:
        return say(f"exercises.status.{self.status}")

    def as_html(self, with_evidence: bool = True) -> Html:
        first, *rest = self.remarks or ("",)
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
        return str(self.message)

    def _repr_html_(self) -> str:
        return page(self.as_html())


def unattempted(key: str = "exercises.no_answer") -> Verdict:
    return Verdict("unattempted", (say(key),))
