"""Read a lesson's source: Markdown in which prose comes in pairs and code stands once."""

import re
from dataclasses import dataclass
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


class Cell(NamedTuple):
    """`kind` is a language for prose, "code", or "facts" for code that only the checks run."""

    kind: str
    text: str


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    @classmethod
    def named(cls, name: str) -> "Source":
        return cls(name, (NOTEBOOKS / "source" / f"{name}.md").read_text(encoding="utf-8"))

    def cells(self, language: str) -> list[Cell]:
        """The cells of one language's notebook."""
        wanted = LANGUAGES if self.name == DOORWAY else (language,)
        return [
            cell if cell.kind in LANGUAGES else Cell(cell.kind, _localised(cell.text, language))
            for cell in self._all_cells()
            if cell.kind in (*wanted, "code", "facts")
        ]

    def targets(self) -> dict[str, Path]:
        """Where each language's notebook goes."""
        if self.name == DOORWAY:
            return {"en": NOTEBOOKS / f"{DOORWAY}.ipynb"}
        return {language: NOTEBOOKS / language / f"{self.name}.ipynb" for language in LANGUAGES}

    def _all_cells(self) -> list[Cell]:
        cells = []
        for cell in jupytext.reads(self.text, fmt="md").cells:
            if cell.cell_type == "code":
                kind = "facts" if "facts" in cell.metadata.get("tags", ()) else "code"
            else:
                kind = cell.metadata.get("title")
            if kind not in (*LANGUAGES, "code", "facts"):
                raise SourceError(f"{self.name}: prose outside a language's region: {cell.source}")
            cells.append(Cell(kind, cell.source.strip("\n")))
        edge = Cell("code", "")
        for first, second in pairwise([edge, *cells, edge]):
            if (first.kind == "ar") != (second.kind == "en"):
                lone = first if first.kind == "ar" else second
                raise SourceError(f"{self.name}: prose goes in pairs, ar then en: {lone.text[:80]}")
        return cells


def all_sources() -> list[Source]:
    return [Source.named(path.stem) for path in sorted((NOTEBOOKS / "source").glob("*.md"))]


def _localised(code: str, language: str) -> str:
    code = _STRING_PAIR.sub(lambda pair: pair[language], code)
    kept = _COMMENT.sub(lambda line: f"{line[1]}# {line[3]}" * (line[2] == language), code)
    return kept.rstrip("\n")
