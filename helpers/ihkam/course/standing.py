"""How far a learner is: what is solved, what is not yet tried, and what to go back to."""

from collections import defaultdict

from ihkam.course.bank import BUILDERS
from ihkam.course.hand_in import HandIn, Work
from ihkam.views.markup import CLEAR, GREEN, ORANGE, RULE, Html, code, html, line, note, tag
from ihkam.wording import Phrase, listing, phrase, say

_MARKS = {"solved": ("✓", GREEN), "revisit": ("↻", ORANGE), "untried": ("○", CLEAR)}


def standing_html(done: HandIn) -> Html:
    ordered = sorted(done.work, key=lambda work: (work.name[0], len(work.name), work.name))
    states = dict.fromkeys((name for name in BUILDERS if name[0].isdigit()), "untried")
    states |= {work.name: "solved" if any(work.verdicts) else "revisit" for work in ordered}
    parts: dict[str, dict[str, str]] = defaultdict(dict)
    for name, state in states.items():
        parts[_title(name)][name] = state
    rounds = {"entry": done.entry, "exit": done.exit}
    taken = [say(f"hand_in.{part}.{'taken' if one else 'open'}") for part, one in rounds.items()]
    reasons = {work.name: _why_revisit(work) for work in ordered}
    revisit = [line(code(name), phrase(": "), why) for name in states if (why := reasons.get(name))]
    left_out = [name for name, _ in done.unusable]
    return html(
        line(tag("b", say("hand_in.title"))),
        *(_part(title, part) for title, part in parts.items()),
        note(say("hand_in.key")) if done.work else Html(),
        *map(line, taken),
        line(tag("b", say("hand_in.revisit"))) if revisit else Html(),
        *revisit,
        note(say("hand_in.left_out", names=listing(left_out))) if left_out else Html(),
    )


def _title(name: str) -> Phrase:
    part = name.partition("-")[0]
    if part.isdigit():
        return say("hand_in.lesson", number=part)
    return say("hand_in.practice" if part == "practice" else "hand_in.others")


def _part(title: str, states: dict[str, str]) -> Html:
    """A lesson's count, and the names of its exercises once one of them has been tried."""
    solved = list(states.values()).count("solved")
    count = say("hand_in.count", part=title, solved=solved, total=len(states))
    is_begun = set(states.values()) != {"untried"}
    return line(count, line(*map(_chip, states, states.values())) if is_begun else Html())


def _chip(name: str, state: str) -> Html:
    sign, colour = _MARKS[state]
    look = f"display:inline-block;margin:2px;padding:0 0.5em;border:{RULE};border-radius:1em"
    return tag("span", f"{sign} {name}", dir="ltr", style=f"{look};background:{colour}")


def _why_revisit(work: Work) -> Phrase | None:
    if any(work.verdicts):
        return say("hand_in.after_solution") if work.outcome == "shown" else None
    if not work.progress.from_start:
        return say("hand_in.not_kept")
    if not work.verdicts:
        return say("hand_in.unchecked")
    if work.verdicts[-1].status != "wrong":
        return say("hand_in.unread")
    return say("hand_in.last_mistake", title=work.verdicts[-1].explanation.title)
