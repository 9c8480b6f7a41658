"""Show a learner how far they are, and write the file that they hand in."""

import json
import re
import secrets
from base64 import b64encode
from typing import Any

import ipywidgets

from ihkam.course.hand_in import LARGEST, LONGEST_NAME, gathered, hand_in_from
from ihkam.course.standing import standing_html
from ihkam.disk import write_whole
from ihkam.exercises import saved
from ihkam.views.markup import GREEN, ORANGE, Html, View, callout, line, page, tag
from ihkam.widgets.display import Live, button, on_enter, passage, row, styled
from ihkam.wording import say, speaking

# Another notebook's kernel cannot announce an answer, so the form looks on coming into view.
_REFRESH_IN_VIEW = """const root = this.closest(".ihkam-hand-in");
new IntersectionObserver((seen) => seen.at(-1).isIntersecting
    && root.querySelector(".ihkam-refresh").dispatchEvent(new Event("click"))).observe(root)"""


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
            self.progress.value = page(standing_html(hand_in_from(content)))
            if self._written not in (None, _answers(content)):
                self.outcome.value = page(callout(say("hand_in.outdated"), colour=ORANGE))

    def write(self) -> None:
        with speaking(self.language):
            self._written = None
            self.refresh()
            name = " ".join(self.name.value.split())
            if 0 < len(name) <= LONGEST_NAME:
                self.outcome.value = page(self._write(name))
            else:
                self.outcome.value = page(callout(say("hand_in.name_first", most=LONGEST_NAME)))

    def static_view(self) -> View:
        # No progress is shown here, since it could not be kept up to date.
        return View(callout(say("hand_in.still")), say("hand_in.still"))

    def _kept(self, field: str) -> str:
        kept = self._store.everywhere().draft
        return str(kept.get(field, "")) if isinstance(kept, dict) else ""

    def _write(self, name: str) -> Html:
        learner = self._kept("learner") or secrets.token_hex(8)
        self._store.update(draft={"name": name, "learner": learner})
        content = gathered(name, learner)
        data = json.dumps(content, ensure_ascii=False).encode(errors="replace")
        if len(data) > LARGEST:
            return callout(say("hand_in.too_much", limit=f"{LARGEST:,}"), colour=ORANGE)
        path, self._written = saved.notebook_folder() / file_name(name, learner), _answers(content)
        address = f"data:application/json;base64,{b64encode(data).decode()}"
        look = "text-decoration:underline;font-weight:bold;color:inherit"
        link = line(tag("a", say("hand_in.download"), href=address, download=path.name, style=look))
        try:
            write_whole(path, data)
        except OSError as error:
            return callout(say("hand_in.not_written", reason=error.strerror), link, colour=ORANGE)
        return callout(say("hand_in.written", file=path.name), link, colour=GREEN)


def hand_in() -> HandInForm:
    """Show which exercises are solved, take a name, and write one file to give to a teacher."""
    return HandInForm()


def file_name(name: str, learner: str) -> str:
    """Safe on any system, and different for two learners who have one name."""
    words = "-".join(re.findall(r"\w+", re.sub("[\u064b-\u065f]", "", name)))[:40]
    return f"ihkam-{words}-{re.sub('[^0-9a-f]', '', learner)[:4]}.json"


def _answers(content: dict[str, Any]) -> tuple[Any, Any]:
    return content["exercises"], content["quiz"]
