"""The two rounds of a quiz on screen. Nothing is marked until the second is handed in."""

from collections.abc import Sequence

import ipywidgets

from ihkam.exercises.choice import Choice
from ihkam.exercises.quiz import (
    Answers,
    as_round,
    handed_in,
    options,
    prompt_html,
    questions_html,
    results_html,
)
from ihkam.exercises.saved import Store
from ihkam.views.markup import Html, View, callout, note, page
from ihkam.widgets.display import Live, button, row, styled
from ihkam.widgets.forms import options_field
from ihkam.wording import say


class Round(Live):
    """Each choice is saved at once. A round is handed in once, in either language."""

    key: str

    def __init__(self, questions: Sequence[Choice]) -> None:
        self.questions, self._store = questions, Store(self.key)
        self._final: Answers | None = None
        draft = as_round(self._store.everywhere().draft, questions)
        self.fields = [
            options_field(answer, options(question), self._changed)
            for question, answer in zip(questions, draft, strict=True)
        ]
        self.notice = ipywidgets.HTML()
        self.widget = styled(ipywidgets.VBox(), "exercise")
        self._show()

    @property
    def answers(self) -> Answers:
        return [field.value for field in self.fields]

    @property
    def handed_in(self) -> bool:
        return self._final is not None

    def hand_in(self) -> None:
        if not self._is_over():
            if None in self.answers:
                blank = self.answers.index(None) + 1
                self.notice.value = page(callout(say("quiz.unanswered", number=blank)))
                return
            self._store.attempt(self.answers)
            self._final = self.answers
        self._show()
        self.refresh_static_view()

    def outcome(self) -> View:
        """What the learner sees once the round is over."""
        raise NotImplementedError

    def static_view(self) -> View:
        if self._is_over():
            return self.outcome()
        text = "\n".join(question.prompt for question in self.questions)
        return View(questions_html(self.questions, self.answers), text)

    def _is_over(self) -> bool:
        """Looks afresh, since the round may be open in another notebook too."""
        self._final = self._final or handed_in(self.key, self.questions)
        return self.handed_in

    def _changed(self) -> None:
        if self.fields[0].widget.disabled:
            return
        if self._is_over():
            self._show()
        else:
            self._store.update(draft=self.answers)
            self._warn()
        self.refresh_static_view()

    def _warn(self) -> None:
        self.notice.value = page(note(self._store.warning)) if self._store.warning else ""

    def _show(self) -> None:
        # The questions stay once handed in, so that the page does not jump under the learner.
        is_over, parts = self._is_over(), []
        for index, field in enumerate(self.fields):
            field.widget.disabled = is_over
            if self._final:
                field.widget.value = self._final[index]
            parts += [_text(prompt_html(index + 1, self.questions[index])), field.widget]
        if is_over:
            parts.append(_text(self.outcome().markup))
        else:
            parts.append(row(button(say("quiz.hand_in"), self.hand_in, button_style="primary")))
        self.widget.children = [*parts, self.notice]
        self._warn()


class EntryRound(Round):
    """Shuts when the exit round is handed in, since that shows the answers."""

    key = "quiz.entry"

    def outcome(self) -> View:
        is_shown = handed_in(ExitRound.key, self.questions) is not None
        ending = "quiz.shown" if is_shown else "quiz.kept"
        remark = say(ending if self.handed_in else "quiz.too_late")
        return View(callout(remark), remark)

    def _is_over(self) -> bool:
        return super()._is_over() or handed_in(ExitRound.key, self.questions) is not None


class ExitRound(Round):
    """Stays shut until it is asked for, so that Run All on the first day does not offer it."""

    key = "quiz.exit"
    _opened = False

    def open(self) -> None:
        self._opened = True
        self._show()

    def outcome(self) -> View:
        before = as_round(handed_in(EntryRound.key, self.questions), self.questions)
        results = results_html(self.questions, before, self._final or self.answers)
        return View(results, say("quiz.handed_in"))

    def static_view(self) -> View:
        if any(self.answers) or self._is_over():
            return super().static_view()
        return View(callout(say("quiz.later")), say("quiz.later"))

    def _show(self) -> None:
        if self._opened or any(self.answers) or self._is_over():
            super()._show()
        else:
            opener = row(button(say("quiz.open"), self.open))
            self.widget.children = [_text(self.static_view().markup), opener]


def _text(content: Html) -> ipywidgets.HTML:
    return ipywidgets.HTML(page(content))
