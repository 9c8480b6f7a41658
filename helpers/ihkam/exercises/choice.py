"""Multiple choice, with a reason for every option."""

from collections.abc import Mapping
from typing import Any

from ihkam.exercises.answers import as_typed
from ihkam.exercises.exercise import Exercise, Script, as_written, check_prompt, name_of
from ihkam.exercises.saved import key_for
from ihkam.exercises.verdict import Verdict, unreadable, wrong
from ihkam.views.markup import View, html, line, tag
from ihkam.wording import language, listing, phrase, refusal, say


class Choice(Exercise):
    """Options are numbered from 1; `right` is the number of the right one."""

    _when_blank = "exercises.no_choice"

    def __init__(
        self, script: Script, right: int, matrix: Any = None, given: View | None = None
    ) -> None:
        script.set_out(self)
        self.matrix, self.given, self._right = matrix, given, right
        self.options = [script.fill(option) for option, _ in script.entry["options"]]
        self._reasons = [script.fill(reason) for _, reason in script.entry["options"]]

    def _judge(self, answer: Any) -> Verdict:
        typed = as_typed(answer)
        if typed is None or typed.value not in range(1, len(self.options) + 1):
            return unreadable(say("exercises.not_an_option", last=len(self.options)))
        number = int(typed.value)
        option, reason = self.options[number - 1], self._reasons[number - 1]
        if number == self._right:
            return Verdict("right", (reason,))
        title = say("mistakes.titles.option", option=option)
        return wrong(title, reason, mistakes=[f"option-{number}"])

    def still_form(self, answer: Any = None) -> View:
        lines = [
            phrase("({number}) {option}", number=number, option=option)
            for number, option in enumerate(self.options, start=1)
        ]
        return View(html(*map(line, lines)), "\n".join(lines))

    def worked(self) -> View:
        rows = [
            (phrase("✓ {option}" if at == self._right else "✗ {option}", option=option), reason)
            for at, (option, reason) in enumerate(zip(self.options, self._reasons, strict=True), 1)
        ]
        markup = html(*(line(tag("b", option), line(reason)) for option, reason in rows))
        return View(markup, "\n".join(f"{option}\n  {reason}" for option, reason in rows))


class OwnChoice(Choice):
    """A choice in a teacher's words. An option can be given by its text too."""

    def __init__(self, prompt: str, options: Mapping[str, str], right: str) -> None:
        self.key = key_for("choice", str(prompt), list(map(str, options)), str(right))
        self.name, self.language = name_of(self.key), language()
        self.prompt = as_written(prompt)
        self.options = list(map(as_written, options))
        self._reasons = list(map(as_written, options.values()))
        self._right = 1 + list(options).index(right)

    @property
    def problem(self) -> dict[str, Any]:
        options = [list(pair) for pair in zip(self.options, self._reasons, strict=True)]
        right = self.options[self._right - 1]
        return {"kind": "choice", "prompt": self.prompt, "options": options, "right": right}

    def _judge(self, answer: Any) -> Verdict:
        is_text = isinstance(answer, str) and answer in self.options
        return super()._judge(1 + self.options.index(answer) if is_text else answer)


def choice(prompt: str, options: Mapping[str, str], *, right: str) -> Choice:
    """A multiple choice. `options` gives each option's text, and why it is right or wrong."""
    check_prompt(prompt)
    is_table = isinstance(options, Mapping) and len(options) >= 2
    if not is_table or not all(isinstance(text, str) for pair in options.items() for text in pair):
        raise refusal("exercises.bad_options")
    if not isinstance(right, str) or right not in options:
        raise refusal("exercises.bad_right", given=repr(right), known=listing(list(options)))
    return OwnChoice(prompt, options, right)
