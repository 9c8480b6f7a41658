"""The pieces that every HTML view is made of.

Styles are inline and colours are translucent, so a view survives the sanitizer of an untrusted
notebook and suits both themes. Anything that is not already `Html` is escaped.
"""

from base64 import b64encode
from html import escape

from ihkam.wording import direction, language, speaking
from ihkam.wording.phrases import render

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


class View:
    """Something ready to show: HTML in a notebook, plain text anywhere else."""

    def __init__(self, markup: Html, text: str) -> None:
        self.markup, self.text, self._language = markup, text, language()

    def __repr__(self) -> str:
        return str(self.text)

    def _repr_html_(self) -> str:
        with speaking(self._language):
            return page(self.markup)


class Shown:
    """Something that shows itself by its `view`."""

    def view(self) -> View:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()


def line_view(text: str, style: str = "") -> View:
    return View(line(text, style=style), text)


def stacked(*views: View) -> View:
    """One view under another."""
    texts = filter(None, (view.text for view in views))
    return View(html(*(view.markup for view in views)), "\n".join(texts))


def html(*parts: object) -> Html:
    """Parts in a row. A phrase has its values isolated; any other value stays plain text."""
    safe = (one if isinstance(one, Html) else render(one, escape, _value, code) for one in parts)
    return Html("".join(safe))


def tag(name: str, /, *content: object, **attributes: object) -> Html:
    """An element. Write `class_` for `class`, and `aria_label` for `aria-label`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    rest = (
        "" if name in ("img", "input", "link", "meta", "source") else f"{html(*content)}</{name}>"
    )
    return Html(f"<{name}{written}>{rest}")


def arithmetic(text: str) -> Html:
    """Numbers and signs, which run left to right in both languages."""
    safe = text if isinstance(text, Html) else Html(escape(text))
    return tag("span", safe, dir="ltr", style="display:inline-block")


def code(text: str) -> Html:
    return arithmetic(tag("code", Html(escape(text))))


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


def page(*content: object, class_: str = "") -> Html:
    """The outermost element of a view: it sets the direction, and keeps `$` from being math."""
    classes = f"ihkam mathjax_ignore tex2jax_ignore {class_}".strip()
    look = f"text-align:{start_side()};line-height:1.6;width:100%"
    return tag("div", *content, dir=direction(), lang=language(), class_=classes, style=look)


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def start_side() -> str:
    """Where a line begins. The sanitizer strips `text-align:start` and logical paddings."""
    return "right" if direction() == "rtl" else "left"


def _value(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"
