"""`ihkam-worksheets`: problems on A4 pages, different for each learner, and their answer key."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, repeat
from pathlib import Path
from typing import NamedTuple

from ihkam.commands.documents import document, remove_other_pages, style_sheet, write_pages
from ihkam.commands.terminal import explaining, in_languages, parser_for
from ihkam.course import worksheet
from ihkam.course.bank import the_quiz
from ihkam.course.hand_in import LONGEST_NAME
from ihkam.disk import file_name_part
from ihkam.exercises.choice import prompt_html
from ihkam.exercises.question import Question
from ihkam.reading.delimited import open_table
from ihkam.reading.options import Options
from ihkam.views.markup import Html, arithmetic, html, line, note, tag
from ihkam.views.tables import spreadsheet, spreadsheet_text
from ihkam.views.values import decimal
from ihkam.views.working import metric_name
from ihkam.wording import LANGUAGES, Phrase, joined, phrase, refusal, say, speaking
from ihkam.wording.typed import read_number
from ihkam.working import METRICS

DEFAULT_LEARNERS, MOST_LEARNERS = 20, 500
KEY_PLACES = 3
OWN_SHEETS = "sheets"


class Sheet(NamedTuple):
    """One learner's problems. An empty name leaves a line to write one on."""

    number: int
    name: str
    seed: str
    code: str


def main(arguments: Sequence[str] | None = None) -> None:
    def help_for(option: str) -> str:
        return in_languages(None, f"workshop.worksheets.{option}", learners=DEFAULT_LEARNERS)

    parser = parser_for("ihkam-worksheets", "workshop.worksheets", "ihkam-worksheets", "folder")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--learners", default=str(DEFAULT_LEARNERS), help=help_for("learners"))
    who.add_argument("--names", type=Path, metavar="FILE", help=help_for("names"))
    parser.add_argument("--seed", default="1", help=help_for("seed"))
    parser.add_argument("--metric", action="append", choices=METRICS, help=help_for("metric"))
    options, pages = parser.parse_args(arguments), dict[Path, str]()
    with explaining(options.lang):
        names = read_names(options.names) if options.names else _unnamed(options.learners)
        made = sheets(names, options.seed, options.metric or ["precision"])
        for code in (options.lang,) if options.lang else LANGUAGES:
            with speaking(code):
                pages |= {Path(code, name): text for name, text in _files(made)}
        write_pages(options.folder, pages)
    # A sheet left from an earlier class would be sent out with no row to mark it by.
    remove_other_pages(options.folder, pages, OWN_SHEETS)
    print(in_languages(options.lang, "workshop.worksheets.done", learners=len(names)))
    print(*dict.fromkeys(options.folder.joinpath(*path.parts[:2]) for path in pages), sep="\n")


def sheets(names: Sequence[str], seed: str, metrics: Sequence[str]) -> list[Sheet]:
    """The problems follow the name, so adding a latecomer changes nobody else's."""
    own = (f"{seed}/{name}/{names[: at + 1].count(name)}" for at, name in enumerate(names))
    codes = (worksheet.new_code(one, metrics) for one in own)
    return list(map(Sheet, count(1), names, repeat(seed), codes))


def read_names(path: Path) -> list[str]:
    """One name on each line of a text file."""
    too_many = refusal("workshop.worksheets.too_many", most=MOST_LEARNERS)
    with open_table(path, Options()) as file:
        if path.expanduser().stat().st_size > 4 * MOST_LEARNERS * LONGEST_NAME:
            raise too_many
        if (text := file.text()) is None:
            raise refusal("workshop.worksheets.not_text", path=path)
    names = [" ".join(line.split()) for line in text.splitlines()]
    for row, name in enumerate(names, start=1):
        if len(name) > LONGEST_NAME:
            raise refusal("workshop.worksheets.long_name", row=row, most=LONGEST_NAME)
    if not 0 < len(names := list(filter(None, names))) <= MOST_LEARNERS:
        raise too_many if names else refusal("workshop.worksheets.no_names", path=path)
    return names


def _unnamed(given: str) -> list[str]:
    if (typed := read_number(given)) is None or typed.value not in range(1, MOST_LEARNERS + 1):
        raise refusal("workshop.worksheets.bad_count", given=given, most=MOST_LEARNERS)
    return [""] * int(typed.value)


def _files(made: Sequence[Sheet]) -> Iterator[tuple[str, str]]:
    """The files of one language. What learners get is never in a file with answers."""

    def file(kind: str, *pages: Html) -> str:
        return document(_say(f"titles.{kind}"), style, *pages)

    quiz = the_quiz()
    worksheets = list(map(_worksheet, made))
    style = style_sheet("sheets.css")
    questions = _name_line(""), line(_say("round")), quiz.questions_html()
    yield "worksheets.html", file("worksheets", *worksheets)
    yield "answer-key.html", file("answer-key", *map(_key, made))
    yield "quiz.html", file("quiz", _page("quiz", Html(), *questions))
    yield "quiz-key.html", file("quiz-key", _page("quiz-key", Html(), quiz.answers_html()))
    titles = (say(f"mark.columns.{title}") for title in worksheet.TITLES)
    header = [*titles, *worksheet.problems(made[0].code)]
    blank, key = [header], [header]
    for sheet, pages in zip(made, worksheets, strict=True):
        name = f"{sheet.number:03}-{file_name_part(sheet.name)}".rstrip("-")
        yield f"{OWN_SHEETS}/{name}.html", file("worksheets", pages)
        start = [str(sheet.number), spreadsheet_text(sheet.name), sheet.code]
        key.append(start + worksheet.right_answers(sheet.code))
        blank.append(start + [""] * (len(key[0]) - len(start)))
    yield "answers.csv", spreadsheet(blank)
    yield "key.csv", spreadsheet(key)


def _worksheet(sheet: Sheet) -> Html:
    choice = worksheet.which_average(sheet.code)
    options = (tag("span", phrase("○ "), option) for option in choice.options)
    why = tag("div", *options, tag("span", _say("why")), class_="why")
    opening = html(_name_line(sheet.name), note(_say("instructions")))
    room = tag("div", line(_say("answer"), tag("span", class_="blank")), class_="room")
    first = tag("section", prompt_html(1, choice), why, tag("div", class_="why"))
    return _pages(sheet, "worksheets", opening, first, lambda problem: [room])


def _key(sheet: Sheet) -> Html:
    choice = worksheet.which_average(sheet.code)
    answer = line(tag("b", _say("answer")), Html(" "), choice.reasons[choice.right - 1])
    first = tag("section", prompt_html(1, choice), answer)
    return _pages(sheet, "answer-key", line(sheet.name), first, _worked_and_mistaken)


def _pages(
    sheet: Sheet, kind: str, opening: Html, first: Html, filling: Callable[[Question], list[Html]]
) -> Html:
    """A page for each metric. The choice of an average comes once, before any score is seen."""
    by_metric: dict[Phrase, list[Html]] = defaultdict(list)
    for number, problem in enumerate(worksheet.scores_to_work_out(sheet.code), start=2):
        beside, *below = filling(problem)
        columns = tag("div", problem.table_view().markup, beside, class_="columns")
        section = tag("section", prompt_html(number, problem), columns, *below)
        by_metric[metric_name(problem.asked.working.recipe)].append(section)
    next(iter(by_metric.values())).insert(0, first)
    pages = []
    for metric, sections in by_metric.items():
        label = note(_say("label", number=sheet.number, metric=metric, seed=sheet.seed))
        pages.append(_page(kind, label, opening, *sections))
    return html(*pages)


def _worked_and_mistaken(problem: Question) -> list[Html]:
    """The solution; and the number that each known mistake gives, to look an answer up in."""
    right, by_number = decimal(problem.asked, KEY_PLACES), defaultdict(list)
    for slip in sorted(problem.slips, key=lambda slip: round(slip.value, KEY_PLACES)):
        by_number[decimal(slip.value, KEY_PLACES)].append(slip.title)
    # Micro is the same for every metric, and the right number is no sign of a mistake.
    by_number.pop(right, None)
    items = (
        tag("li", tag("b", arithmetic(number)), tag("span", joined(titles, _say("or"))))
        for number, titles in by_number.items()
    )
    answer = line(tag("b", _say("answer"), Html(" "), arithmetic(right)), style="font-size:1.25em")
    return [tag("div", problem.worked().markup, answer), line(_say("mistakes")), tag("ul", *items)]


def _page(kind: str, label: Html, *content: Html) -> Html:
    header = tag("header", tag("h1", _say(f"titles.{kind}")), label)
    return tag("article", header, *content, class_="key" if kind.endswith("key") else "sheet")


def _name_line(name: str) -> Html:
    return line(_say("name"), Html(" "), tag("b", name) if name else tag("span", class_="blank"))


def _say(key: str, **values: object) -> Phrase:
    return say(f"workshop.sheets.{key}", **values)
