"""An exercise on screen: the task, a form, feedback, and help on request."""

from dataclasses import replace

import ipywidgets

from ihkam.exercises.exercise import Exercise
from ihkam.exercises.saved import FOLDER, Progress, Store
from ihkam.exercises.verdict import Verdict
from ihkam.views.markup import BLUE, RULE, Html, View, callout, html, line, note, page, tag
from ihkam.views.tables import value_text
from ihkam.widgets.display import Live, button, row, styled
from ihkam.widgets.forms import form_for
from ihkam.wording import say


class Panel(Live):
    """Whatever the learner enters is saved at once, and comes back when the cell is run again."""

    def __init__(self, exercise: Exercise, inside: Live | None = None) -> None:
        self._outermost = inside or self
        self.exercise, self._store = exercise, Store(exercise.key)
        self.progress = self._store.load()
        self.form = form_for(exercise, self.progress.answer, self._changed, self.check)
        self._task, self.feedback, self.help, self._warning = (ipywidgets.HTML() for _ in range(4))
        self._hint = button(say("exercises.hint"), self.hint)
        self._solution = button(say("exercises.show_solution"), self.toggle_solution)
        self.buttons = row(self._hint, self._solution)
        parts = [self._task, self.buttons, self.feedback, self.help, self._warning]
        if self.form:
            check = button(say("exercises.check"), self.check, button_style="primary")
            self.buttons.children = (check, *self.buttons.children)
            parts.insert(1, self.form.widget)
        self.widget = styled(ipywidgets.VBox(parts), "exercise")
        self._show(self._verdict())

    def check(self) -> None:
        if self.form:
            self._record(replace(self.progress, answer=self.form.value, checked=True))

    def hint(self) -> None:
        self._record(replace(self.progress, hints=self.progress.hints + 1))

    def toggle_solution(self) -> None:
        self._record(replace(self.progress, solution=not self.progress.solution))

    def static_view(self) -> View:
        parts = [self.exercise.task().markup, self.exercise.blank_form().markup]
        if self.progress.answer:
            parts.append(
                line(say("exercises.you_answered", answer=value_text(self.progress.answer)))
            )
        if (verdict := self._verdict()) is not None:
            parts.append(verdict.as_html(with_evidence=False))
        parts.append(self._solved_before(verdict))
        frame = f"border:{RULE};border-radius:8px;padding:0.4em 0.9em"
        return View(tag("div", *parts, style=frame), repr(self.exercise))

    def _changed(self) -> None:
        # Feedback on an earlier answer would be misread as feedback on this one.
        if self.form:
            self._record(replace(self.progress, answer=self.form.value, checked=False))

    def _record(self, progress: Progress) -> None:
        self.progress = progress
        verdict = self._verdict()
        progress.solved |= bool(verdict)
        try:
            self._store.save(progress)
        except OSError as error:
            unsaved = say("exercises.not_saved", folder=FOLDER, cause=error.strerror)
            self._warning.value = page(note(unsaved))
        self._show(verdict)
        self._outermost.refresh_static_view()

    def _verdict(self) -> Verdict | None:
        if not (self.form and self.progress.checked):
            return None
        fault = self.form.fault
        return Verdict("unreadable", (fault,)) if fault else self.exercise.check(self.form.value)

    def _solved_before(self, verdict: Verdict | None) -> Html:
        """Trying a wrong answer to read its feedback does not undo having solved it."""
        return note(say("exercises.solved")) if self.progress.solved and not verdict else Html()

    def _show(self, verdict: Verdict | None) -> None:
        exercise, progress = self.exercise, self.progress
        marked = frozenset() if verdict is None else verdict.marked
        self._task.value = page(exercise.task(marked).markup)
        remarks = Html() if verdict is None else verdict.as_html(with_evidence=not marked)
        feedback = html(remarks, self._solved_before(verdict))
        self.feedback.value = feedback and page(feedback)
        hints = min(progress.hints, len(exercise.hints))
        self._hint.disabled = hints == len(exercise.hints)
        self._solution.description = say(
            f"exercises.{'hide' if progress.solution else 'show'}_solution"
        )
        solution = callout(exercise.worked().markup, colour=BLUE) if progress.solution else Html()
        self.help.value = page(html(*map(exercise.hint_html, range(1, hints + 1))), solution)
