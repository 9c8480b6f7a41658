"""The two rounds of a quiz on screen. Nothing is marked until the second is handed in."""

from collections.abc import Sequence

import ipywidgets

from ihkam.exercises import quiz
from ihkam.exercises.choice import Choice
from ihkam.exercises.saved import Store
from ihkam.views.markup import View, callout, note, page
from ihkam.widgets.display import Live, button, passage, row, styled
from ihkam.widgets.forms import options_field
from ihkam.wording import say


class Round(Live):
    """Each choice is saved at once. A round is handed in once, in either language."""

    key: str

    def __init__(self, questions: Sequence[Choice]) -> None:
        self.questions, self._store = questions, Store(self.key)
        draft = quiz.as_round(self._store.everywhere().draft, questions)
        self.fields = [
            options_field(answer, quiz.options(question), self._changed)
            for question, answer in zip(questions, draft, strict=True)
        ]
        self.notice = ipywidgets.HTML()
        self.widget = styled(ipywidgets.VBox(), "exercise")
        self._show()

    @property
    def answers(self) -> quiz.Picks:
        return [field.value for field in self.fields]

    @property
    def handed_in(self) -> bool:
        """Looks afresh, since the round may be open in another notebook too."""
        return bool(quiz.handed_in(self.key, self.questions))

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
        text = "\n".join(question.prompt for question in self.questions)
        return self.outcome() or View(quiz.questions_html(self.questions, self.answers), text)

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
        outcome, parts = self.outcome(), []
        answers = quiz.handed_in(self.key, self.questions) or self.answers
        for index, field in enumerate(self.fields):
            field.disabled, field.value = bool(outcome), answers[index]
            parts += [passage(quiz.prompt_html(index + 1, self.questions[index])), field]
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
        if quiz.handed_in(ExitRound.key, self.questions):
            remark = say("quiz.shown" if self.handed_in else "quiz.too_late")
            return View(callout(remark), remark)
        return View(callout(say("quiz.kept")), say("quiz.kept")) if self.handed_in else None


class ExitRound(Round):
    """Stays shut until it is asked for, so that Run All on the first day does not offer it."""

    key = "quiz.exit"

    def open(self) -> None:
        super()._show()

    def outcome(self) -> View | None:
        before, after = (quiz.handed_in(key, self.questions) for key in (EntryRound.key, self.key))
        if after is None:
            return None
        results = quiz.results_html(self.questions, quiz.as_round(before, self.questions), after)
        return View(results, say("quiz.handed_in"))

    def static_view(self) -> View:
        if any(self.answers) or self.handed_in:
            return super().static_view()
        return View(callout(say("quiz.later")), say("quiz.later"))

    def _show(self) -> None:
        if any(self.answers) or self.handed_in:
            self.open()
        else:
            opener = row(button(say("quiz.open"), self.open))
            self.widget.children = [passage(self.static_view().markup), opener]
