"""Write the function: it is tried on several tables, and diagnosed like a typed answer."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from ihkam.exercises.answers import as_typed, is_blank
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.question import Question
from ihkam.exercises.verdict import Verdict, unattempted
from ihkam.views.markup import View, code_block
from ihkam.views.numbers import decimal
from ihkam.wording import Phrase, say
from ihkam.wording.typed import Typed


class Trial(NamedTuple):
    """The arguments to call the function with, and the question that its result answers."""

    arguments: tuple[Any, ...]
    question: Question


class FunctionExercise(Exercise):
    """`trials` run from the smallest up, so the first to fail is the easiest to follow by hand."""

    def __init__(
        self, script: Script, solution: Callable[..., float], trials: Sequence[Trial]
    ) -> None:
        script.set_out(self)
        self._solution, self._trials = solution, trials

    def check(self, answer: Any = None) -> Verdict:
        """Judge a function."""
        if is_blank(answer):
            return unattempted("exercises.no_return")
        if not callable(answer):
            return Verdict("unreadable", (say("exercises.not_a_function"),))
        results: list[Typed] = []
        for trial in self._trials:
            try:
                result = answer(*deepcopy(trial.arguments))
            except Exception as error:  # Whatever a learner's code raises is theirs to see.
                raised = say("exercises.raised", error=f"{type(error).__name__}: {error}")
                return _failed_on(trial, Verdict("wrong", (raised,)))
            if is_blank(result) and not results:
                return unattempted("exercises.no_return")
            typed = None if isinstance(result, str) else as_typed(result)
            if typed is None:
                returned = say("exercises.returned_no_number", result=repr(result)[:80])
                return _failed_on(trial, Verdict("wrong", (returned,)))
            results.append(typed)
        return self._judge(results)

    def worked(self) -> View:
        # Shown as the learner was asked to write it, without type annotations.
        arguments = ", ".join(inspect.signature(self._solution).parameters)
        body = inspect.getsource(self._solution).partition(":\n")[2]
        source = f"def my_{self._solution.__name__}({arguments}):\n{body}"
        return View(code_block(source), source)

    def _judge(self, results: Sequence[Typed]) -> Verdict:
        tried = list(zip(self._trials, results, strict=True))
        failures = [
            (trial, result) for trial, result in tried if not trial.question.accepts(result)
        ]
        if not failures:
            return Verdict("right", (say("exercises.all_trials", count=len(tried)),))
        # A real mistake explains every failure; one that fits a single table is a coincidence.
        behind = [trial.question.slips_behind(result) for trial, result in failures]
        common = set.intersection(*({slip.title for slip in found} for found in behind))
        trial, result = failures[0]
        found = [slip for slip in behind[0] if slip.title in common]
        unexplained = Verdict("wrong", (say("exercises.trace_by_hand"),))
        verdict = trial.question.diagnosis(found) if found else unexplained
        return _failed_on(trial, replace(verdict, remarks=(_gave(trial, result), *verdict.remarks)))


def _gave(trial: Trial, result: Typed) -> Phrase:
    return say("exercises.gave", result=decimal(result.value), right=decimal(trial.question.asked))


def _failed_on(trial: Trial, verdict: Verdict) -> Verdict:
    return replace(verdict, evidence=trial.question.table_view(verdict.marked).markup)
