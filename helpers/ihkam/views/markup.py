"""The pieces that every HTML view is made of.

Styles are inline and colours are translucent, so a view survives the sanitizer of an untrusted
notebook and suits both themes. Anything that is not already `Html` is escaped.
"""

from collections.abc import Iterable, Sequence
from html import escape

from ihkam.wording import direction, language, speaking
from ihkam.wording.phrase import render

BLUE = "rgba(0,114,178,0.22)"
GREEN = "rgba(0,158,115,0.22)"
ORANGE = "rgba(230,159,0,0.28)"
GREY = "rgba(128,128,128,0.14)"
CLEAR = "rgba(0,0,0,0)"
RULE = "1px solid rgba(128,128,128,0.45)"
# Opens a paragraph of Arabic Markdown, which JupyterLab would otherwise align to the left.
RIGHT_ALIGNED = '<span style="display:block;text-align:right">'


class Html(str):
    """Markup that is safe to put on a page as it is."""


def html(*parts: object) -> Html:
    """Parts in a row. A phrase has its values isolated; any other value stays plain text."""
    return Html(
        "".join(
            part if isinstance(part, Html) else render(part, escape, _value, code) for part in parts
        )
    )


def tag(name: str, /, *content: object, **attributes: object) -> Html:
    """An element. Write `class_` for `class`, and `aria_label` for `aria-label`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{html(*content)}</{name}>")


def arithmetic(text: str) -> Html:
    """Numbers and signs, which run left to right in both languages."""
    return tag("span", Html(escape(text)), dir="ltr", style="display:inline-block")


def code(text: str) -> Html:
    return tag("span", tag("code", Html(escape(text))), dir="ltr", style="display:inline-block")


def line(*content: object, style: str = "") -> Html:
    """A paragraph. JupyterLab aligns a real `<p>` to the left whatever its direction."""
    return tag("div", *content, style=f"margin:0.3em 0;{style}")


def note(*content: object, **attributes: object) -> Html:
    return tag("div", *content, style="margin:0.3em 0;font-size:0.92em;opacity:0.85", **attributes)


def callout(*content: object, colour: str = GREY) -> Html:
    """A tinted box."""
    return line(*content, style=f"background:{colour};padding:0.35em 0.8em;border-radius:6px")


def code_block(source: str) -> Html:
    look = "text-align:left;overflow-x:auto;margin:0.3em 0;line-height:1.4"
    return tag("div", tag("pre", Html(escape(source)), style=look), dir="ltr")


def cell(*content: object, header: bool = False, style: str = "", **attributes: object) -> Html:
    look = f"padding:0.3em 0.8em;border-bottom:{RULE};text-align:center;max-width:none;{style}"
    return tag("th" if header else "td", *content, style=look, **attributes)


def row_header(*content: object, style: str = "", scope: str = "row") -> Html:
    return cell(*content, header=True, scope=scope, style=f"text-align:{start_side()};{style}")


def grid(head: Iterable[Sequence[Html]], body: Iterable[Sequence[Html]]) -> Html:
    """A table from rows of ready-made cells, which scrolls sideways on a narrow screen."""
    sections = (
        tag(name, *(tag("tr", *cells, style=f"background:{CLEAR}") for cells in rows))
        for name, rows in (("thead", head), ("tbody", body))
    )
    look = "border-collapse:collapse;table-layout:auto;margin:0.3em 0;font-size:1em;color:inherit"
    return tag("div", tag("table", *sections, style=look), style="overflow-x:auto")


def page(*content: object, class_: str = "") -> Html:
    """The outermost element of a view: it sets the direction, and keeps `$` from being math."""
    return tag(
        "div",
        *content,
        dir=direction(),
        lang=language(),
        class_=f"ihkam mathjax_ignore tex2jax_ignore {class_}".strip(),
        style=f"text-align:{start_side()};line-height:1.6;width:100%",
    )


def start_side() -> str:
    """Where a line begins. The sanitizer strips `text-align:start` and logical paddings."""
    return "right" if direction() == "rtl" else "left"


class View:
    """Something ready to show: HTML in a notebook, plain text anywhere else."""

    def __init__(self, markup: Html, text: str) -> None:
        self.markup, self.text, self._language = markup, text, language()

    def __repr__(self) -> str:
        return str(self.text)

    def _repr_html_(self) -> str:
        with speaking(self._language):
            return page(self.markup)


def line_view(text: str) -> View:
    return View(line(text), text)


def _value(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"
