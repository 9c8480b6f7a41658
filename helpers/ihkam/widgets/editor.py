"""A matrix whose cells can be typed into or stepped up and down."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain, product
from typing import Any

import ipywidgets
from ipywidgets.widgets.widget_string import TextStyle

from ihkam.labels.names import Label
from ihkam.views.markup import Html, html, note, tag
from ihkam.views.values import decimal, short_names
from ihkam.widgets.display import Action, button, on_change, passage, styled
from ihkam.wording import Phrase, isolated, say
from ihkam.wording.typed import read_number

LARGEST_COUNT = 10**12
# A cell is a count or, while it holds no count, the text that was typed into it.
Entries = list[list[Any]]


class MatrixEditor(ipywidgets.VBox):  # type: ignore[misc]
    """`value` is just what the cells show, and `fault` names the first that holds no count.

    The cells are text boxes because a browser's number box misreads `٧` and `2,5`.
    """

    def __init__(
        self, counts: Entries, classes: Sequence[Label], changed: Action, whole: bool = True
    ) -> None:
        super().__init__()
        self._names, self._changed, self._whole = short_names(classes, 14), changed, whole
        # Each widget would otherwise send the browser a layout and a style of its own.
        self._plain, self._styles = ipywidgets.Layout(), (TextStyle(), ipywidgets.ButtonStyle())
        self._loading, self._frame = False, styled(ipywidgets.HTML(), "frame")
        self.boxes: dict[tuple[int, int], Any] = {}
        places = product(range(len(classes)), repeat=2)
        cells = [self._cell(row, column, counts[row][column]) for row, column in places]
        layout = ipywidgets.Layout(grid_template_columns=f"repeat({len(classes) + 2}, max-content)")
        grid = styled(ipywidgets.GridBox([self._frame, *cells], layout=layout), "grid")
        self.children = [passage(note(say("widgets.editor_key"))), grid]
        styled(self, "editor")._read_boxes()

    def load(self, counts: Entries) -> None:
        """Replace every cell at once."""
        self._loading = True
        for (row, column), box in self.boxes.items():
            box.value = _written(counts[row][column])
        self._loading = False
        self._edited()

    def _cell(self, row: int, column: int, count: float | str) -> Any:
        def stepper(sign: str, by: int, key: str) -> Any:
            step, tip = partial(self._step, row, column, by), isolated(say(key, place=place))
            return button(sign, step, tooltip=tip, style=button_style, layout=self._plain)

        place, (box_style, button_style) = self._place(row, column), self._styles
        label = place.replace("$", "＄")  # A description is typeset as math.
        box = ipywidgets.Text(
            _written(count), description=label, style=box_style, layout=self._plain
        )
        self.boxes[row, column] = on_change(box, self._edited)
        parts = [stepper("−", -1, "widgets.fewer"), box, stepper("+", 1, "widgets.more")]
        return styled(
            ipywidgets.HBox(parts, layout=self._plain), "cell", *["hit"] * (row == column)
        )

    def _place(self, row: int, column: int) -> Phrase:
        return say("widgets.place", actual=self._names[row], predicted=self._names[column])

    def _step(self, row: int, column: int, by: int) -> None:
        count = 0 if isinstance(entry := self.value[row][column], str) else entry
        self.boxes[row, column].value = _written(max(0, count + by))

    def _edited(self) -> None:
        if not self._loading:
            self._read_boxes()
            self._changed()

    def _read_boxes(self) -> None:
        self.value: Entries = [[] for _ in self._names]
        self.fault: Phrase | None = None
        for (row, column), box in self.boxes.items():
            self.value[row].append(entry := _entry(box.value, self._whole))
            (box.add_class if isinstance(entry, str) else box.remove_class)("ihkam-bad")
            if isinstance(entry, str) and not self.fault:
                key = "widgets.not_a_count" if self._whole else "widgets.not_a_weight"
                self.fault = say(key, place=self._place(row, column))
        self._frame.value = self._names_and_sums()

    def _names_and_sums(self) -> Html:
        """The border of the grid is one widget, so that a click sends the browser one message."""
        titles, end = (
            [tag("b", x) for x in (*self._names, say("common.total"))],
            len(self.value) + 2,
        )
        sums = map(_sum, [*zip(*self.value, strict=True), list(chain(*self.value))])
        border = {(1, at): title for at, title in enumerate(["", *titles], start=1)}
        for at, row in enumerate(self.value, start=2):
            border[at, 1], border[at, end] = titles[at - 2], _sum(row)
        border |= {(end, at): text for at, text in enumerate([titles[-1], *sums], start=1)}
        return html(*(tag("div", x, style=f"grid-area:{y}/{at}") for (y, at), x in border.items()))


@lru_cache(maxsize=1024)  # Every cell is read again at each click.
def _entry(text: str, whole: bool) -> float | str:
    typed = read_number(text)
    # "1,000" has three decimal places to the parser, so it is refused rather than read as 1.
    if typed is None or not 0 <= typed.value <= LARGEST_COUNT:
        return text
    if whole:
        return int(typed.value) if typed.places == 0 else text
    return float(typed.value)


def _sum(entries: Sequence[Any]) -> str:
    return "?" if any(isinstance(entry, str) for entry in entries) else decimal(sum(entries))


def _written(entry: object) -> str:
    return decimal(entry, 12) if isinstance(entry, int | float) else str(entry)
