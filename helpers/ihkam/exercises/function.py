"""Write the function: it is tried on several tables, and diagnosed like a typed answer."""

import inspect
import math
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from ihkam.exercises.exercise import Exercise, Script, Verdict, unattempted, unreadable, wrong
from ihkam.exercises.mistakes import Slip, slip_of
from ihkam.exercises.question import Question
from ihkam.exercises.saved import in_a_notebook, key_for
from ihkam.views.markup import Html, View, code_block, html, line
from ihkam.views.values import decimal
from ihkam.wording import Phrase, say, speaking
from ihkam.wording.typed import Typed, as_typed, is_blank


class Trial(NamedTuple):
    """The arguments to call the function with, and the question that its result answers.

    `shown` is the arguments as code, where the question's table does not show them.
    `unrepaired` is the result of the faulty code, if the learner starts from some.
    """

    arguments: tuple[Any, ...]
    question: Question
    shown: str = ""
    unrepaired: float = math.nan


class FunctionExercise(Exercise):
    """`trials` run from the smallest up, so the first to fail is the easiest to follow by hand.

    A function that returns nothing is no attempt, nor one that gives the unrepaired results.
    The script may say `why` the result matters, and give a remark for `no_number` or `on_error`.
    """

    _when_blank = "exercises.no_return"

    def __init__(self, script: Script, solution: str, trials: Sequence[Trial]) -> None:
        self.follow(script)
        self._solution, self._trials = solution, trials
        self._passed = say("exercises.all_trials", count=len(trials))

    def check(self, answer: Any = None) -> Verdict:
        """Judge a function. In a notebook, what is found is saved, though the code is not."""
        verdict = super().check(answer)
        if in_a_notebook() and verdict.status in ("right", "wrong"):
            titles = [slip.title for slip in self._slips_named(verdict.mistake)]
            variant = titles.index(title) if (title := verdict.explanation.title) in titles else 0
            found = {"status": verdict.status, "mistake": verdict.mistake, "variant": variant}
            found["code"] = ""  # Tells a changed function from the same one run again.
            with suppress(OSError, TypeError):
                found["code"] = key_for("source", inspect.getsource(answer))
            self.store().attempt(found, verdict.correct)
        return verdict

    def recheck(self, saved: Any) -> Verdict:
        """What the learner's own run recorded, which has to be taken on trust."""
        with speaking(self.language):
            match saved:
                case {"status": "right"}:
                    return Verdict("right", (self._passed,))
                case {"status": "wrong", "mistake": str(name), "variant": int(variant)}:
                    return _wrong_by(self._slips_named(name)[variant:])
                case {"status": "wrong"}:
                    return _wrong_by([])
            return unreadable(say("exercises.not_a_function"))

    def _slips_named(self, name: str | None) -> list[Slip]:
        """One name can cover several mistakes, as "other-average" does."""
        if name in ("raised", "no-number"):
            return [slip_of(name, math.nan)]
        questions = [trial.question for trial in self._trials]
        slips = (slip for one in questions for slip in (*one.slips, *one.rarer_slips))
        return list({slip.title: slip for slip in slips if slip.name == name}.values())

    def _judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return unreadable(say("exercises.not_a_function"))
        tried: list[tuple[Trial, Typed]] = []
        for trial in self._trials:
            try:
                result = answer(*deepcopy(trial.arguments))
            except Exception as error:  # Whatever a learner's code raises is theirs to see.
                raised = say("exercises.raised", error=f"{type(error).__name__}: {error}")
                verdict = _wrong_by(self._slips_named("raised"))
                return _failed_on(trial, verdict, raised, *self._said("on_error"))
            if is_blank(result) and not tried:
                return unattempted(self._when_blank)
            if isinstance(result, str) or (typed := as_typed(result)) is None:
                returned = say("exercises.returned_no_number", result=repr(result)[:80])
                verdict = _wrong_by(self._slips_named("no-number"))
                return _failed_on(trial, verdict, returned, *self._said("no_number"))
            tried.append((trial, typed))
        return self._compared(tried)

    def worked(self) -> View:
        why = self._said("why")
        markup = html(code_block(self._solution), *map(line, why))
        return View(markup, self._solution + "".join(f"# {remark}" for remark in why))

    def _said(self, name: str) -> list[Phrase]:
        return [self._script[name]] if name in self._script.entry else []

    def _compared(self, tried: Sequence[tuple[Trial, Typed]]) -> Verdict:
        if all(result.stands_for(trial.unrepaired) for trial, result in tried):
            return unattempted("exercises.still_the_starter")
        failures = [
            (one, result) for one, result in tried if not result.stands_for(one.question.asked)
        ]
        if not failures:
            return Verdict("right", (self._passed, *self._said("why")))
        # A real mistake explains every failure; one that fits a single table is a coincidence.
        behind = [trial.question.slips_behind(result) for trial, result in failures]
        common = set.intersection(*({slip.title for slip in found} for found in behind))
        trial, result = failures[0]
        found = [slip for slip in behind[0] if slip.title in common]
        verdict = trial.question.diagnosis(found) if found else _wrong_by([])
        values = {"result": decimal(result.value), "right": decimal(trial.question.asked)}
        return _failed_on(trial, verdict, say("exercises.gave", **values), *verdict.remarks)


def _wrong_by(slips: Sequence[Slip]) -> Verdict:
    if slips:
        return wrong(slips[0].title, slips[0].advice, mistakes=[slips[0].name])
    return wrong(say("mistakes.titles.unrecognised"), say("exercises.trace_by_hand"))


def _failed_on(trial: Trial, verdict: Verdict, *remarks: Phrase) -> Verdict:
    arguments = code_block(trial.shown) if trial.shown else Html()
    table = trial.question.table_view(verdict.marked)
    markup, text = html(table.markup, arguments), f"{table.text}\n{trial.shown}"
    return replace(verdict, remarks=remarks, draw=lambda: markup, table_text=text)
