"""Multiple choice, with a reason for every option."""

from typing import Any

from ihkam.exercises.answers import as_typed, is_blank
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.verdict import Verdict, unattempted
from ihkam.views.markup import View, html, line, tag
from ihkam.wording import phrase, say


class Choice(Exercise):
    """Options are numbered from 1; `right` is the number of the right one."""

    def __init__(
        self, script: Script, right: int, matrix: Any = None, given: View | None = None
    ) -> None:
        script.set_out(self)
        self.matrix, self.given, self._right = matrix, given, right
        self.options = [script.fill(option) for option, _ in script.entry["options"]]
        self._reasons = [script.fill(reason) for _, reason in script.entry["options"]]

    def check(self, answer: Any = None) -> Verdict:
        if is_blank(answer):
            return unattempted("exercises.no_choice")
        typed = as_typed(answer)
        if typed is None or typed.value not in range(1, len(self.options) + 1):
            return Verdict("unreadable", (say("exercises.not_an_option", last=len(self.options)),))
        reason = self._reasons[int(typed.value) - 1]
        return Verdict("right" if typed.value == self._right else "wrong", (reason,))

    def blank_form(self) -> View:
        lines = [
            phrase("({number}) {option}", number=number, option=option)
            for number, option in enumerate(self.options, start=1)
        ]
        return View(html(*map(line, lines)), "\n".join(lines))

    def worked(self) -> View:
        rows = [
            (phrase("✓ {option}" if number == self._right else "✗ {option}", option=option), reason)
            for number, (option, reason) in enumerate(
                zip(self.options, self._reasons, strict=True), 1
            )
        ]
        markup = html(*(line(tag("b", option), line(reason)) for option, reason in rows))
        return View(markup, "\n".join(f"{option}\n  {reason}" for option, reason in rows))
