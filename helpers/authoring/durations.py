"""How long a lesson takes a beginner who works it by hand, by one rule."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from authoring.notation import ADDRESS, CLAIM, OPTIONAL, as_read, in_medium
from authoring.source import Cell, Fault, Source
from ihkam.wording import entry

WORDS_A_MINUTE = 120
MINUTES_A_CELL = 0.75
MINUTES_AN_EXERCISE = 2
MINUTES_TO_WRITE_CODE = 5
ROUNDED_UP_TO = 5

_HEADING = re.compile(r"(#+) (.*)")
_EXERCISE = re.compile(r"\bihkam\.(?:exercise|question|choice|practice)\(")


@dataclass
class Section:
    title: str
    level: int = 0
    optional: bool = False
    words: int = 0
    cells: int = 0
    exercises: int = 0
    programs: int = 0

    @property
    def minutes(self) -> float:
        return (
            self.words / WORDS_A_MINUTE
            + self.cells * MINUTES_A_CELL
            + self.exercises * MINUTES_AN_EXERCISE
            + self.programs * MINUTES_TO_WRITE_CODE
        )


def minutes(source: Source, *, optional: bool = False) -> int:
    """The main path, or the optional sections, in the language that takes longer."""
    longest = max(
        sum(one.minutes for one in sections(source, language) if one.optional == optional)
        for language in source.languages
    )
    return ROUNDED_UP_TO * math.ceil(longest / ROUNDED_UP_TO)


def sections(source: Source, language: str) -> list[Section]:
    found = [Section("")]
    for cell in source.cells(language, "code"):
        if cell.kind == "code":
            _count_code(cell.text, found[-1])
            continue
        for line in in_medium(cell.text, "notebook").splitlines():
            if heading := _HEADING.match(line):
                found.append(_section(heading, found))
            words = ADDRESS.sub("", as_read(line)).split()
            found[-1].words += sum(any(map(str.isalnum, word)) for word in words)
    return [section for section in found if section.minutes]


def timetable(source: Source, language: str) -> str:
    """Each section's minutes, for planning a workshop."""
    lines = [
        f"{source.name} ({language}): {minutes(source)} minutes, "
        f"and {minutes(source, optional=True)} optional"
    ]
    for one in sections(source, language):
        lines.append(f"{one.minutes:6.1f}  {'(optional) ' * one.optional}{one.title}")
    return "\n".join(lines)


def underived_durations(cell: Cell) -> Iterator[Fault]:
    """Minutes must come from the rule, and beside a link they must be the linked lesson's."""
    units = tuple(entry("terms.minutes"))
    for line, text in enumerate(cell.text.splitlines(), start=cell.line):
        linked = re.findall(r"([\w-]+)\.ipynb\)", text)
        for claim in CLAIM.finditer(text):
            is_duration = text[claim.end() :].lstrip("* -").startswith(units)
            if is_duration and "minutes(" not in claim["expression"]:
                yield Fault(line, f"write this duration as [{claim['text']}]{{minutes()}}")
            for lesson in re.findall(r'minutes\("(.+?)"', claim["expression"]):
                if linked and lesson not in linked:
                    yield Fault(line, f"these are the minutes of {lesson}, beside {linked[0]}")


def _section(heading: re.Match[str], earlier: list[Section]) -> Section:
    level = len(heading[1])
    *_, parent = (one for one in earlier if one.level < level)
    optional = parent.optional or bool(OPTIONAL.search(heading[0]))
    return Section(as_read(heading[2]), level, optional)


def _count_code(code: str, section: Section) -> None:
    if ".check(" in code:
        section.programs += 1
    elif exercises := len(_EXERCISE.findall(code)):
        section.exercises += exercises
    else:
        section.cells += 1
