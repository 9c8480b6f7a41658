"""Practice problems one after another, taking up where the learner stopped."""

from contextlib import suppress
from dataclasses import replace

import ipywidgets

from ihkam.exercises.practice import practice
from ihkam.exercises.saved import Store
from ihkam.views.markup import View, note, page
from ihkam.widgets.display import Live, button
from ihkam.widgets.panel import Panel
from ihkam.wording import say


class Drill(Live):
    """Problem number n is `practice(n)`, so a learner can name it to someone else."""

    def __init__(self, metric: str | None, average: str | None) -> None:
        self._metric, self._average = metric, average
        practice(metric=metric, average=average)  # Refuses an unknown name before it names a file.
        self._store = Store(f"drill.{metric or 'any'}.{average or 'any'}")
        self._place = self._store.load()
        self.widget = ipywidgets.VBox()
        self._show()

    @property
    def number(self) -> int:
        return int(self._place.answer or 1)

    def step(self, by: int) -> None:
        self._place = replace(self._place, answer=self.number + by)
        self._show()
        self.refresh_static_view()
        with suppress(OSError):  # The panel says so as soon as an answer cannot be saved.
            self._store.save(self._place)

    def static_view(self) -> View:
        return self.panel.static_view()

    def _show(self) -> None:
        problem = practice(self.number, metric=self._metric, average=self._average)
        self.panel = Panel(problem, inside=self)
        self.panel.buttons.children += (
            button(say("exercises.previous"), lambda: self.step(-1), disabled=self.number == 1),
            button(say("exercises.next"), lambda: self.step(1)),
        )
        title = ipywidgets.HTML(page(note(say("exercises.problem", number=self.number))))
        self.widget.children = [title, self.panel.widget]


def drill(metric: str | None = None, average: str | None = None) -> Drill:
    """Practice problems with a button for the next one; name a metric or average to keep to it."""
    return Drill(metric, average)
