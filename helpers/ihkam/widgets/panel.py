"""An exercise on screen, alone or in a drill: the task, a form, feedback, and help on request."""

import math
from time import monotonic
from typing import Any

import ipywidgets
import numpy as np

from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.open_ended import Challenge, Sentence
from ihkam.exercises.practice import Route
from ihkam.exercises.question import Question
from ihkam.exercises.saved import Progress
from ihkam.views import markup
from ihkam.views.markup import Html, View, code, html, line, note, page
from ihkam.views.values import value_text
from ihkam.widgets import display
from ihkam.widgets.display import Action, Live, button, on_change, passage, row, styled
from ihkam.widgets.editor import MatrixEditor
from ihkam.wording import say, speaking


class Panel(Live):
    """Whatever the learner enters is saved at once, and comes back when the cell is run again."""

    def __init__(self, exercise: Exercise, changed: Action | None = None) -> None:
        self.exercise, self.language = exercise, exercise.language
        self._after_change = changed or self.refresh_static_view
        self._checked_at = -math.inf
        self._store = exercise.store()
        self._name = note(code(exercise.name), class_="ihkam-name")
        self.progress = self._store.load()
        if exercise.problem and self.progress != Progress() and not self.progress.problem:
            self._store.update()  # Format 1 did not say what was asked, and a hand-in must.
        with speaking(self.language):
            self._lay_out()
            # Another panel may save another answer, so the verdict on this one's is kept here.
            is_checked = self.form and self.progress.checked
            self._verdict = exercise.check(self.form.value) if is_checked else None
            self._show()

    def check(self, amend: bool = False) -> None:
        """With `amend`, this answer takes the place of the last attempt."""
        answer, before = self.form.value, self._store.load().attempts
        self._verdict = self.exercise.check(answer)
        if self._verdict.status != "unattempted":
            self._store.attempt(answer, self._verdict.correct, amend)
        self._save(draft=answer, checked=True)
        if self.progress.attempts != before:
            self._checked_at = monotonic()

    def hint(self) -> None:
        self._save(hints=max(self.progress.hints + 1, self._store.load().hints))

    def toggle_solution(self) -> None:
        self._save(solution=True, solution_open=not self.progress.solution_open)

    def static_view(self) -> View:
        exercise, answer = self.exercise, self.form and self.form.value
        parts = [self._name, exercise.task().markup, exercise.still_form(answer).markup]
        if answer and not isinstance(answer, list):
            parts.append(line(say("exercises.you_answered", answer=value_text(answer))))
        frame = f"border:{markup.RULE};border-radius:8px;padding:0.4em 0.9em"
        return View(markup.tag("div", *parts, self._feedback(False), style=frame), repr(exercise))

    def _lay_out(self) -> None:
        self.form = self._form(self.progress.draft)
        self._task, self.feedback, self.help = (ipywidgets.HTML() for _ in range(3))
        self._hint = button(say("exercises.hint"), self.hint)
        self._solution = button(say("exercises.show_solution"), self.toggle_solution)
        check = self.form and button(say("exercises.check"), self.check, button_style="primary")
        self.buttons = row(
            *filter(None, [check, self.exercise.hints and self._hint, self._solution])
        )
        parts = filter(None, [self._task, self.form, self.buttons, self.feedback, self.help])
        self.widget = styled(ipywidgets.VBox(list(parts)), "exercise")

    def _form(self, saved: Any) -> Any:
        """A widget whose `value` can be saved as JSON; None if the answer is given in code."""
        text, label = str(saved or ""), say("widgets.your_answer")
        match self.exercise:
            case Choice(options=options):
                return display.options_field(saved, options, self._edited)
            case Challenge(start=start):
                fits = np.array(saved, dtype=object).shape == start.counts.shape
                counts = saved if fits else start.counts.tolist()
                return MatrixEditor(counts, start.labels, self._edited)
            case Sentence():
                box = ipywidgets.Textarea(text, rows=3, description=label)
                return on_change(styled(box, "sentence"), self._edited)
            case Question():
                box = on_change(ipywidgets.Text(text, description=label), self._edited)
                display.on_enter(box, self.check)
                return styled(box, "number")

    def _edited(self) -> None:
        answer = self.form.value
        # A busy kernel gets the end of an answer after Check. The start of it was no attempt.
        is_late = isinstance(answer, str) and monotonic() - self._checked_at < display.LATE_TYPING
        if is_late and answer.startswith(str(self.progress.draft)):
            self.check(amend=True)
        else:
            # Feedback on an earlier answer would be misread as feedback on this one.
            self._verdict, self._checked_at = None, -math.inf
            self._save(draft=answer, checked=False)

    def _save(self, **changes: Any) -> None:
        with speaking(self.language):
            self.progress = self._store.update(**changes)
            self._show()
            self._after_change()

    def _feedback(self, with_evidence: bool) -> Html:
        """Trying a wrong answer to read its feedback does not undo having solved it."""
        remarks = Html() if self._verdict is None else self._verdict.as_html(with_evidence)
        was_solved = self.progress.solved and not self._verdict
        return html(remarks, note(say("exercises.solved"))) if was_solved else remarks

    def _show(self) -> None:
        exercise, progress, warning = self.exercise, self.progress, self._store.warning
        marked = frozenset() if self._verdict is None else self._verdict.marked
        self._task.value = page(self._name, exercise.task(marked).markup)
        feedback = self._feedback(with_evidence=not marked)
        self.feedback.value = feedback and page(feedback)
        hints, is_open = min(progress.hints, len(exercise.hints)), progress.solution_open
        self._hint.disabled = hints == len(exercise.hints)
        self._solution.description = say(f"exercises.{'hide' if is_open else 'show'}_solution")
        solution = (
            markup.callout(exercise.worked().markup, colour=markup.BLUE) if is_open else Html()
        )
        seen = map(exercise.hint_html, range(1, hints + 1))
        self.help.value = page(*seen, solution, note(warning) if warning else Html())


class Drill(Live):
    """Problem number n is `practice(n)`, so a learner can name it to someone else."""

    def __init__(self, metric: str | None, average: str | None) -> None:
        self.route = Route(metric, average)
        self.widget = ipywidgets.VBox()
        self._show()

    @property
    def number(self) -> int | None:
        return self.route.number

    def step(self, by: int) -> None:
        with speaking(self.language):
            self.route.step(by)
            self._show()
            self._changed()

    def static_view(self) -> View:
        view = self.panel.static_view()
        return View(html(self._title, view.markup), view.text)

    def _changed(self) -> None:
        self.route.save()
        self.refresh_static_view()

    def _show(self) -> None:
        self.panel = Panel(self.route.problem(), self._changed)
        is_first = self.route.place == 0
        self.panel.buttons.children += (
            button(say("exercises.previous"), lambda: self.step(-1), disabled=is_first),
            button(say("exercises.next"), lambda: self.step(1)),
        )
        title = "exercises.problem" if self.number else "exercises.earlier_problem"
        self._title = line(say(title, number=self.number))
        self.widget.children = [passage(self._title), self.panel.widget]


def drill(metric: str | None = None, average: str | None = None) -> Drill:
    """Practice problems with a button for the next one; name a metric or average to keep to it."""
    return Drill(metric, average)
