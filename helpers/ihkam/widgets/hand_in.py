"""Show a learner how far they are, and write the file that they hand in."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import ipywidgets

from ihkam.course.bank import EXERCISES
from ihkam.course.hand_in import LARGEST, LONGEST_NAME, HandIn, Work, gathered, hand_in_from
from ihkam.disk import file_name_part, write_whole
from ihkam.exercises import saved
from ihkam.views import markup
from ihkam.views.markup import Html, View, callout, code, line, note, page, tag
from ihkam.widgets.display import Live, button, notice_view, on_enter, passage, row, styled
from ihkam.wording import Phrase, entry, listing, phrase, say, speaking

# Another notebook's kernel cannot announce an answer, so the form looks on coming into view.
_REFRESH_IN_VIEW = """const root = this.closest(".ihkam-hand-in");
new IntersectionObserver((seen) => seen.at(-1).isIntersecting
    && root.querySelector(".ihkam-refresh").dispatchEvent(new Event("click"))).observe(root)"""
_CHIPS = {"✓": markup.GREEN, "↻": markup.ORANGE, "○": markup.CLEAR}  # Solved, to revisit, untried.


class HandInForm(Live):
    """Nothing is written until the learner asks, and nothing is ever sent."""

    def __init__(self) -> None:
        self._store = saved.Store("hand-in")
        self.progress, self.outcome = ipywidgets.HTML(), ipywidgets.HTML()
        self.name = ipywidgets.Text(self._kept("name"), description=say("hand_in.your_name"))
        on_enter(self.name, self.write)
        write = button(say("hand_in.write"), self.write, button_style="primary")
        refresh = styled(button(say("hand_in.refresh"), self.refresh), "refresh")
        watch = styled(ipywidgets.HTML(tag("style", onload=_REFRESH_IN_VIEW)), "hidden")
        holds = passage(line(say("hand_in.holds")))
        parts = [watch, self.progress, holds, row(self.name, write, refresh), self.outcome]
        self.widget = styled(ipywidgets.VBox(parts), "exercise", "hand-in")
        self._written: Any = None
        saved.watchers[:] = [self.refresh]  # A form from an earlier run is no longer on screen.
        self.refresh()

    def refresh(self) -> None:
        with speaking(self.language):
            content = gathered(name="", learner="")
            self.progress.value = page(*_standing(hand_in_from(content)))
            if self._written not in (None, (content["exercises"], content["quiz"])):
                self.outcome.value = page(_warning("outdated"))

    def write(self) -> None:
        with speaking(self.language):
            self._written = None
            self.refresh()
            self.outcome.value = page(self._write(" ".join(self.name.value.split())))

    def static_view(self) -> View:
        return notice_view("hand_in.still")  # Progress could not be kept up to date here.

    def _kept(self, field: str) -> str:
        kept = self._store.everywhere().draft
        return str(kept.get(field, "")) if isinstance(kept, dict) else ""

    def _write(self, name: str) -> Html:
        if not 0 < len(name) <= LONGEST_NAME:
            return callout(say("hand_in.name_first", most=LONGEST_NAME))
        learner = self._kept("learner") or secrets.token_hex(8)
        self._store.update(draft={"name": name, "learner": learner})
        content = gathered(name, learner)
        if len(data := json.dumps(content, ensure_ascii=False).encode(errors="replace")) > LARGEST:
            return _warning("too_much", limit=f"{LARGEST:,}")
        # Different for two learners who have one name.
        file = f"ihkam-{file_name_part(name)}-{re.sub('[^0-9a-f]', '', learner)[:4]}.json"
        address = markup.data_address("application/json", data)
        look = "text-decoration:underline;font-weight:bold;color:inherit"
        link = line(tag("a", say("hand_in.download"), href=address, download=file, style=look))
        self._written = content["exercises"], content["quiz"]
        try:
            write_whole(saved.notebook_folder() / file, data)
        except OSError as error:
            return _warning("not_written", link, reason=error.strerror)
        return callout(say("hand_in.written", file=file), link, colour=markup.GREEN)


def hand_in() -> HandInForm:
    """Show which exercises are solved, take a name, and write one file to give to a teacher."""
    return HandInForm()


def _warning(key: str, *more: Html, **values: object) -> Html:
    return callout(say(f"hand_in.{key}", **values), *more, colour=markup.ORANGE)


def _standing(done: HandIn) -> Iterator[Html]:
    """What is solved, what is not yet tried, and what to go back to."""
    ordered = sorted(done.work, key=lambda work: (work.name[0], len(work.name), work.name))
    signs = dict.fromkeys((name for name in EXERCISES if name[0].isdigit()), "○")
    signs |= {work.name: "✓" if any(work.verdicts) else "↻" for work in ordered}
    parts: dict[str, dict[str, str]] = defaultdict(dict)
    for name, sign in signs.items():
        part = name.partition("-")[0]
        key = part if part in entry("hand_in.parts") else "lesson" if part.isdigit() else "others"
        parts[say(f"hand_in.parts.{key}", number=part)][name] = sign
    yield line(tag("b", say("hand_in.title")))
    yield from map(_part, parts, parts.values())
    if done.work:
        yield note(say("hand_in.key"))
    for part, answers in (("entry", done.entry), ("exit", done.exit)):
        yield line(say(f"hand_in.{part}.{'taken' if answers else 'open'}"))
    if reasons := {work.name: why for work in ordered if (why := _why_revisit(work))}:
        yield line(tag("b", say("hand_in.revisit")))
        yield from (line(code(one), phrase(": "), reasons[one]) for one in signs if one in reasons)
    if done.unusable:
        yield note(say("hand_in.left_out", names=listing([name for name, _ in done.unusable])))


def _part(title: str, signs: dict[str, str]) -> Html:
    """A lesson's count, and the names of its exercises once one of them has been tried."""
    count = say("hand_in.count", part=title, solved=[*signs.values()].count("✓"), total=len(signs))
    look = f"display:inline-block;margin:2px;padding:0 0.5em;border:{markup.RULE};border-radius:1em"
    chips = (
        tag("span", f"{sign} {name}", dir="ltr", style=f"{look};background:{_CHIPS[sign]}")
        for name, sign in signs.items()
    )
    return line(count, line(*chips) if set(signs.values()) != {"○"} else Html())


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
