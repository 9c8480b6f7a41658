"""`ihkam-worksheets`: problems to print, different for each learner, and their answer key."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ihkam.commands.arguments import explaining, parser_for
from ihkam.commands.documents import write_pages
from ihkam.commands.sheets import Sheet, printed
from ihkam.commands.terminal import in_languages
from ihkam.exercises.practice import practice
from ihkam.reading.source import opened
from ihkam.reading.text import Text
from ihkam.recipe import AVERAGES, METRICS
from ihkam.wording import LANGUAGES, refusal, speaking
from ihkam.wording.typed import read_number

DEFAULT_FOLDER = "ihkam-worksheets"
DEFAULT_LEARNERS = 20
MOST_LEARNERS = 500
LONGEST_NAME = 80


def sheets(names: Sequence[str], seed: str, metrics: Sequence[str]) -> list[Sheet]:
    """A page for each learner and metric. An empty name leaves a line to write one on."""
    made, seen = [], Counter[str]()
    for number, name in enumerate(names, start=1):
        # The problems follow the name, so adding a latecomer changes nobody else's.
        seen[name] += 1
        own = f"{seed}/{name}/{seen[name]}"
        for metric in dict.fromkeys(metrics):
            problems = [practice(own, metric=metric, average=average) for average in AVERAGES]
            made.append(Sheet(number, name, seed, problems))
    return made


def read_names(path: Path) -> list[str]:
    """One name on each line of a text file."""
    with opened(path) as source:
        if source.size() > 4 * MOST_LEARNERS * LONGEST_NAME:
            raise refusal("workshop.worksheets.too_many", most=MOST_LEARNERS)
        if source.start(4) == b"PK\x03\x04":
            raise refusal("workshop.worksheets.not_text", path=path)
        lines = Text(source, None).read(LONGEST_NAME * MOST_LEARNERS * 4).decode().split("\n")
    names = [" ".join(line.split()) for line in lines]
    for row, name in enumerate(names, start=1):
        if len(name) > LONGEST_NAME:
            raise refusal("workshop.worksheets.long_name", row=row, most=LONGEST_NAME)
    names = [name for name in names if name]
    if not names:
        raise refusal("workshop.worksheets.no_names", path=path)
    if len(names) > MOST_LEARNERS:
        raise refusal("workshop.worksheets.too_many", most=MOST_LEARNERS)
    return names


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("worksheets", DEFAULT_FOLDER)
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--learners", default=str(DEFAULT_LEARNERS), help=_help("learners"))
    who.add_argument("--names", type=Path, metavar="FILE", help=_help("names"))
    parser.add_argument("--seed", default="1", help=_help("seed"))
    parser.add_argument("--metric", action="append", choices=METRICS, help=_help("metric"))
    options = parser.parse_args(arguments)
    with explaining(options.lang):
        names = read_names(options.names) if options.names else _unnamed(options.learners)
        pages: dict[Path, str] = {}
        for code in (options.lang,) if options.lang else LANGUAGES:
            with speaking(code):
                made = sheets(names, options.seed, options.metric or ["precision"])
                pages |= {Path(code, name): text for name, text in printed(made).items()}
        write_pages(options.folder, pages)
    print(in_languages(options.lang, "workshop.worksheets.done", learners=len(names)))
    print(*(options.folder / path for path in pages), sep="\n")


def _unnamed(count: str) -> list[str]:
    typed = read_number(count)
    if typed is None or typed.value not in range(1, MOST_LEARNERS + 1):
        raise refusal("workshop.worksheets.bad_count", given=count, most=MOST_LEARNERS)
    return [""] * int(typed.value)


def _help(option: str) -> str:
    return in_languages(None, f"workshop.worksheets.{option}", learners=DEFAULT_LEARNERS)
