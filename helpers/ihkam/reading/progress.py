"""Show how far a slow load has got. A quick one shows nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ihkam.views.markup import Html, View, line, tag
from ihkam.wording import say

PATIENCE, PAUSE = 1.0, 0.2  # Seconds before the first display, and between displays.


class _Meter:
    def __init__(self) -> None:
        self._due = time.monotonic() + PATIENCE
        self._display: Any = None
        self._written = 0

    def __call__(self, fraction: float) -> None:
        if time.monotonic() < self._due or fraction >= 1:
            return
        self._due = time.monotonic() + PAUSE
        text = say("files.progress", percent=f"{fraction:.0%}")
        if _in_notebook():
            from IPython.display import display

            view = View(line(tag("meter", value=f"{fraction:.3f}"), Html(" "), text), text)
            if self._display:
                self._display.update(view)
            else:
                self._display = display(view, display_id=True)
        elif sys.stderr and sys.stderr.isatty():
            self._written = len(text)
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._display:
            self._display.update(View(Html(), ""))
        if self._written:
            print(f"\r{' ' * self._written}\r", end="", file=sys.stderr, flush=True)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def reporting(
    progress: Callable[[float], object] | bool | None,
) -> Iterator[Callable[[float], object]]:
    """The caller's callback, nothing for False, or else a meter that is gone at the end."""
    meter = _Meter()
    report = progress if callable(progress) else (lambda _: None) if progress is False else meter
    try:
        yield report
        report(1.0)
    finally:
        meter.clear()
