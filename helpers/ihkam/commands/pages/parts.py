"""What a page is made of besides text: parts that the script brings to life."""

import re
from html import unescape
from typing import NamedTuple

from ihkam.views.markup import Html, tag

# A phone has no room for a table's headings side by side when they reach both of these.
MANY_COLUMNS, MANY_LETTERS = 6, 35


class Part(NamedTuple):
    """The script runs its function named `kind` on the element, and gives it `lookup`."""

    kind: str
    name: str
    content: Html
    lookup: object = None

    def html(self, with_id: bool = True) -> Html:
        address = {"id": self.name} if with_id else {}
        return tag("div", self.content, **address, data_part=self.kind, data_name=self.name)


def fitted(markup: str) -> Html:
    """Mark each table head whose headings must be turned on end to fit a phone."""

    def marked(head: re.Match[str]) -> str:
        titles = [text_of(title) for title in re.findall('scope="col">(.*?)</th>', head[1])]
        is_crowded = len(titles) >= MANY_COLUMNS and len("".join(titles)) >= MANY_LETTERS
        return f'<thead class="crowded">{head[1]}' if is_crowded else head[0]

    return Html(re.sub("<thead>(.*?</thead>)", marked, markup))


def text_of(markup: str) -> str:
    return unescape(re.sub("<[^>]+>", "", markup))


def button(action: str, label: object) -> Html:
    """Whatever has the class `live` is hidden where no script runs."""
    kind = "submit" if action == "submit" else "button"
    return tag("button", label, type=kind, class_=f"live {action}")


def when(fact: str, *content: object) -> Html:
    """Hidden until the script finds that the fact holds."""
    return tag("div", *content, data_when=fact, hidden="")


def folded(title: object, *content: object, class_: str = "") -> Html:
    return tag("details", tag("summary", title), tag("div", *content), class_=class_)


def text_box(label: object, longest: int, direction: str) -> Html:
    # A phone's keypad for numbers has no slash and no percent sign, so it is not asked for.
    box = f'<input type="text" name="answer" dir="{direction}" maxlength="{longest}"'
    return tag("label", label, Html(f'{box} autocomplete="off">'), class_="live")


def radio_buttons(prompt: str, options: list[str], field: str = "answer") -> Html:
    labels = (
        tag(
            "label",
            Html(f'<input type="radio" name="{field}" value="{number}">'),
            tag("span", text),
        )
        for number, text in enumerate(options, start=1)
    )
    return tag("fieldset", *labels, aria_label=prompt)
