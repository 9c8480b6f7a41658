"""What every kind of exercise has: a task, a verdict on each answer, hints and a solution."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import ihkam
from ihkam.exercises.saved import Store, in_a_notebook
from ihkam.views import markup
from ihkam.views.markup import Html, View, callout, line, line_view, page, stacked, tag
from ihkam.views.matrix import Positions
from ihkam.views.values import value_text
from ihkam.wording import Phrase, entry, joined, language, phrase, refusal, say, speaking
from ihkam.wording.phrases import as_written
from ihkam.wording.typed import is_blank

Status = Literal["unattempted", "unreadable", "wrong", "right"]
TINTS = {"right": markup.GREEN, "wrong": markup.ORANGE}


class Explanation(NamedTuple):
    """What a class report calls a mistake, and what to say about it."""

    title: Phrase
    advice: Phrase


@dataclass(frozen=True, repr=False)
class Verdict:
    """A wrong one has an `explanation`, and names the `mistakes` that fit, the likeliest first."""

    status: Status
    remarks: tuple[Phrase, ...]
    mistakes: tuple[str, ...] = ()
    explanation: Explanation = Explanation(phrase(""), phrase(""))  # noqa: RUF009
    marked: Positions = frozenset()
    # The tables behind the remarks are drawn on demand, since marking never shows them.
    draw: Callable[[], Html] = field(default=Html, compare=False)
    table_text: str = field(default="", compare=False)  # The same, for `print`.
    language: str = field(default_factory=language)

    @property
    def correct(self) -> bool:
        return self.status == "right"

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None

    @property
    def message(self) -> Phrase:
        return joined([self._heading, *self.remarks])

    @property
    def _heading(self) -> Phrase:
        with speaking(self.language):
            return say(f"exercises.status.{self.status}")

    def as_html(self, with_evidence: bool = True) -> Html:
        first, *rest = self.remarks
        lines = line(tag("b", self._heading), Html(" "), first), *map(line, rest)
        box = callout(*lines, colour=TINTS.get(self.status, markup.GREY))
        evidence = speaking(self.language)(self.draw)() if with_evidence else Html()
        return tag("div", box, evidence, class_=f"ihkam-verdict ihkam-{self.status}")

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{self.message}\n{self.table_text}".rstrip()

    def _repr_html_(self) -> str:
        with speaking(self.language):
            return page(self.as_html())


def unreadable(remark: Phrase) -> Verdict:
    return Verdict("unreadable", (remark,))


def wrong(title: Phrase, *remarks: Phrase, mistakes: Iterable[str] = ()) -> Verdict:
    """The first remark is the advice that a class is given."""
    return Verdict("wrong", remarks, tuple(mistakes), Explanation(title, remarks[0]))


def unattempted(key: str) -> Verdict:
    return Verdict("unattempted", (say(key),))


class Script:
    """One exercise's wording in the catalogue, with computed values filled in."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.entry = key, entry(key)
        self._values = {name: value_text(value) for name, value in values.items()}

    def __getitem__(self, name: str) -> Phrase:
        return self.fill(self.entry[name])

    def fill(self, template: str) -> Phrase:
        return phrase(template, **self._values)


class Exercise:
    """Shows itself as a widget. In code, use `check`, `hint` and `solution`.

    People call it by its `name`, and its answers are saved under its `key`. It speaks the
    `language` that it was made in. `problem` is the plain data that makes it again, where its
    name in the course is not enough.
    """

    hints: Sequence[Phrase] = ()
    given = View(Html(), "")
    problem: dict[str, Any] | None = None
    _when_blank = "exercises.no_answer"
    _hints_given = 0

    def __init__(self, key: str, prompt: Phrase) -> None:
        self.key = key
        self.name = name_of(key)
        self.prompt = prompt
        self.language = language()

    def follow(self, script: Script) -> None:
        """Take a name, a prompt and any hints from the catalogue."""
        Exercise.__init__(self, script.key, script["prompt"])
        self.hints = list(map(script.fill, script.entry.get("hints", ()))) or self.hints
        self._script = script

    def check(self, answer: Any = None) -> Verdict:
        with speaking(self.language):
            return unattempted(self._when_blank) if is_blank(answer) else self._judge(answer)

    def recheck(self, saved: Any) -> Verdict:
        """Judge an answer that was saved or handed in. Nothing is run or written."""
        return self.check(saved)

    def _judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def store(self) -> Store:
        return Store(self.key, name=self.name, problem=self.problem)

    def worked(self) -> View:
        """The solution, as a piece of a page."""
        raise NotImplementedError

    def still_form(self, answer: Any = None) -> View:
        """What stands in for the form on a page without a widget."""
        return View(Html(), "")

    def hint(self) -> View:
        """The next hint; each gives more away than the one before."""
        number = self._hints_given = min(self._hints_given + 1, len(self.hints))
        if in_a_notebook():
            self.store().update(hints=max(number, self.store().load().hints))
        with speaking(self.language):
            if not self.hints:
                return line_view(say("exercises.no_hints"))
            return View(self.hint_html(number), self.hints[number - 1])

    def solution(self) -> View:
        if in_a_notebook():
            self.store().update(solution=True)
        with speaking(self.language):
            return self.worked()

    def hint_html(self, number: int) -> Html:
        title = say("exercises.hint_number", number=number, total=len(self.hints))
        return callout(tag("b", title), Html(" "), self.hints[number - 1])

    def table_view(self, marked: Positions = frozenset()) -> View:
        """What the exercise gives to work from."""
        return self.given

    def task(self, marked: Positions = frozenset()) -> View:
        """The prompt and its table, as a piece of a page."""
        return stacked(line_view(self.prompt, "font-weight:600"), self.table_view(marked))

    def __repr__(self) -> str:
        with speaking(self.language):
            return stacked(self.task(), self.still_form()).text

    def _ipython_display_(self) -> None:
        ihkam.Panel(self)._ipython_display_()


def name_of(key: str) -> str:
    """`1-rare-vote` for `lesson1.rare_vote`; a key that ends in a digest keeps half of it."""
    name = key.removeprefix("lesson").replace(".", "-").replace("_", "-")
    return name[:-8] if key.startswith(("question.", "choice.")) else name


def own_words(prompt: object) -> Phrase:
    if not isinstance(prompt, str) or is_blank(prompt):
        raise refusal("exercises.bad_prompt", given=repr(prompt))
    return as_written(str(prompt))
