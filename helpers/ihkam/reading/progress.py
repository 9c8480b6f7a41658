"""Show how far a slow load has got. A quick one shows nothing."""

import sys
import time
from collections.abc import Callable
from typing import Any

from ihkam.views.markup import Html, View, line, tag
from ihkam.wording import say

OnProgress = Callable[[float], object]
PATIENCE, PAUSE = 1.0, 0.2  # Seconds before the first display, and between displays.


class Meter:
    """Tells the caller's function, or nobody for False, or else the notebook or terminal."""

    def __init__(self, progress: OnProgress | bool | None) -> None:
        self._progress, self._done = progress, 0.0
        self._due = time.monotonic() + PATIENCE
        self._display: Any = None
        self._written = 0

    def __call__(self, fraction: float) -> None:
        if fraction <= self._done:
            return
        self._done = fraction
        if callable(self._progress):
            self._progress(fraction)
        elif self._progress is not False and time.monotonic() >= self._due and fraction < 1:
            self._due = time.monotonic() + PAUSE
            self._show(say("files.progress", percent=f"{fraction:.0%}"))

    def clear(self) -> None:
        if self._display:
            self._display.update(View(Html(), ""))
        if self._written:
            print(f"\r{' ' * self._written}\r", end="", file=sys.stderr, flush=True)

    def _show(self, text: str) -> None:
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            view = View(line(tag("meter", value=f"{self._done:.3f}"), Html(" "), text), text)
            if self._display:
                self._display.update(view)
            else:
                self._display = ipython.display.display(view, display_id=True)
        elif sys.stderr and sys.stderr.isatty():
            self._written = len(text)
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
