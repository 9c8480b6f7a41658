"""Find the names that a reader takes to belong to each claim, and compare them with its value."""

import re
from collections.abc import Iterator

from authoring.notation import ADDRESS, CLAIM, blanked
from authoring.subjects import SCOPE
from authoring.vocabulary import KINDS, Mention, Term, Vocabulary

_SENTENCE_END = re.compile(r"[.?!؟;؛](?:\*\*)?\s|\n\n|\n(?= *(?:[-*#>]|\d+\.) )|\||\$\$")
_CLAUSE_END = re.compile(rf"[,،:]|{_SENTENCE_END.pattern}")
_SYMBOL = re.compile(r"\\[A-Za-z]+")


class Reading:
    """One cell of prose, with the places of its claims and its names."""

    def __init__(self, prose: str, vocabulary: Vocabulary) -> None:
        self._claims = list(CLAIM.finditer(prose))
        self._words = blanked(prose, CLAIM, ADDRESS, _SYMBOL)
        self.unclaimed = vocabulary.mentions(self._words)
        claimed = [
            Mention(*claim.span(), name)
            for claim in self._claims
            for name in vocabulary.names(claim["text"])
        ]
        self._mentions = sorted(self.unclaimed + claimed)

    def names_for(self, claim: re.Match[str]) -> list[Mention]:
        """Of each kind, the name in the claim's sentence, and those that head its table cell."""
        found = []
        for kind in KINDS:
            found += self._in_sentence(claim, kind)
            for start, end in self._headings(claim.start()):
                found += self._between(start, end, kind)[:1]
        return found

    def _in_sentence(self, claim: re.Match[str], kind: str) -> list[Mention]:
        """The last name before the number, unless its clause runs "0.6 by micro, 0.7 by macro"."""
        start, end = self._around(claim.start(), _CLAUSE_END)
        names = self._between(start, end, kind)
        first, *_ = (one.start() for one in self._claims if one.start() >= start)
        *_, last = (one.start() for one in self._claims if one.start() < end)
        if names and first < names[0].start and last < names[-1].start:
            return self._between(claim.end(), end, kind)[:1]
        start, _end = self._around(claim.start(), _SENTENCE_END)
        return self._between(start, claim.start(), kind)[-1:]

    def _headings(self, position: int) -> Iterator[tuple[int, int]]:
        """In a table, the heading of the column, and the row as far as its first number."""
        row = self._words.rfind("\n", 0, position) + 1
        if not self._words.startswith("|", row):
            return
        first = min(one.start() for one in self._claims if one.start() > row)
        yield row, self._words.rfind("|", row, first)
        top = f"\n\n{self._words}".rfind("\n\n", 0, position)
        headings = re.compile(r"\|[^|\n]*").finditer(self._words, top, row)
        column = self._words.count("|", row, position) - 1
        yield from [heading.span() for heading in headings][column : column + 1]

    def _around(self, position: int, boundary: re.Pattern[str]) -> tuple[int, int]:
        ends = [0, *(found.end() for found in boundary.finditer(self._words)), len(self._words)]
        return max(one for one in ends if one <= position), min(
            one for one in ends if one > position
        )

    def _between(self, start: int, end: int, kind: str) -> list[Mention]:
        return [one for one in self._mentions if start <= one.start < end and one.name.kind == kind]


def misnamed(said: list[Term], known: set[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """Each name that the value contradicts, with what the value is instead."""
    names_its_scope = any(name.kind in SCOPE and name in known for name in said)
    for name in said:
        # "Micro without A" is fine, but an average is not one class's score, nor the reverse.
        kinds = SCOPE if name.kind in SCOPE and not names_its_scope else (name.kind,)
        instead = sorted(one for one in known if one.kind in kinds)
        if instead and not any(name.covers(one) for one in instead):
            yield name, instead
