"""Show a widget together with a static view, which stands in whenever no kernel is behind it."""

import asyncio
import math
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any, Self

import ipywidgets
from IPython.display import DisplayHandle, display

from ihkam.views.markup import Html, View, callout, html, note, page, tag
from ihkam.wording import direction, isolated, language, say, speaking

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LATE_TYPING = 0.5  # Seconds.
LULL = 0.2  # Seconds without a click.
_OUTPUT = ".jp-OutputArea-child"
_LIVE = ".ihkam-live:not(.jupyter-widgets-disconnected,.ihkam-cut-off)"
# Exactly one of the two outputs is visible. This also hides JupyterLab's "model not found".
_ONE_OF_THE_TWO = (
    f"{_OUTPUT}:has(.ihkam-static):has(+ {_OUTPUT} {_LIVE}),"
    f"{_OUTPUT}:has(.ihkam-static) + {_OUTPUT}:not(:has({_LIVE})){{display:none}}"
)
_STYLE = Html(Path(__file__).with_name("style.css").read_text("utf-8"))
_SCRIPT = Path(__file__).with_name("live.js").read_text("utf-8")

Action = Callable[[], object]


class Live:
    """Something interactive. A subclass gives its `widget` and its `static_view`."""

    widget: ipywidgets.Widget
    language: str
    _shown: tuple[DisplayHandle, ...] = ()
    _pending: asyncio.TimerHandle | None = None

    def __new__(cls, *_arguments: Any, **_options: Any) -> Self:
        made = super().__new__(cls)
        made.language = language()
        return made

    def static_view(self) -> View:
        raise NotImplementedError

    def refresh_static_view(self) -> None:
        """Bring the stand-in up to date, so that a saved notebook keeps what was on screen."""
        for handle in self._shown:
            handle.update(self._static_bundle(), raw=True)

    def refresh_after_a_pause(self) -> None:
        """The same, once the clicking stops, so that the browser paints the widget first."""
        if self._pending:
            self._pending.cancel()
        try:
            self._pending = asyncio.get_running_loop().call_later(LULL, self.refresh_static_view)
        except RuntimeError:  # Outside a kernel there is no loop, and nothing to paint.
            self.refresh_static_view()

    def __repr__(self) -> str:
        with speaking(self.language):
            return str(self.static_view().text)

    def _ipython_display_(self) -> None:
        self._shown += (display(self._static_bundle(), raw=True, display_id=True),)
        with speaking(self.language):
            root = styled(ipywidgets.VBox([*_unseen_parts(), self.widget]), "live", direction())
        reference = root._repr_mimebundle_()[WIDGET_VIEW]
        display({WIDGET_VIEW: reference, "text/html": "<span></span>"}, raw=True)

    def _static_bundle(self) -> dict[str, str]:
        with speaking(self.language):
            view = self.static_view()
            run_me = note(say("widgets.run_me"), class_="ihkam-run-me")
            markup = page(view.markup, run_me, class_="ihkam-static")
        rule = tag("style", Html(_ONE_OF_THE_TWO))
        return {"text/html": html(rule, markup), "text/plain": view.text}


def notice_view(key: str) -> View:
    return View(callout(say(key)), say(key))


def styled(widget: Any, *classes: str) -> Any:
    """Give a widget some of the classes in style.css."""
    for name in classes:
        widget.add_class(f"ihkam-{name}")
    return widget


def row(*children: ipywidgets.Widget) -> Any:
    """Controls side by side, wrapping on a narrow screen."""
    return styled(ipywidgets.HBox(children), "row")


def passage(*content: object) -> Any:
    return ipywidgets.HTML(page(*content))


def button(label: str, action: Action, **options: Any) -> Any:
    pressed = ipywidgets.Button(description=label, **options)
    pressed.on_click(_callback(action))
    return pressed


def options_field(saved: Any, options: Sequence[str], changed: Action) -> Any:
    """The value is the chosen option's number, from 1."""
    numbered = [(isolated(text), number) for number, text in enumerate(options, start=1)]
    chosen = saved if saved in range(1, len(options) + 1) else None
    return on_change(ipywidgets.RadioButtons(options=numbered, value=chosen), changed)


def on_change(widget: ipywidgets.Widget, action: Action) -> Any:
    widget.observe(_callback(action), "value")
    return widget


def on_enter(box: ipywidgets.Text, action: Action) -> None:
    """The browser holds typing back while the kernel is busy, so Enter can arrive before it."""
    pressed_at = -math.inf

    def received(_box: object, message: dict[str, str], _buffers: object) -> None:
        nonlocal pressed_at
        if message.get("event") == "submit":
            action()
            pressed_at = monotonic()

    box.on_msg(speaking(language())(received))
    on_change(box, lambda: monotonic() - pressed_at < LATE_TYPING and action())


def _callback(action: Action) -> Callable[[object], object]:
    """A control answers in the language that it was made in."""
    return speaking(language())(lambda _event: action())


def _unseen_parts() -> tuple[Any, Any]:
    """The style sheet, which starts live.js, and the button by which that calls the kernel."""
    sheet, replies = ipywidgets.HTML(), count()

    def reply() -> None:
        sheet.value = tag(
            "style", _STYLE, onload=f"{_SCRIPT}attend(this)", data_reply=next(replies)
        )

    reply()
    return styled(sheet, "hidden"), styled(button("", reply), "hidden", "roll-call")
