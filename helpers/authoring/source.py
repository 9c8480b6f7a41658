"""Read a lesson's source: Markdown in which prose comes in pairs and code stands once."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import jupytext

from ihkam.wording import LANGUAGES

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
# The page that offers both languages; every other source gives one notebook for each.
DOORWAY = "start"

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_STRING_PAIR = re.compile(rf"\b_\(\s*(?P<en>{_STRING}),\s*(?P<ar>{_STRING}),?\s*\)")
_COMMENT = re.compile(r"^( *)# (en|ar): (.*\n?)", re.MULTILINE)


class SourceError(ValueError):
    """A source that cannot be built; the message lists every fault found."""


class Fault(NamedTuple):
    line: int
    complaint: str


class Cell(NamedTuple):
    """`kind` is a language for prose, "code", or "facts" for code that only the checks run."""

    kind: str
    text: str
    line: int
    tags: tuple[str, ...] = ()

    def line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", 0, position)

    def code(self, language: str) -> str:
        """The code as one language's notebook has it."""
        code = _STRING_PAIR.sub(lambda pair: pair[language], self.text)
        kept = _COMMENT.sub(lambda line: f"{line[1]}# {line[3]}" * (line[2] == language), code)
        return kept.rstrip("\n")

    def code_in_place(self, language: str) -> str:
        """The same code with each line at its number in the source, for faults to point at."""

        def string(pair: re.Match[str]) -> str:
            return pair[language] + "\\\n" * pair[0].count("\n")

        def comment(line: re.Match[str]) -> str:
            return f"{line[1]}# {line[3]}" if line[2] == language else "\n"

        return "\n" * (self.line - 1) + _COMMENT.sub(comment, _STRING_PAIR.sub(string, self.text))


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    @classmethod
    def named(cls, name: str) -> "Source":
        return cls(name, (NOTEBOOKS / "source" / f"{name}.md").read_text(encoding="utf-8"))

    @property
    def file(self) -> str:
        return f"notebooks/source/{self.name}.md"

    @property
    def languages(self) -> list[str]:
        """Both, or the one in which all the prose is written."""
        return [code for code in LANGUAGES if self.cells(code)]

    def cells(self, *kinds: str) -> list[Cell]:
        return [cell for cell in self._all_cells if cell.kind in kinds]

    def targets(self) -> dict[str, Path]:
        """Where each language's notebook goes."""
        if self.name == DOORWAY:
            return {"en": NOTEBOOKS / f"{DOORWAY}.ipynb"}
        return {code: NOTEBOOKS / code / f"{self.name}.ipynb" for code in self.languages}

    def prose_shown(self, language: str) -> tuple[str, ...]:
        """The languages of the prose in one language's notebook."""
        return LANGUAGES if self.name == DOORWAY else (language,)

    def located(self, fault: Fault) -> str:
        return f"{self.file}:{fault.line}: {fault.complaint}"

    def error(self, line: int, complaint: str) -> SourceError:
        return SourceError(self.located(Fault(line, complaint)))

    @cached_property
    def _all_cells(self) -> list[Cell]:
        cells, position = [], 0
        for cell in jupytext.reads(self.text, fmt="md").cells:
            text = cell.source.strip("\n")
            if not text.strip():
                continue
            position = max(position, f"\n{self.text}\n".find(f"\n{text}\n", position))
            line = 1 + self.text.count("\n", 0, position)
            position += len(text)
            tags = tuple(cell.metadata.get("tags", ()))
            if cell.cell_type == "code":
                kind = "facts" if "facts" in tags else "code"
            else:
                kind = cell.metadata.get("title")
            if kind not in (*LANGUAGES, "code", "facts"):
                raise self.error(line, "put this prose inside <!-- #region ar --> or en")
            cells.append(Cell(kind, text, line, tags))
        self._check_pairs(cells)
        return cells

    def _check_pairs(self, cells: list[Cell]) -> None:
        languages = {cell.kind for cell in cells}.intersection(LANGUAGES)
        if not languages:
            raise self.error(1, "there is no prose, so the lesson has no language")
        edge = Cell("code", "", 0)
        for first, second in pairwise([edge, *cells, edge]):
            if len(languages) > 1 and (first.kind == "ar") != (second.kind == "en"):
                lone = first if first.kind == "ar" else second
                raise self.error(lone.line, "prose in two languages goes in pairs, ar then en")


def all_sources() -> list[Source]:
    return [Source.named(path.stem) for path in sorted((NOTEBOOKS / "source").glob("*.md"))]
