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
        self._names = short_names(classes, 14)
        self._changed, self._whole, self._loading = changed, whole, False
        # Each widget would otherwise send the browser a layout and a style of its own.
        self._box = partial(ipywidgets.Text, layout=ipywidgets.Layout(), style=TextStyle())
        self._button = partial(button, layout=ipywidgets.Layout(), style=ipywidgets.ButtonStyle())
        self._group = partial(ipywidgets.HBox, layout=ipywidgets.Layout())
        self._frame = styled(ipywidgets.HTML(), "frame")
        self.boxes: dict[tuple[int, int], Any] = {}
        places = product(range(len(classes)), repeat=2)
        cells = [self._cell(row, column, counts[row][column]) for row, column in places]
        layout = ipywidgets.Layout(grid_template_columns=f"repeat({len(classes) + 2}, max-content)")
        grid = styled(ipywidgets.GridBox([self._frame, *cells], layout=layout), "grid")
        self.children = [passage(note(say("widgets.editor_key"))), grid]
        styled(self, "editor")
        self._read_boxes()

    def load(self, counts: Entries) -> None:
        """Replace every cell at once."""
        self._loading = True
        for (row, column), box in self.boxes.items():
            box.value = _written(counts[row][column])
        self._loading = False
        self._edited()

    def _cell(self, row: int, column: int, count: float | str) -> Any:
        def stepper(sign: str, by: int, key: str) -> Any:
            step = partial(self._step, row, column, by)
            return self._button(sign, step, tooltip=isolated(say(key, place=place)))

        place = self._place(row, column)
        # A description is typeset as math.
        box = self._box(_written(count), description=place.replace("$", "＄"))
        self.boxes[row, column] = on_change(box, self._edited)
        cell = self._group(
            [stepper("−", -1, "widgets.fewer"), box, stepper("+", 1, "widgets.more")]
        )
        return styled(cell, "cell", "hit") if row == column else styled(cell, "cell")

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

        def placed(text: str, row: int, column: int) -> Html:
            return tag("div", text, style=f"grid-area:{row}/{column}")

        names = [tag("b", name) for name in self._names]
        total = tag("b", say("common.total"))
        end = len(names) + 2
        top = [placed(title, 1, at) for at, title in enumerate(["", *names, total], start=1)]
        sides = []
        for at, (name, row) in enumerate(zip(names, self.value, strict=True), start=2):
            sides += [placed(name, at, 1), placed(_sum(row), at, end)]
        sums = [total, *map(_sum, zip(*self.value, strict=True)), _sum([*chain(*self.value)])]
        return html(*top, *sides, *(placed(text, end, at) for at, text in enumerate(sums, start=1)))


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
