"""Lay out worksheets, their answer key and the quiz on A4 pages."""

from collections.abc import Sequence
from typing import NamedTuple

from ihkam.commands.documents import document, style_sheet
from ihkam.course import quiz
from ihkam.exercises.question import Question
from ihkam.exercises.quiz import answers_html, prompt_html, questions_html
from ihkam.views.markup import Html, arithmetic, html, line, note, tag
from ihkam.views.numbers import decimal
from ihkam.views.working import metric_name
from ihkam.wording import Phrase, joined, say

PLACES = 3


class Sheet(NamedTuple):
    number: int
    name: str
    seed: str
    problems: Sequence[Question]


def printed(sheets: Sequence[Sheet]) -> dict[str, str]:
    """The files of one language, by name. What learners get is never in a file with answers."""
    questions = quiz.questions()
    quiz_page = html(_name_line(""), line(_say("round")), questions_html(questions))
    files = {
        "worksheets": [_worksheet(sheet) for sheet in sheets],
        "answer-key": [_key(sheet) for sheet in sheets],
        "quiz": [_page(_say("titles.quiz"), Html(), quiz_page)],
        "quiz-key": [_page(_say("titles.quiz-key"), Html(), answers_html(questions), kind="key")],
    }
    style = style_sheet("sheets.css")
    return {
        f"{name}.html": document(_say(f"titles.{name}"), style, *pages)
        for name, pages in files.items()
    }


def _worksheet(sheet: Sheet) -> Html:
    room = tag("div", line(_say("answer"), tag("span", class_="blank")), class_="room")
    problems = (_problem(n, problem, room) for n, problem in enumerate(sheet.problems, start=1))
    opening = html(_name_line(sheet.name), note(_say("instructions")))
    return _page(_say("titles.worksheets"), _label(sheet), opening, *problems)


def _key(sheet: Sheet) -> Html:
    problems = (
        _problem(number, problem, _worked(problem), _mistakes(problem))
        for number, problem in enumerate(sheet.problems, start=1)
    )
    title = _say("titles.answer-key")
    return _page(title, _label(sheet), line(sheet.name), *problems, kind="key")


def _worked(problem: Question) -> Html:
    answer = tag("b", _say("answer"), Html(" "), arithmetic(decimal(problem.asked, PLACES)))
    return tag("div", problem.worked().markup, line(answer, style="font-size:1.25em"))


def _mistakes(problem: Question) -> Html:
    """The number that each known mistake gives, in order, to look a learner's answer up in."""
    by_number: dict[str, list[Phrase]] = {}
    for slip in sorted(problem.slips, key=lambda slip: round(slip.value, PLACES)):
        by_number.setdefault(decimal(slip.value, PLACES), []).append(slip.title)
    # Micro is the same for every metric, and the right number is no sign of a mistake.
    by_number.pop(decimal(problem.asked, PLACES), None)
    items = (
        tag("li", tag("b", arithmetic(number)), tag("span", joined(titles, _say("or"))))
        for number, titles in by_number.items()
    )
    return html(line(_say("mistakes")), tag("ul", *items))


def _problem(number: int, problem: Question, beside: Html, *below: Html) -> Html:
    columns = tag("div", problem.table_view().markup, beside, class_="columns")
    return tag("section", prompt_html(number, problem), columns, *below)


def _page(title: Phrase, label: Html, *content: Html, kind: str = "sheet") -> Html:
    return tag("article", tag("header", tag("h1", title), label), *content, class_=kind)


def _label(sheet: Sheet) -> Html:
    metric = metric_name(sheet.problems[0].asked.working.recipe)
    return note(_say("label", number=sheet.number, metric=metric, seed=sheet.seed))


def _name_line(name: str) -> Html:
    return line(_say("name"), Html(" "), tag("b", name) if name else tag("span", class_="blank"))


def _say(key: str, **values: object) -> Phrase:
    return say(f"workshop.sheets.{key}", **values)
