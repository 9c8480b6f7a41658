"""Practice problems one after another, taking up where the learner stopped."""

import ipywidgets

from ihkam.exercises.drills import Route
from ihkam.views.markup import View, html, line
from ihkam.widgets.display import Live, button, passage
from ihkam.widgets.panel import Panel
from ihkam.wording import say, speaking


class Drill(Live):
    """Problem number n is `practice(n)`, so a learner can name it to someone else."""

    def __init__(self, metric: str | None, average: str | None) -> None:
        self.route = Route(metric, average)
        self.widget = ipywidgets.VBox()
        self._show()

    @property
    def number(self) -> int | None:
        return self.route.number

    def step(self, by: int) -> None:
        with speaking(self.language):
            self.route.step(by)
            self._show()
            self._changed()

    def static_view(self) -> View:
        view = self.panel.static_view()
        return View(html(self._title, view.markup), view.text)

    def _changed(self) -> None:
        self.route.save()
        self.refresh_static_view()

    def _show(self) -> None:
        self.panel = Panel(self.route.problem(), self._changed)
        is_first = self.route.place == 0
        self.panel.buttons.children += (
            button(say("exercises.previous"), lambda: self.step(-1), disabled=is_first),
            button(say("exercises.next"), lambda: self.step(1)),
        )
        title = "exercises.problem" if self.number else "exercises.earlier_problem"
        self._title = line(say(title, number=self.number))
        self.widget.children = [passage(self._title), self.panel.widget]


def drill(metric: str | None = None, average: str | None = None) -> Drill:
    """Practice problems with a button for the next one; name a metric or average to keep to it."""
    return Drill(metric, average)
