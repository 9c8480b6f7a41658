"""`ihkam-worksheets`: problems to print, different for each learner, and their answer key."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ihkam.commands.answer_table import tables
from ihkam.commands.documents import remove_other_pages, write_pages
from ihkam.commands.sheets import OWN_SHEETS, Sheet, printed
from ihkam.commands.terminal import explaining, in_languages, parser_for
from ihkam.course.hand_in import LONGEST_NAME
from ihkam.course.worksheet import new_code
from ihkam.reading.source import open_table
from ihkam.reading.table import Options
from ihkam.recipe import METRICS
from ihkam.wording import LANGUAGES, refusal, speaking
from ihkam.wording.typed import read_number

DEFAULT_FOLDER = "ihkam-worksheets"
DEFAULT_LEARNERS = 20
MOST_LEARNERS = 500


def sheets(names: Sequence[str], seed: str, metrics: Sequence[str]) -> list[Sheet]:
    """A sheet for each learner. An empty name leaves a line to write one on."""
    made, seen = [], Counter[str]()
    for number, name in enumerate(names, start=1):
        # The problems follow the name, so adding a latecomer changes nobody else's.
        seen[name] += 1
        made.append(Sheet(number, name, seed, new_code(f"{seed}/{name}/{seen[name]}", metrics)))
    return made


def read_names(path: Path) -> list[str]:
    """One name on each line of a text file."""
    with open_table(path, Options()) as file:
        if path.expanduser().stat().st_size > 4 * MOST_LEARNERS * LONGEST_NAME:
            raise refusal("workshop.worksheets.too_many", most=MOST_LEARNERS)
        text = file.text()
    if text is None:
        raise refusal("workshop.worksheets.not_text", path=path)
    names = [" ".join(line.split()) for line in text.splitlines()]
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
        made = sheets(names, options.seed, options.metric or ["precision"])
        pages: dict[Path, str] = {}
        for code in (options.lang,) if options.lang else LANGUAGES:
            with speaking(code):
                files = printed(made) | tables(made)
            pages |= {Path(code, name): text for name, text in files.items()}
        write_pages(options.folder, pages)
    # A sheet left from an earlier class would be sent out with no row to mark it by.
    remove_other_pages(options.folder, pages, OWN_SHEETS)
    print(in_languages(options.lang, "workshop.worksheets.done", learners=len(names)))
    print(*dict.fromkeys(options.folder.joinpath(*path.parts[:2]) for path in pages), sep="\n")


def _unnamed(count: str) -> list[str]:
    typed = read_number(count)
    if typed is None or typed.value not in range(1, MOST_LEARNERS + 1):
        raise refusal("workshop.worksheets.bad_count", given=count, most=MOST_LEARNERS)
    return [""] * int(typed.value)


def _help(option: str) -> str:
    return in_languages(None, f"workshop.worksheets.{option}", learners=DEFAULT_LEARNERS)
