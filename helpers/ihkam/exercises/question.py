"""Work out a score by hand, and learn which mistake a wrong answer comes from."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

from ihkam.exercises import mistakes
from ihkam.exercises.exercise import Exercise, Script, Verdict, own_words, unreadable, wrong
from ihkam.exercises.mistakes import Slip
from ihkam.exercises.saved import key_for
from ihkam.labels.names import Labels
from ihkam.matrix import ConfusionMatrix
from ihkam.multilabel import Multilabel
from ihkam.score import ClassScores, Scorable, Score
from ihkam.views.markup import Html, View, html
from ihkam.views.matrix import Positions
from ihkam.views.tables import table
from ihkam.views.values import decimal, exactly
from ihkam.views.working import score_html, score_name, steps, undefined_as
from ihkam.wording import Phrase, entry, joined, listing, refusal, say, speaking
from ihkam.wording.phrases import as_written
from ihkam.wording.typed import Typed, as_typed

NEAR, NEAR_AT_ONE_PLACE = 0.0101, 0.05
_USUAL = ("precision", "macro", 1, 0)


class Question(Exercise):
    """Asks for one score. `also` adds mistakes that only its story makes possible.

    `advice` replaces the usual wording: under a mistake's name, its advice; under "accuracy", the
    remark that several methods give that number; under "why" and "other", the remarks on the right
    answer and on one that no mistake explains.
    """

    asked: Any  # A `Score`, or any number in a `PlainQuestion`.

    def __init__(self, asked: Score, also: Sequence[Slip] = (), prompt: str | None = None) -> None:
        working, source = asked.working, asked.source
        if asked.exact is None:
            raise refusal("exercises.nothing_to_ask", name=score_name(working))
        self.asked, self._also, self._own_prompt = asked, also, prompt
        self.matrix: Any = source
        self.metric, self.average = asked.metric, asked.average
        # The same question has the same key in every session, whatever its classes are called.
        facts = [*working.recipe, working.positions, [part.tolist() for part in working.counts]]
        if prompt or working.is_accuracy:
            facts += str(prompt), working.is_accuracy, str(asked.exact)
        usual = say("exercises.work_out", name=score_name(working))
        super().__init__(
            key_for("question", *facts), usual if prompt is None else own_words(prompt)
        )
        if working.has_undefined:
            rule = say("exercises.zero_rule", treatment=undefined_as(working.recipe))
            self.prompt = joined([self.prompt, rule])
        self.hints, self.advice = _hints(asked), dict[str, Phrase]()
        if isinstance(source, Multilabel) and asked.average == "samples":
            self.given = _items_table(source)

    @cached_property
    def slips(self) -> list[Slip]:
        with speaking(self.language):
            return [*self._also, *mistakes.slips(self.asked)]

    @cached_property
    def rarer_slips(self) -> list[Slip]:
        with speaking(self.language):
            return mistakes.double_slips(self.asked)

    @cached_property
    def problem(self) -> dict[str, Any] | None:  # type: ignore[override]
        """Unless a prompt may speak of them, classes named A, B, C take the reader's letters."""
        if not self.key.startswith("question."):
            return None
        source, working = self.asked.source, self.asked.working
        data = {"kind": "question", "prompt": self._own_prompt, **working.recipe._asdict()}
        # As text, since JSON has neither infinity nor NaN.
        data |= {name: str(data[name]) for name in ("beta", "zero_division")}
        data |= {"labels": list(map(str, source.labels)), "classes": list(working.positions)}
        if working.is_accuracy:
            data["metric"] = "accuracy"
        if isinstance(source, Multilabel):
            items = source.distinct_items().items()
            return data | {"items": [[*map(list, pair), weight] for pair, weight in items]}
        letters = speaking(self.language)(entry)("common.letters")[: len(source.labels)]
        if not self._own_prompt and data["labels"] == letters:
            data["labels"] = None
        return data | {"counts": source.counts.tolist()}

    def table_view(self, marked: Positions = frozenset()) -> View:
        return self.given if self.given.markup else self.matrix.view(marked)

    def _judge(self, answer: Any) -> Verdict:
        """Judge a number, or text such as `0.77`, `٠٫٧٧`, `77%` or `19/30`."""
        if (typed := as_typed(answer)) is None:
            return unreadable(say("exercises.unreadable"))
        if typed.stands_for(self.asked):
            return Verdict("right", (self.advice.get("why") or self._steps,))
        kind = self._how_far_off(typed)
        near = kind in ("near", "more_places")
        if found := self.slips_behind(typed):
            return self.diagnosis(found, [say("exercises.or_rounding")] if near else [])
        if not near and "other" in self.advice:
            return wrong(say("mistakes.titles.unrecognised"), self.advice["other"])
        return wrong(say(f"mistakes.titles.{kind}"), say(f"exercises.{kind}"))

    def slips_behind(self, typed: Typed) -> list[Slip]:
        """The slips that give this number; failing those, another metric under another average."""
        found = [slip for slip in self.slips if typed.stands_for(slip.value)]
        return found or [slip for slip in self.rarer_slips if typed.stands_for(slip.value)]

    def diagnosis(self, found: Sequence[Slip], doubts: Sequence[Phrase] = ()) -> Verdict:
        """The verdict on a wrong answer that these slips explain."""
        first, *others = found
        remarks = [self.advice.get(first.name, first.advice)]
        names = (one.name for one in found)
        if marked := mistakes.cells_to_look_at(
            self.asked, "" if self.given.markup else first.look_at
        ):
            remarks.append(say(f"mistakes.framed.{first.look_at}"))
        # Why several weightings agree is beside the point when macro was asked for.
        if any(slip.is_accuracy for slip in found) and self.average != "macro":
            remarks.append(self.advice.get("accuracy", say("mistakes.always_the_same")))
        if titles := [slip.title for slip in others if not slip.is_accuracy]:
            remarks.append(say("mistakes.same_number", others=listing(titles)))
        verdict = wrong(first.title, *remarks, *doubts, mistakes=dict.fromkeys(names))
        draw = (lambda: self.table_view(marked).markup) if marked else Html
        return replace(verdict, marked=marked, draw=draw)

    def worked(self) -> View:
        parts = _class_scores(self.asked) if self.average in ("macro", "weighted") else []
        workings = [score.working for score in (*parts, self.asked)]
        text = "\n".join(f"{score_name(working)}: {steps(working)}" for working in workings)
        return View(html(*map(score_html, workings)), text)

    @cached_property
    def _steps(self) -> Phrase:
        return as_written(steps(self.asked.working))

    def _how_far_off(self, typed: Typed) -> str:
        gap = abs(typed.value - Fraction(self.asked))
        if typed.places == 1 and gap <= NEAR_AT_ONE_PLACE:
            return "more_places"
        if gap <= NEAR:
            return "near"
        if typed.value > 1 and typed.as_percentage().stands_for(self.asked):
            return "percent_sign"
        return "unrecognised" if 0 <= typed.value <= 1 else "out_of_range"


class PlainQuestion(Question):
    """Asks for a number that is not a score, so it brings its own mistakes and solution."""

    def __init__(
        self, script: Script, asked: float, slips: list[Slip], given: View, solution: View
    ):
        self.follow(script)
        self.asked, self.slips, self.rarer_slips = asked, slips, []
        self.advice = {name: script[name] for name in ("why", "other") if name in script.entry}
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
    """Ask for a score, or for an average of a matrix, in the words of `prompt` if it is given."""
    if isinstance(matrix, Score):
        if labels is not None or (metric, average, beta, zero_division) != _USUAL:
            raise refusal("exercises.score_with_options")
        return Question(matrix, prompt=prompt)
    if isinstance(matrix, ClassScores | Real):
        raise refusal("exercises.not_one_score")
    source = matrix if isinstance(matrix, Scorable) else ConfusionMatrix(matrix)
    # str() turns a missing average into an unknown one, whose error lists the choices.
    asked = source.score(
        metric, str(average), beta=beta, labels=labels, zero_division=zero_division
    )
    return Question(asked, prompt=prompt)


def question_from(problem: dict[str, Any]) -> Question:
    """The question again, on a teacher's computer."""
    labels = problem["labels"]
    if "items" in problem:
        actual, predicted, weights = zip(*problem["items"], strict=True)
        sets = ([{labels[at] for at in item} for item in side] for side in (actual, predicted))
        given = None if set(weights) == {1} else weights
        source: Any = Multilabel(next(sets), next(sets), labels, given)
    else:
        counts = problem["counts"]
        labels = labels or entry("common.letters")[: len(counts)]
        source = ConfusionMatrix(counts, labels, has_item_weights=isinstance(counts[0][0], float))
    if problem["metric"] == "accuracy":
        return question(source.accuracy(), prompt=problem["prompt"])
    classes = [source.labels[at] for at in problem["classes"]]
    options = {name: float(problem[name]) for name in ("beta", "zero_division")}
    found = source.score(problem["metric"], problem["average"], labels=classes, **options)
    return question(found if problem["average"] else found[classes[0]], prompt=problem["prompt"])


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
    recipe, pooled = asked.working.recipe, asked.working.counts.pooled()
    reading = mistakes.how_to_read(recipe)
    plan = say("exercises.hint_average", does=say(f"mistakes.does.{recipe.average or 'macro'}"))
    if recipe.average in ("macro", "weighted"):
        exact = (score.exact for score in _class_scores(asked))
        scores = listing(["0/0" if one is None else exactly(one) for one in exact])
        start = say("exercises.hint_scores", classes=listing(asked.classes), scores=scores)
    else:
        sums = pooled._asdict() | {"predicted": pooled.predicted, "actual": pooled.actual}
        values = {name: decimal(total) for name, total in sums.items()}
        start = say(f"exercises.hint_counts.{recipe.metric}", **values)
    if asked.working.is_accuracy:
        return [say("exercises.hint_accuracy"), start]
    if recipe.average == "samples":
        return [plan, reading]
    return [plan, reading, start] if recipe.average else [reading, start]
