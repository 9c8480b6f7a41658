"""Work out a score by hand, and learn which mistake a wrong answer comes from."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import Any

from ihkam.exercises.answers import as_typed, is_blank, stands_for
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.mistakes import Slip, double_slips, how_to_read, slips
from ihkam.exercises.pointing import cells_to_look_at
from ihkam.exercises.verdict import Verdict, unattempted
from ihkam.labels.names import Labels
from ihkam.matrix import ConfusionMatrix
from ihkam.score import Scorable, Score
from ihkam.views.markup import Html, View, html
from ihkam.views.numbers import decimal, exactly
from ihkam.views.working import score_html, score_name, steps, undefined_as
from ihkam.wording import Phrase, joined, listing, phrase, refusal, say
from ihkam.wording.typed import Typed

NEAR = 0.0101


class Question(Exercise):
    """Asks for one score. `also` adds mistakes that only its story makes possible."""

    def __init__(self, asked: Score, also: Sequence[Slip] = ()) -> None:
        if asked.exact is None:
            raise refusal("exercises.nothing_to_ask", name=score_name(asked.working))
        self.asked, self._also = asked, also
        self.matrix, self.metric, self.average = asked.source, asked.metric, asked.average
        working = asked.working
        # The same question has the same key in every session, whatever its classes are called.
        facts = (*working.recipe, working.positions, [part.tolist() for part in working.counts])
        self.key = "question." + sha256(repr(facts).encode()).hexdigest()[:16]
        self.prompt = say("exercises.work_out", name=score_name(working))
        if working.has_undefined:
            rule = say("exercises.zero_rule", treatment=undefined_as(working.recipe))
            self.prompt = joined([self.prompt, rule])
        self.hints = _hints(asked)
        # Wording that replaces the usual advice on a mistake, by the mistake's name, or under
        # "accuracy" the remark that several methods always give that number.
        self.advice: dict[str, Phrase] = {}

    @cached_property
    def slips(self) -> list[Slip]:
        return [*self._also, *slips(self.asked)]

    def check(self, answer: Any = None) -> Verdict:
        """Judge a number, or text such as `0.77`, `٠٫٧٧`, `77%` or `19/30`."""
        if is_blank(answer):
            return unattempted()
        typed = as_typed(answer)
        if typed is None:
            return Verdict("unreadable", (say("exercises.unreadable"),))
        if self.accepts(typed):
            return Verdict("right", (phrase("{steps}", steps=steps(self.asked.working)),))
        near = self._nearness(typed)
        if found := self.slips_behind(typed):
            verdict = self.diagnosis(found)
            doubt = (say("exercises.or_rounding"),) if near else ()
            return replace(verdict, remarks=verdict.remarks + doubt)
        return Verdict("wrong", (near or self._next_step(typed),))

    def accepts(self, typed: Typed) -> bool:
        return stands_for(typed, self.asked)

    def slips_behind(self, typed: Typed) -> list[Slip]:
        """The slips that give this number; failing those, another metric under another average."""
        found = [slip for slip in self.slips if stands_for(typed, slip.value)]
        return found or [slip for slip in double_slips(self.asked) if stands_for(typed, slip.value)]

    def diagnosis(self, found: Sequence[Slip]) -> Verdict:
        """The verdict on a wrong answer that these slips explain."""
        first, *others = found
        remarks = [self.advice.get(first.name, first.advice)]
        marked = cells_to_look_at(self.asked, first.look_at) if self.given is None else frozenset()
        if marked:
            remarks.append(say(f"mistakes.framed.{first.look_at}"))
        if any(slip.is_accuracy for slip in found):
            remarks.append(self.advice.get("accuracy", say("mistakes.always_the_same")))
            others = [slip for slip in others if not slip.is_accuracy]
        if others:
            remarks.append(
                say("mistakes.same_number", others=listing([one.title for one in others]))
            )
        evidence = self.table_view(marked).markup if marked else Html()
        names = tuple(dict.fromkeys(slip.name for slip in found))
        return Verdict("wrong", tuple(remarks), names, marked, evidence)

    def worked(self) -> View:
        asked = self.asked
        parts = _class_scores(asked) if asked.average in ("macro", "weighted") else []
        workings = [score.working for score in (*parts, asked)]
        text = "\n".join(f"{score_name(working)}: {steps(working)}" for working in workings)
        return View(html(*map(score_html, workings)), text)

    def _nearness(self, typed: Typed) -> Phrase | None:
        gap = abs(typed.value - Fraction(self.asked))
        if typed.places == 1 and gap <= 0.05:
            return say("exercises.more_places")
        return say("exercises.near") if gap <= NEAR else None

    def _next_step(self, typed: Typed) -> Phrase:
        if typed.value > 1 and self.accepts(typed.as_percentage()):
            return say("exercises.percent_sign")
        if not 0 <= typed.value <= 1:
            return say("exercises.out_of_range")
        return say("exercises.unrecognised")


def question(
    matrix: Any,
    metric: str = "precision",
    average: str = "macro",
    *,
    beta: float = 1,
    labels: Labels = None,
    zero_division: float = 0,
) -> Question:
    """Ask for an average of a matrix; a wrong answer is told which mistake it comes from."""
    table = matrix if isinstance(matrix, Scorable) else ConfusionMatrix(matrix)
    # str() turns a missing average into an unknown one, whose error lists the choices.
    return Question(
        table.score(metric, str(average), beta=beta, labels=labels, zero_division=zero_division)
    )


def _class_scores(asked: Score) -> list[Score]:
    options = asked.working.recipe._replace(average=None)._asdict()
    return list(asked.source.score(**options, labels=asked.classes).values())


def _hints(asked: Score) -> list[Phrase]:
    counts, recipe = asked.working.counts, asked.working.recipe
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
