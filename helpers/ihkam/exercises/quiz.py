"""A quiz: the rounds that were handed in, its questions on a page, and the results."""

from collections.abc import Iterable, Sequence
from typing import Any

from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.saved import Store
from ihkam.views import markup
from ihkam.views.markup import Html, callout, html, line, tag
from ihkam.views.tables import Table
from ihkam.wording import Phrase, phrase, say

# For each question, the number of the option chosen, if any.
Picks = list[int | None]


def options(question: Choice) -> list[Phrase]:
    """With a way to say "I don't know", so that a guess is not taken for a belief."""
    return [*question.options, say("quiz.unsure")]


def as_round(saved: Any, questions: Sequence[Choice]) -> Picks:
    """Whatever is not the number of an option is no answer."""
    if not isinstance(saved, list) or len(saved) != len(questions):
        return [None] * len(questions)
    return [
        answer if type(answer) is int and 1 <= answer <= len(options(question)) else None
        for question, answer in zip(questions, saved, strict=True)
    ]


def handed_in(key: str, questions: Sequence[Choice]) -> Picks | None:
    """The first time that a round was handed in, in either language."""
    rounds = (as_round(one.answer, questions) for one in Store(key).everywhere().attempts)
    return next((answers for answers in rounds if None not in answers), None)


def prompt_html(number: int, question: Exercise) -> Html:
    return line(_numbered(number, question.prompt), style="font-weight:600;margin-top:0.9em")


def questions_html(questions: Sequence[Choice], answers: Picks | None = None) -> Html:
    parts = []
    for index, question in enumerate(questions):
        chosen = answers[index] if answers else None
        parts.append(prompt_html(index + 1, question))
        for number, option in enumerate(options(question), start=1):
            parts.append(line(phrase("● " if number == chosen else "○ "), option))
    return html(*parts)


def answers_html(questions: Sequence[Choice]) -> Html:
    """Each question with a reason for every option."""
    return html(
        *(
            html(prompt_html(number, question), tag("blockquote", question.worked().markup))
            for number, question in enumerate(questions, start=1)
        )
    )


def results_html(questions: Sequence[Choice], before: Picks, after: Picks) -> Html:
    columns = (
        [*map(mark_html, questions, picks), _total(questions, picks)] for picks in (before, after)
    )
    marks = zip(*columns, strict=True)
    return results_layout(questions, marks, list(map(reasons_html, questions, after)))


def results_layout(
    questions: Sequence[Choice], marks: Iterable[Sequence[str]], reasons: Sequence[Html]
) -> Html:
    """`marks` has a before and an after for each question, and then for the total."""
    topics = [_numbered(at, say(f"{one.key}.topic")) for at, one in enumerate(questions, start=1)]
    rows = [[name, *both] for name, both in zip([*topics, say("quiz.total")], marks, strict=True)]
    table = Table(["", say("quiz.before"), say("quiz.after")], rows)
    prompts = (prompt_html(at, one) for at, one in enumerate(questions, start=1))
    return html(table.html(), *map(html, prompts, reasons))


def _numbered(number: int, text: Phrase) -> Phrase:
    return phrase("{number}. {text}", number=number, text=text)


def mark_html(question: Choice, answer: int | None) -> Html:
    # "I don't know" is not one of the question's own options, so it comes back as unreadable.
    status = question.check(answer).status
    colour = {"right": markup.GREEN, "wrong": markup.ORANGE}.get(status, markup.CLEAR)
    return callout(say(f"quiz.marks.{status}"), colour=colour)


def _total(questions: Sequence[Choice], answers: Picks) -> Phrase:
    if not any(answers):
        return say("quiz.marks.unattempted")
    right = sum(one.check(answer).correct for one, answer in zip(questions, answers, strict=True))
    return say("quiz.score", right=right, total=len(questions))


def reasons_html(question: Choice, answer: int | None) -> Html:
    """Why the chosen option is wrong, if it is, and why the right one is right."""
    boxes = []
    for number, option in enumerate(question.options, start=1):
        verdict = question.check(number)
        if verdict.correct or number == answer:
            sign, colour = ("✓ ", markup.GREEN) if verdict.correct else ("✗ ", markup.ORANGE)
            title = tag("b", phrase(sign), option)
            boxes.append(callout(title, *map(line, verdict.remarks), colour=colour))
    return html(*boxes)
