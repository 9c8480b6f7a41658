"""Work out a score by hand, and learn which mistake a wrong answer comes from."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

from ihkam.exercises.answers import as_typed, stands_for
from ihkam.exercises.exercise import Exercise, Script, as_written, check_prompt, name_of
from ihkam.exercises.mistakes import Slip, cells_to_look_at, double_slips, how_to_read, slips
from ihkam.exercises.saved import key_for
from ihkam.exercises.score_data import score_data
from ihkam.exercises.verdict import Verdict, unreadable, wrong
from ihkam.labels.names import Labels
from ihkam.matrix import ConfusionMatrix
from ihkam.multilabel import Multilabel
from ihkam.score import ClassScores, Scorable, Score
from ihkam.views.markup import Html, View, html
from ihkam.views.numbers import decimal, exactly
from ihkam.views.tables import table
from ihkam.views.working import score_html, score_name, steps, undefined_as
from ihkam.wording import Phrase, joined, language, listing, phrase, refusal, say, speaking
from ihkam.wording.typed import Typed

NEAR, NEAR_AT_ONE_PLACE = 0.0101, 0.05
_USUAL = ("precision", "macro", 1, 0)


class Question(Exercise):
    """Asks for one score. `also` adds mistakes that only its story makes possible."""

    asked: Any  # A `Score`, or any number in a `PlainQuestion`.

    def __init__(self, asked: Score, also: Sequence[Slip] = (), prompt: str | None = None) -> None:
        if asked.exact is None:
            raise refusal("exercises.nothing_to_ask", name=score_name(asked.working))
        self.asked, self._also, self._own_prompt = asked, also, prompt
        self.matrix, self.metric, self.average = asked.source, asked.metric, asked.average
        working = asked.working
        # The same question has the same key in every session, whatever its classes are called.
        facts = (*working.recipe, working.positions, [part.tolist() for part in working.counts])
        is_plain = not (prompt or working.is_accuracy)
        wording = () if is_plain else (str(prompt), working.is_accuracy, str(asked.exact))
        self.key = key_for("question", *facts, *wording)
        self.name, self.language = name_of(self.key), language()
        usual = say("exercises.work_out", name=score_name(working))
        self.prompt = as_written(prompt) if prompt else usual
        if working.has_undefined:
            rule = say("exercises.zero_rule", treatment=undefined_as(working.recipe))
            self.prompt = joined([self.prompt, rule])
        self.hints = _hints(asked)
        if isinstance(asked.source, Multilabel) and asked.average == "samples":
            self.given = _items_table(asked.source)
        # Wording that replaces the usual: under a mistake's name, its advice; under "accuracy",
        # the remark that several methods give that number; under "right" and "other", the
        # remarks on the right answer and on one that no mistake explains.
        self.advice: dict[str, Phrase] = {}

    @cached_property
    def slips(self) -> list[Slip]:
        with speaking(self.language):
            return [*self._also, *slips(self.asked)]

    @cached_property
    def rarer_slips(self) -> list[Slip]:
        with speaking(self.language):
            return double_slips(self.asked)

    @cached_property
    def problem(self) -> dict[str, Any] | None:
        if not self.key.startswith("question."):
            return None
        with speaking(self.language):
            score = score_data(self.asked, keep_letters=bool(self._own_prompt))
        return {"kind": "question", "prompt": self._own_prompt, **score}

    def _judge(self, answer: Any) -> Verdict:
        """Judge a number, or text such as `0.77`, `٠٫٧٧`, `77%` or `19/30`."""
        typed = as_typed(answer)
        if typed is None:
            return unreadable(say("exercises.unreadable"))
        if self.accepts(typed):
            return Verdict("right", (self.advice.get("right") or self._steps,))
        kind = self._how_far_off(typed)
        near = kind in ("near", "more_places")
        if found := self.slips_behind(typed):
            verdict = self.diagnosis(found)
            doubt = (say("exercises.or_rounding"),) if near else ()
            return replace(verdict, remarks=verdict.remarks + doubt)
        if not near and "other" in self.advice:
            return wrong(say("mistakes.titles.unrecognised"), self.advice["other"])
        return wrong(say(f"mistakes.titles.{kind}"), say(f"exercises.{kind}"))

    def accepts(self, typed: Typed) -> bool:
        return stands_for(typed, self.asked)

    def slips_behind(self, typed: Typed) -> list[Slip]:
        """The slips that give this number; failing those, another metric under another average."""
        found = [slip for slip in self.slips if stands_for(typed, slip.value)]
        return found or [slip for slip in self.rarer_slips if stands_for(typed, slip.value)]

    def diagnosis(self, found: Sequence[Slip]) -> Verdict:
        """The verdict on a wrong answer that these slips explain."""
        first, *others = found
        remarks = [self.advice.get(first.name, first.advice)]
        marked = cells_to_look_at(self.asked, first.look_at) if self.given is None else frozenset()
        if marked:
            remarks.append(say(f"mistakes.framed.{first.look_at}"))
        if any(slip.is_accuracy for slip in found):
            # Why several weightings agree is beside the point when macro was asked for.
            if self.average != "macro":
                remarks.append(self.advice.get("accuracy", say("mistakes.always_the_same")))
            others = [slip for slip in others if not slip.is_accuracy]
        if others:
            titles = listing([slip.title for slip in others])
            remarks.append(say("mistakes.same_number", others=titles))
        draw = (lambda: self.table_view(marked).markup) if marked else Html
        verdict = wrong(first.title, *remarks, mistakes=dict.fromkeys(slip.name for slip in found))
        return replace(verdict, marked=marked, draw=draw)

    def worked(self) -> View:
        asked = self.asked
        parts = _class_scores(asked) if asked.average in ("macro", "weighted") else []
        workings = [score.working for score in (*parts, asked)]
        text = "\n".join(f"{score_name(working)}: {steps(working)}" for working in workings)
        return View(html(*map(score_html, workings)), text)

    @cached_property
    def _steps(self) -> Phrase:
        return phrase("{steps}", steps=steps(self.asked.working))

    def _how_far_off(self, typed: Typed) -> str:
        gap = abs(typed.value - Fraction(self.asked))
        if typed.places == 1 and gap <= NEAR_AT_ONE_PLACE:
            return "more_places"
        if gap <= NEAR:
            return "near"
        if typed.value > 1 and self.accepts(typed.as_percentage()):
            return "percent_sign"
        return "unrecognised" if 0 <= typed.value <= 1 else "out_of_range"


class PlainQuestion(Question):
    """Asks for a number that is not a score, so it brings its own mistakes and solution.

    Its script may say `why` the answer is right, and under `other` what to try after a slip.
    """

    def __init__(
        self, script: Script, asked: float, slips: Sequence[Slip], solution: View, given: View
    ) -> None:
        script.set_out(self)
        self.asked, self.slips, self.rarer_slips = asked, list(slips), []
        names = {"right": "why", "other": "other"}
        self.advice = {use: script[name] for use, name in names.items() if name in script.entry}
        self.given, self._solution = given, solution

    def worked(self) -> View:
        return self._solution


def question(
    matrix: Any,
    metric: str = "precision",
    average: str = "macro",
    *,
    beta: float = 1,
    labels: Labels = None,
    zero_division: float = 0,
    prompt: str | None = None,
) -> Question:
    """Ask for a score, or for an average of a matrix, in the words of `prompt` if it is given.

    A wrong answer is told which mistake it comes from.
    """
    if prompt is not None:
        check_prompt(prompt)
    if isinstance(matrix, Score):
        if labels is not None or (metric, average, beta, zero_division) != _USUAL:
            raise refusal("exercises.score_with_options")
        return Question(matrix, prompt=prompt)
    if isinstance(matrix, ClassScores | Real):
        raise refusal("exercises.not_one_score")
    source = matrix if isinstance(matrix, Scorable) else ConfusionMatrix(matrix)
    # str() turns a missing average into an unknown one, whose error lists the choices.
    average = str(average)
    asked = source.score(metric, average, beta=beta, labels=labels, zero_division=zero_division)
    return Question(asked, prompt=prompt)


def _items_table(source: Multilabel) -> View:
    """The samples average cannot be worked out from the labels' counts."""
    items = source.distinct_items()
    columns: dict[str, list[object]] = {
        say("common.actual"): [{source.labels[at] for at in actual} for actual, _ in items],
        say("common.predicted"): [{source.labels[at] for at in given} for _, given in items],
        say("exercises.how_many"): list(items.values()),
    }
    return table(columns)


def _class_scores(asked: Score) -> list[Score]:
    options = asked.working.recipe._replace(average=None)._asdict()
    return list(asked.source.score(**options, labels=asked.classes).values())


def _hints(asked: Score) -> list[Phrase]:
    counts, recipe = asked.working.counts, asked.working.recipe
    if asked.working.is_accuracy:
        hits, items = decimal(counts.hits.sum()), decimal(counts.actual.sum())
        start = say("exercises.hint_counts.recall", hits=hits, actual=items)
        return [say("exercises.hint_accuracy"), start]
    reading = how_to_read(recipe)
    plan = say("exercises.hint_average", does=say(f"mistakes.does.{recipe.average or 'macro'}"))
    if recipe.average in ("macro", "weighted"):
        scores = [
            exactly(score.exact) if score.exact is not None else "0/0"
            for score in _class_scores(asked)
        ]
        start = say("exercises.hint_scores", classes=listing(asked.classes), scores=listing(scores))
    elif recipe.average == "samples":
        return [plan, reading]
    else:
        pooled = counts.pooled()
        sums = pooled._asdict() | {"predicted": pooled.predicted, "actual": pooled.actual}
        values = {name: decimal(total) for name, total in sums.items()}
        start = say(f"exercises.hint_counts.{recipe.metric}", **values)
    return [plan, reading, start] if recipe.average else [reading, start]
