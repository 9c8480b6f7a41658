"""An exercise on screen: the task, a form, feedback, and help on request."""

import math
from collections.abc import Callable
from time import monotonic
from typing import Any

import ipywidgets

from ihkam.exercises.exercise import Exercise
from ihkam.exercises.saved import Progress
from ihkam.exercises.verdict import Verdict, unreadable
from ihkam.views.markup import BLUE, RULE, Html, View, callout, code, html, line, note, page, tag
from ihkam.views.tables import value_text
from ihkam.widgets.display import LATE_TYPING, Live, button, row, styled
from ihkam.widgets.forms import form_for
from ihkam.wording import say, speaking


class Panel(Live):
    """Whatever the learner enters is saved at once, and comes back when the cell is run again."""

    def __init__(self, exercise: Exercise, changed: Callable[[], object] | None = None) -> None:
        self.exercise, self.language = exercise, exercise.language
        self._after_change = changed or self.refresh_static_view
        self._store = exercise.store()
        self.progress = self._store.load()
        if exercise.problem and self.progress != Progress() and not self.progress.problem:
            self._store.update()  # Format 1 did not say what was asked, and a hand-in must.
        # Another panel may save another answer, so whether this one's is checked is kept here.
        self._is_checked, self._checked_at = self.progress.checked, -math.inf
        with speaking(self.language):
            self._lay_out()
            self._show()

    def check(self) -> None:
        self._check(amend=False)

    def hint(self) -> None:
        self._save(hints=max(self.progress.hints + 1, self._store.load().hints))

    def toggle_solution(self) -> None:
        self._save(solution=True, solution_open=not self.progress.solution_open)

    def static_view(self) -> View:
        exercise, verdict = self.exercise, self._verdict()
        answer = self.form.value if self.form else None
        parts = [self._name(), exercise.task().markup, exercise.still_form(answer).markup]
        if answer and not isinstance(answer, list):
            parts.append(line(say("exercises.you_answered", answer=value_text(answer))))
        if verdict is not None:
            parts.append(verdict.as_html(with_evidence=False))
        parts.append(self._solved_before(verdict))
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
            parts.insert(1, self.form.widget)
        self.widget = styled(ipywidgets.VBox(parts), "exercise")

    def _check(self, amend: bool) -> None:
        if not self.form:
            return
        self._is_checked, verdict = True, self.exercise.check(self.form.value)
        self._save(draft=self.form.value, checked=True)
        if verdict.status != "unattempted":
            before = self.progress.attempts
            self.progress = self._store.attempt(self.form.value, verdict.correct, amend)
            if self.progress.attempts != before:
                self._checked_at = monotonic()

    def _edited(self) -> None:
        answer = self.form.value if self.form else None
        # A busy kernel gets the end of an answer after Check. The start of it was no attempt.
        is_late = isinstance(answer, str) and monotonic() - self._checked_at < LATE_TYPING
        if is_late and str(answer).startswith(str(self.progress.draft)):
            self._check(amend=True)
        else:
            # Feedback on an earlier answer would be misread as feedback on this one.
            self._is_checked, self._checked_at = False, -math.inf
            self._save(draft=answer, checked=False)

    def _save(self, **changes: Any) -> None:
        with speaking(self.language):
            self.progress = self._store.update(**changes)
            self._show()
            self._after_change()

    def _verdict(self) -> Verdict | None:
        if not (self.form and self._is_checked):
            return None
        fault = self.form.fault
        return unreadable(fault) if fault else self.exercise.check(self.form.value)

    def _name(self) -> Html:
        return note(code(self.exercise.name), class_="ihkam-name")

    def _solved_before(self, verdict: Verdict | None) -> Html:
        """Trying a wrong answer to read its feedback does not undo having solved it."""
        return note(say("exercises.solved")) if self.progress.solved and not verdict else Html()

    def _show(self) -> None:
        exercise, progress, verdict = self.exercise, self.progress, self._verdict()
        marked = frozenset() if verdict is None else verdict.marked
        self._task.value = page(self._name(), exercise.task(marked).markup)
        remarks = Html() if verdict is None else verdict.as_html(with_evidence=not marked)
        feedback = html(remarks, self._solved_before(verdict))
        self.feedback.value = feedback and page(feedback)
        hints, is_open = min(progress.hints, len(exercise.hints)), progress.solution_open
        self._hint.disabled = hints == len(exercise.hints)
        self._solution.description = say(f"exercises.{'hide' if is_open else 'show'}_solution")
        solution = callout(exercise.worked().markup, colour=BLUE) if is_open else Html()
        self.help.value = page(html(*map(exercise.hint_html, range(1, hints + 1))), solution)
        self._warning.value = page(note(self._store.warning)) if self._store.warning else ""
