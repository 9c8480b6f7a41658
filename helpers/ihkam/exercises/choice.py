"""Multiple choice with a reason for every option, alone or as the rounds of a quiz."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from ihkam.exercises.exercise import TINTS, Exercise, Script, Verdict, own_words, unreadable, wrong
from ihkam.exercises.saved import Store, key_for
from ihkam.views.markup import CLEAR, Html, View, callout, html, line, line_view, stacked, tag
from ihkam.views.tables import Table
from ihkam.wording import Phrase, joined, listing, phrase, refusal, say
from ihkam.wording.phrases import as_written
from ihkam.wording.typed import as_typed

# For each question, the number of the option chosen, if any.
Picks = list[int | None]


class Choice(Exercise):
    """Options are numbered from 1; `right` is the number of the right one."""

    _when_blank = "exercises.no_choice"

    def __init__(self, script: Script, right: int, given: View = Exercise.given) -> None:
        self.follow(script)
        self.right, self.given = right, given
        self.options = [script.fill(option) for option, _ in script.entry["options"]]
        self.reasons = [script.fill(reason) for _, reason in script.entry["options"]]

    @property
    def quiz_options(self) -> list[Phrase]:
        """With a way to say "I don't know", so that a guess is not taken for a belief."""
        return [*self.options, say("quiz.unsure")]

    def _judge(self, answer: Any) -> Verdict:
        typed = as_typed(answer)
        if typed is None or typed.value not in range(1, len(self.options) + 1):
            return unreadable(say("exercises.not_an_option", last=len(self.options)))
        if (number := int(typed.value)) == self.right:
            return Verdict("right", (self.reasons[number - 1],))
        title = say("mistakes.titles.option", option=self.options[number - 1])
        return wrong(title, self.reasons[number - 1], mistakes=[f"option-{number}"])

    def still_form(self, answer: Any = None) -> View:
        lines = (phrase("({n}) {text}", n=n, text=text) for n, text in enumerate(self.options, 1))
        return stacked(*map(line_view, lines))

    def worked(self) -> View:
        rows = [(self._marked(at), reason) for at, reason in enumerate(self.reasons, start=1)]
        markup = html(*(line(tag("b", option), line(reason)) for option, reason in rows))
        return View(markup, "\n".join(f"{option}\n  {reason}" for option, reason in rows))

    def mark_html(self, answer: int | None) -> Html:
        # "I don't know" is not one of the question's own options, so it comes back as unreadable.
        status = self.check(answer).status
        return callout(say(f"quiz.marks.{status}"), colour=TINTS.get(status, CLEAR))

    def reasons_html(self, answer: int | None) -> Html:
        """Why the chosen option is wrong, if it is, and why the right one is right."""
        boxes = []
        for number, reason in enumerate(self.reasons, start=1):
            if number in (self.right, answer):
                colour = TINTS[self.check(number).status]
                boxes.append(callout(tag("b", self._marked(number)), line(reason), colour=colour))
        return html(*boxes)

    def _marked(self, number: int) -> Phrase:
        return joined([phrase("✓" if number == self.right else "✗"), self.options[number - 1]])


class OwnChoice(Choice):
    """A choice in a teacher's words. An option can be given by its text too."""

    def __init__(self, prompt: Phrase, options: dict[str, str], right: str) -> None:
        Exercise.__init__(self, key_for("choice", str(prompt), list(options), right), prompt)
        self.options = list(map(as_written, options))
        self.reasons = list(map(as_written, options.values()))
        self.right = 1 + list(options).index(right)
        pairs = [list(pair) for pair in options.items()]
        self.problem = {"kind": "choice", "prompt": prompt, "options": pairs, "right": right}

    def _judge(self, answer: Any) -> Verdict:
        is_text = isinstance(answer, str) and answer in self.options
        return super()._judge(1 + self.options.index(answer) if is_text else answer)


def choice(prompt: str, options: Mapping[str, str], *, right: str) -> Choice:
    """A multiple choice. `options` gives each option's text, and why it is right or wrong."""
    asked = own_words(prompt)
    is_table = isinstance(options, Mapping) and len(options) >= 2
    if not is_table or not all(isinstance(text, str) for pair in options.items() for text in pair):
        raise refusal("exercises.bad_options")
    if not isinstance(right, str) or right not in options:
        raise refusal("exercises.bad_right", given=repr(right), known=listing(list(options)))
    return OwnChoice(asked, {str(text): str(why) for text, why in options.items()}, str(right))


class Quiz(list[Choice]):
    """Questions that are asked twice: before the lessons, and after them."""

    def as_round(self, saved: Any) -> Picks:
        """Whatever is not the number of an option is no answer."""
        if not isinstance(saved, list) or len(saved) != len(self):
            return [None] * len(self)
        return [
            answer if type(answer) is int and 1 <= answer <= len(question.quiz_options) else None
            for question, answer in zip(self, saved, strict=True)
        ]

    def handed_in(self, key: str) -> Picks | None:
        """The first time that a round was handed in, in either language."""
        rounds = (self.as_round(one.answer) for one in Store(key).everywhere().attempts)
        return next((answers for answers in rounds if None not in answers), None)

    def marked(self, answers: Picks | None) -> list[bool]:
        return [one.right == answer for one, answer in zip(self, answers or (), strict=False)]

    def prompted(self, parts: Iterable[Html]) -> Html:
        """Each question's prompt, with its part under it."""
        numbered = zip(count(1), self, parts)
        return html(*(html(prompt_html(number, one), part) for number, one, part in numbered))

    def questions_html(self, answers: Picks | None = None) -> Html:
        def options(question: Choice, chosen: int | None) -> Html:
            signs = (phrase("● " if number == chosen else "○ ") for number in count(1))
            return html(*map(line, signs, question.quiz_options))

        return self.prompted(map(options, self, self.as_round(answers)))

    def answers_html(self) -> Html:
        return self.prompted(tag("blockquote", question.worked().markup) for question in self)

    def results_html(self, before: Picks | None, after: Picks) -> Html:
        columns = []
        for answers in (before, after):
            total = self.total(sum(self.marked(answers)) if answers else None)
            columns.append([*map(Choice.mark_html, self, self.as_round(answers)), total])
        return self.results_layout(columns, map(Choice.reasons_html, self, after))

    def results_layout(self, columns: Sequence[Sequence[str]], reasons: Iterable[Html]) -> Html:
        """The columns are the two rounds: a mark for each question, and then the total."""
        topics = [_numbered(at, one._script["topic"]) for at, one in enumerate(self, start=1)]
        rows = list(zip([*topics, say("quiz.total")], *columns, strict=True))
        table = Table(["", say("quiz.before"), say("quiz.after")], rows)
        return html(table.markup, self.prompted(reasons))

    def total(self, right: int | None) -> Phrase:
        key = "quiz.marks.unattempted" if right is None else "quiz.score"
        return say(key, right=right, total=len(self))


def prompt_html(number: int, question: Exercise) -> Html:
    return line(_numbered(number, question.prompt), style="font-weight:600;margin-top:0.9em")


def _numbered(number: int, text: Phrase) -> Phrase:
    return phrase("{number}. {text}", number=number, text=text)
