"""A result as a sentence that leaves nothing out."""

from ihkam.intervals import Estimate
from ihkam.views.intervals import percent, places_for, written
from ihkam.views.numbers import decimal
from ihkam.views.working import measure_name, undefined_note
from ihkam.wording import Phrase, joined, listing, say
from ihkam.working import Working


def reporting_sentence(working: Working, size: Phrase, estimate: Estimate | None) -> Phrase:
    """The metric, the average, the classes, the value, the items, the interval and any 0/0."""
    scope = "all_classes" if len(working.classes) == len(working.all_classes) else "some_classes"
    facts: dict[str, object] = {
        "name": measure_name(working),
        "classes": say(f"scores.sentence.{scope}", classes=listing(working.classes)),
        "size": size,
    }
    if estimate is None:
        main = say("scores.sentence.without_interval", value=decimal(working.value, 3), **facts)
    else:
        value, span = written(estimate, places_for([estimate]))
        main = say(
            "scores.sentence.with_interval",
            value=value,
            level=percent(estimate.level),
            span=span,
            **facts,
        )
    remark = undefined_note(working)
    return joined([main, say("scores.sentence.undefined", remark=remark)]) if remark else main
