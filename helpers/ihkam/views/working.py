"""A score in words: its name, its arithmetic, and what became of any 0/0."""

import math
from fractions import Fraction
from itertools import compress

from ihkam.arithmetic import Counts, is_kept
from ihkam.views.markup import Html, arithmetic, html, line, note, tag
from ihkam.views.values import decimal, equals, exactly, is_short
from ihkam.wording import Phrase, listing, phrase, say
from ihkam.working import Recipe, Working

MOST_TERMS = 8
LARGEST_DENOMINATOR_SHOWN = 10_000


def metric_name(recipe: Recipe) -> Phrase:
    """`precision`, `recall` or `F1`."""
    return say(f"scores.metric.{recipe.metric}", beta=_beta(recipe))


def average_name(average: str | None) -> Phrase:
    return say(f"scores.average.{average}")


def recipe_name(recipe: Recipe) -> Phrase:
    """`macro precision`."""
    if recipe.average is None:
        return metric_name(recipe)
    return say("scores.averaged", average=average_name(recipe.average), metric=metric_name(recipe))


def measure_name(working: Working) -> Phrase:
    """`macro precision`, or `accuracy` where it was asked for by that name."""
    return say("scores.accuracy") if working.is_accuracy else recipe_name(working.recipe)


def score_name(working: Working) -> Phrase:
    """`macro precision over A, B, C`, or `precision of B`."""
    recipe = working.recipe
    if working.is_accuracy:
        return measure_name(working)
    if recipe.average is None:
        key = f"scores.of_class.{recipe.metric}"
        return say(key, label=working.classes[0], beta=_beta(recipe))
    classes = listing(working.classes) if working.classes else "∅"
    key = "scores.over_two" if len(working.classes) == 2 else "scores.over"
    return say(key, name=recipe_name(recipe), classes=classes)


def steps(working: Working) -> str:
    """The arithmetic through to its result, such as `6 ÷ (6 + 4) = 0.6`."""
    if not working.classes:
        return "0 ÷ 0"
    is_one_ratio = working.recipe.average in (None, "micro")
    if working.exact is None or (is_one_ratio and working.has_undefined):
        return "0 ÷ 0" if is_one_ratio else "NaN"
    calculation = _ratio(working) if is_one_ratio else _mean(working)
    exact = working.exact
    if not (is_one_ratio or is_short(exact)) and exact.denominator < LARGEST_DENOMINATOR_SHOWN:
        calculation += f" = {exact}"
    return f"{calculation} {equals(exact)}".strip()


def undefined_as(recipe: Recipe) -> Phrase:
    """`undefined, counted as 0`."""
    if math.isnan(recipe.zero_division):
        return say("scores.undefined_left_out")
    return say("scores.undefined_counted", value=phrase(decimal(recipe.zero_division)))


def undefined_note(working: Working) -> Phrase | None:
    """What was done with 0/0, if there was any."""
    if not working.has_undefined:
        return None
    treatment = undefined_as(working.recipe)
    if working.recipe.average in (None, "micro") or not working.classes:
        return treatment
    if working.recipe.average == "samples":
        return say("scores.undefined_items", treatment=treatment)
    classes = listing(list(compress(working.classes, working.undefined)))
    return say("scores.undefined_classes", classes=classes, treatment=treatment)


def score_text(working: Working) -> Phrase:
    """One line: the name, the value, and the treatment of 0/0."""
    value = "= NaN" if math.isnan(working.value) else equals(working.value)
    text = phrase("{name} " + value[0] + " {value}", name=score_name(working), value=value[2:])
    remark = undefined_note(working)
    return phrase("{text} ({remark})", text=text, remark=remark) if remark else text


def score_html(working: Working) -> Html:
    return named_result(score_name(working), arithmetic(steps(working)), undefined_note(working))


def named_result(name: str, result: str, remark: str | None) -> Html:
    return html(line(tag("b", name), phrase(": "), result), note(remark) if remark else Html())


def _ratio(working: Working) -> str:
    counts, recipe = working.in_fractions.counts.pooled(), working.in_fractions.recipe
    hits, false_positives, false_negatives = map(exactly, counts)
    # What a single false negative adds to the denominator; a false positive adds the rest of 1.
    share = recipe.errors(Counts(Fraction(0), Fraction(0), Fraction(1)))
    if share in (0, 1):
        errors = false_negatives if share else false_positives
    else:
        errors = f"{exactly(1 - share)}×{false_positives} + {exactly(share)}×{false_negatives}"
    return f"{hits} ÷ ({hits} + {errors})"


def _mean(working: Working) -> str:
    scores, weights = working.in_fractions.scores, working.in_fractions.votes
    # A class with no actual items stays in sight as 0×score, unless 0/0 left it out.
    kept = is_kept(scores)
    pairs = list(zip(scores[kept], weights[kept], strict=True))
    if working.order:
        terms = [_term(scores[kind]) for kind in working.order if kept[kind]]
    elif working.recipe.average == "macro":
        terms = [_term(score) for score, _ in pairs]
    else:
        terms = [f"{exactly(weight)}×{_term(score)}" for score, weight in pairs]
    if len(terms) > MOST_TERMS:
        terms = [*terms[:3], "…", terms[-1]]
    return f"({' + '.join(terms)}) ÷ {exactly(Fraction(weights.sum()))}"


def _term(score: Fraction) -> str:
    return exactly(score) if score.denominator < LARGEST_DENOMINATOR_SHOWN else f"{decimal(score)}…"


def _beta(recipe: Recipe) -> Phrase:
    # Wording rather than a value, so that it stays attached to the letter F in Arabic.
    return phrase(decimal(recipe.beta))
