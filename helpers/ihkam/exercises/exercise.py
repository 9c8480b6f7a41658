"""What every kind of exercise has: a task, a check, graded hints and a solution."""

from collections.abc import Sequence
from typing import Any

import ihkam
from ihkam.exercises.answers import is_blank
from ihkam.exercises.saved import Store, in_a_notebook
from ihkam.exercises.verdict import Positions, Verdict, unattempted
from ihkam.matrix import ConfusionMatrix
from ihkam.views.markup import Html, View, callout, html, line, line_view, tag
from ihkam.views.matrix import matrix_html
from ihkam.views.tables import value_text
from ihkam.wording import Phrase, entry, language, phrase, refusal, say, speaking


class Exercise:
    """Shows itself as a widget. In code, use `check`, `hint` and `solution`.

    People call it by its `name`, and its answers are saved under its `key`. It speaks the
    `language` that it was made in.
    """

    name: str
    key: str
    language: str
    prompt: Phrase
    hints: Sequence[Phrase] = ()
    matrix: Any = None
    given: View | None = None
    _when_blank = "exercises.no_answer"
    _hints_given = 0

    def check(self, answer: Any = None) -> Verdict:
        with speaking(self.language):
            return unattempted(self._when_blank) if is_blank(answer) else self._judge(answer)

    def recheck(self, saved: Any) -> Verdict:
        """Judge an answer that was saved or handed in. Nothing is run or written."""
        return self.check(saved)

    def _judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    @property
    def problem(self) -> dict[str, Any] | None:
        """The plain data that makes it again; None if its name in the course is enough."""
        return None

    def store(self) -> Store:
        return Store(self.key, name=self.name, problem=self.problem)

    def worked(self) -> View:
        """The solution, as a piece of a page."""
        raise NotImplementedError

    def still_form(self, answer: Any = None) -> View:
        """What stands in for the form on a page without a widget."""
        return View(Html(), "")

    def hint(self) -> View:
        """The next hint; each gives more away than the one before."""
        number = self._hints_given = min(self._hints_given + 1, len(self.hints))
        if in_a_notebook():
            self.store().update(hints=max(number, self.store().load().hints))
        with speaking(self.language):
            if not self.hints:
                return line_view(say("exercises.no_hints"))
            return View(self.hint_html(number), self.hints[number - 1])

    def solution(self) -> View:
        if in_a_notebook():
            self.store().update(solution=True)
        with speaking(self.language):
            return self.worked()

    def hint_html(self, number: int) -> Html:
        title = say("exercises.hint_number", number=number, total=len(self.hints))
        return callout(tag("b", title), Html(" "), self.hints[number - 1])

    def table_view(self, marked: Positions = frozenset()) -> View:
        """What the exercise gives to work from."""
        if self.given is not None or self.matrix is None:
            return self.given or View(Html(), "")
        if isinstance(self.matrix, ConfusionMatrix):
            return View(
                matrix_html(self.matrix.counts, self.matrix.labels, marked), repr(self.matrix)
            )
        return View(Html(self.matrix._repr_html_()), repr(self.matrix))

    def task(self, marked: Positions = frozenset()) -> View:
        """The prompt and its table, as a piece of a page."""
        table = self.table_view(marked)
        markup = html(line(self.prompt, style="font-weight:600"), table.markup)
        return View(markup, f"{self.prompt}\n{table.text}".strip())

    def __repr__(self) -> str:
        with speaking(self.language):
            return f"{self.task().text}\n{self.still_form().text}".strip()

    def _ipython_display_(self) -> None:
        ihkam.Panel(self)._ipython_display_()


class Script:
    """One exercise's wording in the catalogue, with computed values to fill it in."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.entry: dict[str, Any] = entry(key)
        self._values = {name: value_text(value) for name, value in values.items()}

    def fill(self, template: str) -> Phrase:
        return phrase(template, **self._values)

    def __getitem__(self, name: str) -> Phrase:
        return self.fill(self.entry[name])

    def each(self, name: str) -> list[Phrase]:
        return [self.fill(template) for template in self.entry[name]]

    def set_out(self, exercise: Exercise) -> None:
        """Give an exercise its name, prompt and hints."""
        exercise.key, exercise.prompt, exercise.language = self.key, self["prompt"], language()
        exercise.name = name_of(self.key)
        if "hints" in self.entry:
            exercise.hints = self.each("hints")


def name_of(key: str) -> str:
    """`1-rare-vote` for `lesson1.rare_vote`; a key that ends in a digest keeps half of it."""
    name = key.removeprefix("lesson").replace(".", "-").replace("_", "-")
    return name[:-8] if key.startswith(("question.", "choice.")) else name


def as_written(text: str) -> Phrase:
    """A teacher's words, in which no brace, backtick or tag has a meaning."""
    return phrase("{text}", text=str(text))


def check_prompt(prompt: object) -> None:
    if not isinstance(prompt, str) or is_blank(prompt):
        raise refusal("exercises.bad_prompt", given=repr(prompt))
