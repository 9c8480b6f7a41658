"""What every kind of exercise has: a task, a check, graded hints and a solution."""

from collections.abc import Sequence
from typing import Any

import ihkam
from ihkam.exercises.verdict import Cells, Verdict
from ihkam.matrix import ConfusionMatrix
from ihkam.views.markup import Html, View, callout, html, line, tag
from ihkam.views.matrix import matrix_html
from ihkam.views.tables import value_text
from ihkam.wording import Phrase, entry, phrase, say


class Exercise:
    """Shows itself as a widget. In code, use `check`, `hint` and `solution`."""

    key: str
    prompt: Phrase
    hints: Sequence[Phrase]
    matrix: Any = None
    given: View | None = None
    _hints_given = 0

    def check(self, answer: Any = None) -> Verdict:
        raise NotImplementedError

    def worked(self) -> View:
        """The solution, as a piece of a page."""
        raise NotImplementedError

    def blank_form(self) -> View:
        """What stands in for the form on a page without a widget."""
        return View(Html(), "")

    def hint(self) -> View:
        """The next hint; each gives more away than the one before."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        return View(self.hint_html(self._hints_given), self.hints[self._hints_given - 1])

    def solution(self) -> View:
        return self.worked()

    def hint_html(self, number: int) -> Html:
        title = say("exercises.hint_number", number=number, total=len(self.hints))
        return callout(tag("b", title), Html(" "), self.hints[number - 1])

    def table_view(self, marked: Cells = frozenset()) -> View:
        """What the exercise gives to work from."""
        if self.given is not None or self.matrix is None:
            return self.given or View(Html(), "")
        if isinstance(self.matrix, ConfusionMatrix):
            return View(
                matrix_html(self.matrix.counts, self.matrix.labels, marked), repr(self.matrix)
            )
        return View(Html(self.matrix._repr_html_()), repr(self.matrix))

    def task(self, marked: Cells = frozenset()) -> View:
        """The prompt and its table, as a piece of a page."""
        table = self.table_view(marked)
        markup = html(line(self.prompt, style="font-weight:600"), table.markup)
        return View(markup, f"{self.prompt}\n{table.text}".strip())

    def __repr__(self) -> str:
        return f"{self.task().text}\n{self.blank_form().text}".strip()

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
        exercise.key, exercise.prompt = self.key, self["prompt"]
        if "hints" in self.entry:
            exercise.hints = self.each("hints")
