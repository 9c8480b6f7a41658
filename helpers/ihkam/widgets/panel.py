"""An exercise on screen: the task, a form, feedback, and help on request."""

import math
from time import monotonic
from typing import Any

import ipywidgets

from ihkam.exercises.exercise import Exercise
from ihkam.exercises.saved import Progress
from ihkam.views.markup import BLUE, RULE, Html, View, callout, code, html, line, note, page, tag
from ihkam.views.tables import value_text
from ihkam.widgets.display import LATE_TYPING, Action, Live, button, row, styled
from ihkam.widgets.forms import form_for
from ihkam.wording import say, speaking


class Panel(Live):
    """Whatever the learner enters is saved at once, and comes back when the cell is run again."""

    def __init__(self, exercise: Exercise, changed: Action | None = None) -> None:
        self.exercise, self.language = exercise, exercise.language
        self._after_change = changed or self.refresh_static_view
        self._store = exercise.store()
        self.progress = self._store.load()
        if exercise.problem and self.progress != Progress() and not self.progress.problem:
            self._store.update()  # Format 1 did not say what was asked, and a hand-in must.
        self._checked_at = -math.inf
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
        parts = [self._name(), exercise.task().markup, exercise.still_form(answer).markup]
        if answer and not isinstance(answer, list):
            parts.append(line(say("exercises.you_answered", answer=value_text(answer))))
        parts.append(self._feedback(with_evidence=False))
        frame = f"border:{RULE};border-radius:8px;padding:0.4em 0.9em"
        return View(tag("div", *parts, style=frame), repr(exercise))

    def _lay_out(self) -> None:
        self.form = form_for(self.exercise, self.progress.draft, self._edited, self.check)
        self._task, self.feedback, self.help, self._warning = (ipywidgets.HTML() for _ in range(4))
        self._hint = button(say("exercises.hint"), self.hint)
        self._solution = button(say("exercises.show_solution"), self.toggle_solution)
        self.buttons = row(*[self._hint] * bool(self.exercise.hints), self._solution)
        parts = [self._task, self.buttons, self.feedback, self.help, self._warning]
        if self.form:
            check = button(say("exercises.check"), self.check, button_style="primary")
            self.buttons.children = (check, *self.buttons.children)
            parts.insert(1, self.form)
        self.widget = styled(ipywidgets.VBox(parts), "exercise")

    def _edited(self) -> None:
        answer = self.form.value
        # A busy kernel gets the end of an answer after Check. The start of it was no attempt.
        is_late = isinstance(answer, str) and monotonic() - self._checked_at < LATE_TYPING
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

    def _name(self) -> Html:
        return note(code(self.exercise.name), class_="ihkam-name")

    def _feedback(self, with_evidence: bool) -> Html:
        """Trying a wrong answer to read its feedback does not undo having solved it."""
        verdict = self._verdict
        remarks = Html() if verdict is None else verdict.as_html(with_evidence)
        was_solved = self.progress.solved and not verdict
        return html(remarks, note(say("exercises.solved"))) if was_solved else remarks

    def _show(self) -> None:
        exercise, progress, verdict = self.exercise, self.progress, self._verdict
        marked = frozenset() if verdict is None else verdict.marked
        self._task.value = page(self._name(), exercise.task(marked).markup)
        feedback = self._feedback(with_evidence=not marked)
        self.feedback.value = feedback and page(feedback)
        hints, is_open = min(progress.hints, len(exercise.hints)), progress.solution_open
        self._hint.disabled = hints == len(exercise.hints)
        self._solution.description = say(f"exercises.{'hide' if is_open else 'show'}_solution")
        solution = callout(exercise.worked().markup, colour=BLUE) if is_open else Html()
        self.help.value = page(html(*map(exercise.hint_html, range(1, hints + 1))), solution)
        self._warning.value = page(note(self._store.warning)) if self._store.warning else ""
