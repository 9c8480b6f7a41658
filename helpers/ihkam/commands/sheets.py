"""Lay out worksheets, their answer key and the quiz on A4 pages."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ihkam.commands.documents import document, style_sheet
from ihkam.course import quiz
from ihkam.course.worksheet import scores_to_work_out, which_average
from ihkam.exercises.question import Question
from ihkam.exercises.quiz import answers_html, prompt_html, questions_html
from ihkam.views.markup import Html, arithmetic, html, line, note, tag
from ihkam.views.numbers import decimal
from ihkam.views.working import metric_name
from ihkam.wording import Phrase, joined, phrase, say

KEY_PLACES = 3
OWN_SHEETS = "sheets"


class Sheet(NamedTuple):
    number: int
    name: str
    seed: str
    code: str


def printed(sheets: Sequence[Sheet]) -> dict[str, str]:
    """The files of one language, by name. What learners get is never in a file with answers."""
    questions = quiz.questions()
    quiz_page = html(_name_line(""), line(_say("round")), questions_html(questions))
    worksheets = [_worksheet(sheet) for sheet in sheets]
    files = {
        "worksheets": worksheets,
        "answer-key": [_key(sheet) for sheet in sheets],
        "quiz": [_page("quiz", Html(), quiz_page)],
        "quiz-key": [_page("quiz-key", Html(), answers_html(questions))],
    }
    style = style_sheet("sheets.css")
    for_all = {
        f"{name}.html": document(_say(f"titles.{name}"), style, *pages)
        for name, pages in files.items()
    }
    return for_all | {
        _own_file(sheet): document(_say("titles.worksheets"), style, pages)
        for sheet, pages in zip(sheets, worksheets, strict=True)
    }


def _own_file(sheet: Sheet) -> str:
    name = "-".join([f"{sheet.number:03}", *re.findall(r"\w+", sheet.name)])
    return f"{OWN_SHEETS}/{name[:50]}.html"


def _worksheet(sheet: Sheet) -> Html:
    choice = which_average(sheet.code)
    options = (tag("span", phrase("○ "), option) for option in choice.options)
    why = tag("div", *options, tag("span", _say("why")), class_="why")
    opening = html(_name_line(sheet.name), note(_say("instructions")))
    room = tag("div", line(_say("answer"), tag("span", class_="blank")), class_="room")
    first = tag("section", prompt_html(1, choice), why, tag("div", class_="why"))
    return _pages(sheet, "worksheets", opening, first, lambda problem: [room])


def _key(sheet: Sheet) -> Html:
    choice = which_average(sheet.code)
    (right,) = filter(None, map(choice.check, choice.options))
    first = tag(
        "section", prompt_html(1, choice), line(tag("b", _say("answer")), Html(" "), *right.remarks)
    )
    return _pages(
        sheet, "answer-key", line(sheet.name), first, lambda one: [_worked(one), _mistakes(one)]
    )


def _pages(
    sheet: Sheet, kind: str, opening: Html, first: Html, filling: Callable[[Question], list[Html]]
) -> Html:
    """A page for each metric. The choice of an average comes once, before any score is seen."""
    by_metric: dict[Phrase, list[Html]] = {}
    for number, problem in enumerate(scores_to_work_out(sheet.code), start=2):
        beside, *below = filling(problem)
        columns = tag("div", problem.table_view().markup, beside, class_="columns")
        sections = by_metric.setdefault(metric_name(problem.asked.working.recipe), [])
        sections += [first] if number == 2 else []
        sections.append(tag("section", prompt_html(number, problem), columns, *below))
    pages = []
    for metric, sections in by_metric.items():
        label = note(_say("label", number=sheet.number, metric=metric, seed=sheet.seed))
        pages.append(_page(kind, label, opening, *sections))
    return html(*pages)


def _worked(problem: Question) -> Html:
    answer = tag("b", _say("answer"), Html(" "), arithmetic(decimal(problem.asked, KEY_PLACES)))
    return tag("div", problem.worked().markup, line(answer, style="font-size:1.25em"))


def _mistakes(problem: Question) -> Html:
    """The number that each known mistake gives, in order, to look a learner's answer up in."""
    by_number: dict[str, list[Phrase]] = {}
    for slip in sorted(problem.slips, key=lambda slip: round(slip.value, KEY_PLACES)):
        by_number.setdefault(decimal(slip.value, KEY_PLACES), []).append(slip.title)
    # Micro is the same for every metric, and the right number is no sign of a mistake.
    by_number.pop(decimal(problem.asked, KEY_PLACES), None)
    items = (
        tag("li", tag("b", arithmetic(number)), tag("span", joined(titles, _say("or"))))
        for number, titles in by_number.items()
    )
    return html(line(_say("mistakes")), tag("ul", *items))


def _page(kind: str, label: Html, *content: Html) -> Html:
    header = tag("header", tag("h1", _say(f"titles.{kind}")), label)
    return tag("article", header, *content, class_="key" if kind.endswith("key") else "sheet")


def _name_line(name: str) -> Html:
    return line(_say("name"), Html(" "), tag("b", name) if name else tag("span", class_="blank"))


def _say(key: str, **values: object) -> Phrase:
    return say(f"workshop.sheets.{key}", **values)
