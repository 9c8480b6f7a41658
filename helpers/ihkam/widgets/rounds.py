"""The two rounds of a quiz on screen. Nothing is marked until the second is handed in."""

import ipywidgets

from ihkam.exercises.choice import Picks, Quiz, prompt_html
from ihkam.exercises.saved import Store
from ihkam.views.markup import View, callout, note, page
from ihkam.widgets.display import Live, button, notice_view, options_field, passage, row, styled
from ihkam.wording import say


class Round(Live):
    """Each choice is saved at once. A round is handed in once, in either language."""

    key: str

    def __init__(self, quiz: Quiz) -> None:
        self.quiz, self._store = quiz, Store(self.key)
        drafts = zip(quiz, quiz.as_round(self._store.everywhere().draft), strict=True)
        self.fields = [options_field(at, one.quiz_options, self._changed) for one, at in drafts]
        self.notice = ipywidgets.HTML()
        self.widget = styled(ipywidgets.VBox(), "exercise")
        self._show()

    @property
    def answers(self) -> Picks:
        return [field.value for field in self.fields]

    @property
    def handed_in(self) -> bool:
        """Looks afresh, since the round may be open in another notebook too."""
        return bool(self.quiz.handed_in(self.key))

    def hand_in(self) -> None:
        if self.outcome() is None:
            if None in self.answers:
                blank = self.answers.index(None) + 1
                self.notice.value = page(callout(say("quiz.unanswered", number=blank)))
                return
            self._store.attempt(self.answers)
        self._show()
        self.refresh_static_view()

    def outcome(self) -> View | None:
        """What the learner sees once the round is over; None until then."""
        raise NotImplementedError

    def static_view(self) -> View:
        text = "\n".join(question.prompt for question in self.quiz)
        return self.outcome() or View(self.quiz.questions_html(self.answers), text)

    def _changed(self) -> None:
        if self.fields[0].disabled:
            return
        if self.outcome():
            self._show()
        else:
            self._store.update(draft=self.answers)
            self._warn()
        self.refresh_static_view()

    def _warn(self) -> None:
        self.notice.value = page(note(self._store.warning)) if self._store.warning else ""

    def _show(self) -> None:
        # The questions stay once handed in, so that the page does not jump under the learner.
        outcome = self.outcome()
        answers = self.quiz.handed_in(self.key) or self.answers
        parts = []
        for at, field in enumerate(self.fields):
            field.disabled, field.value = bool(outcome), answers[at]
            parts += [passage(prompt_html(at + 1, self.quiz[at])), field]
        if outcome:
            parts.append(passage(outcome.markup))
        else:
            parts.append(row(button(say("quiz.hand_in"), self.hand_in, button_style="primary")))
        self.widget.children = [*parts, self.notice]
        self._warn()


class EntryRound(Round):
    """Shuts when the exit round is handed in, since that shows the answers."""

    key = "quiz.entry"

    def outcome(self) -> View | None:
        if self.quiz.handed_in(ExitRound.key):
            return notice_view("quiz.shown" if self.handed_in else "quiz.too_late")
        return notice_view("quiz.kept") if self.handed_in else None


class ExitRound(Round):
    """Stays shut until it is asked for, so that Run All on the first day does not offer it."""

    key = "quiz.exit"

    def outcome(self) -> View | None:
        before, after = map(self.quiz.handed_in, (EntryRound.key, self.key))
        return View(self.quiz.results_html(before, after), say("quiz.handed_in")) if after else None

    def static_view(self) -> View:
        is_begun = any(self.answers) or self.handed_in
        return super().static_view() if is_begun else notice_view("quiz.later")

    def _show(self) -> None:
        if any(self.answers) or self.handed_in:
            super()._show()
        else:
            opener = row(button(say("quiz.open"), super()._show))
            self.widget.children = [passage(self.static_view().markup), opener]
