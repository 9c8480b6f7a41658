"""The two rounds of a quiz on screen. Nothing is marked until the second is handed in."""

from collections.abc import Sequence

import ipywidgets

from ihkam.exercises.choice import Choice
from ihkam.exercises.quiz_views import Answers, options, prompt_html, questions_html, results_html
from ihkam.exercises.saved import FOLDER, Progress, Store
from ihkam.views.markup import Html, View, callout, note, page
from ihkam.widgets.display import Live, button, row, styled
from ihkam.widgets.forms import options_field
from ihkam.wording import say


class Round(Live):
    """Each choice is saved at once, and can be changed until the round is handed in."""

    key: str

    def __init__(self, questions: Sequence[Choice]) -> None:
        self.questions, self._store = questions, Store(self.key)
        self.handed_in = self._store.load().checked
        self.fields = [
            options_field(answer, options(question), self._changed)
            for question, answer in zip(questions, self._saved(self.key), strict=True)
        ]
        self.notice = ipywidgets.HTML()
        self.widget = styled(ipywidgets.VBox(), "exercise")
        self._show()

    @property
    def answers(self) -> Answers:
        return [field.value for field in self.fields]

    def hand_in(self) -> None:
        if None in self.answers:
            blank = self.answers.index(None) + 1
            self.notice.value = page(callout(say("quiz.unanswered", number=blank)))
        else:
            self.handed_in = True
            self._changed()
            self._show()

    def outcome(self) -> View:
        """What the learner sees after handing in."""
        raise NotImplementedError

    def static_view(self) -> View:
        if self.handed_in:
            return self.outcome()
        text = "\n".join(question.prompt for question in self.questions)
        return View(questions_html(self.questions, self.answers), text)

    def _saved(self, key: str) -> Answers:
        saved = Store(key).load().answer
        fits = isinstance(saved, list) and len(saved) == len(self.questions)
        return saved if fits else [None] * len(self.questions)

    def _changed(self) -> None:
        self.notice.value = ""
        try:
            self._store.save(Progress(self.answers, checked=self.handed_in))
        except OSError as error:
            unsaved = say("exercises.not_saved", folder=FOLDER, cause=error.strerror)
            self.notice.value = page(note(unsaved))
        self.refresh_static_view()

    def _show(self) -> None:
        # The questions stay once handed in, so that the page does not jump under the learner.
        parts = []
        for index, field in enumerate(self.fields):
            field.widget.disabled = self.handed_in
            parts += [_text(prompt_html(index + 1, self.questions[index])), field.widget]
        if self.handed_in:
            parts.append(_text(self.outcome().markup))
        else:
            parts.append(row(button(say("quiz.hand_in"), self.hand_in, button_style="primary")))
        self.widget.children = [*parts, self.notice]


class EntryRound(Round):
    key = "quiz.entry"

    def outcome(self) -> View:
        return View(callout(say("quiz.kept")), say("quiz.kept"))


class ExitRound(Round):
    """Stays shut until it is asked for, so that Run All on the first day does not offer it."""

    key = "quiz.exit"
    _opened = False

    def open(self) -> None:
        self._opened = True
        self._show()

    def outcome(self) -> View:
        results = results_html(self.questions, self._saved(EntryRound.key), self.answers)
        return View(results, say("quiz.handed_in"))

    def static_view(self) -> View:
        if any(self.answers):
            return super().static_view()
        return View(callout(say("quiz.later")), say("quiz.later"))

    def _show(self) -> None:
        if self._opened or any(self.answers):
            super()._show()
        else:
            opener = row(button(say("quiz.open"), self.open))
            self.widget.children = [_text(self.static_view().markup), opener]


def _text(content: Html) -> ipywidgets.HTML:
    return ipywidgets.HTML(page(content))
