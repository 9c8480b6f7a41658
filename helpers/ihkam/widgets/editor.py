"""A matrix whose cells can be typed into or stepped up and down."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import ipywidgets

from ihkam.labels.names import Label
from ihkam.views.markup import note, tag
from ihkam.views.names import short_names
from ihkam.views.numbers import decimal
from ihkam.widgets.display import Action, button, on_change, passage, styled
from ihkam.wording import Phrase, isolated, say
from ihkam.wording.typed import read_number

LARGEST_COUNT = 10**12

# A cell is a count or, while it holds no count, the text that was typed into it.
Entries = list[list[Any]]


class MatrixEditor(ipywidgets.VBox):  # type: ignore[misc]
    """`value` is just what the cells show, whether or not it is a count.

    The cells are text boxes because a browser's number box misreads `٧` and `2,5`.
    """

    def __init__(
        self, counts: Entries, classes: Sequence[Label], changed: Action, whole: bool = True
    ) -> None:
        super().__init__()
        self.value: Entries = []
        self._names = short_names(classes, 14)
        self._changed, self._whole, self._loading = changed, whole, False
        # Each widget would otherwise send the browser a layout and a style of its own.
        self._plain: dict[str, Any] = {"layout": ipywidgets.Layout()}
        self._step_style = ipywidgets.ButtonStyle()
        self._box_style = ipywidgets.widgets.widget_string.TextStyle()
        self._text_style = ipywidgets.widgets.widget_string.HTMLStyle()

        self.boxes: dict[tuple[int, int], Any] = {}
        self._row_sums = [self._text("") for _ in classes]
        self._column_sums = [self._text("") for _ in classes]
        self._total = self._text("")
        self.children = [passage(note(say("widgets.editor_key"))), self._grid(counts)]
        styled(self, "editor")
        self._read_boxes()

    @property
    def fault(self) -> Phrase | None:
        """Names the first cell that holds no count."""
        key = "widgets.not_a_count" if self._whole else "widgets.not_a_weight"
        faulty = (cell for cell in self.boxes if self._is_faulty(*cell))
        return next((say(key, place=self._place(*cell)) for cell in faulty), None)

    def load(self, counts: Entries) -> None:
        """Replace every cell at once."""
        self._loading = True
        for (row, column), box in self.boxes.items():
            box.value = _written(counts[row][column])
        self._loading = False
        self._edited()

    def _grid(self, counts: Entries) -> Any:
        def title(name: object) -> Any:
            return self._text(tag("b", name))

        children = [self._text(""), *map(title, self._names), title(say("common.total"))]
        for row, name in enumerate(self._names):
            cells = (self._cell(row, column, count) for column, count in enumerate(counts[row]))
            children += [title(name), *cells, self._row_sums[row]]
        children += [title(say("common.total")), *self._column_sums, self._total]
        layout = ipywidgets.Layout(
            grid_template_columns=f"repeat({len(self._names) + 2}, max-content)"
        )
        return styled(ipywidgets.GridBox(children, layout=layout), "grid")

    def _cell(self, row: int, column: int, count: float | str) -> Any:
        place = self._place(row, column)
        box = self.boxes[row, column] = ipywidgets.Text(
            _written(count),
            description=place.replace("$", "＄"),  # A description is typeset as math.
            style=self._box_style,
            **self._plain,
        )
        on_change(box, self._edited)
        fewer, more = (
            button(
                sign,
                partial(self._step, row, column, by),
                tooltip=isolated(say(key, place=place)),
                style=self._step_style,
                **self._plain,
            )
            for sign, by, key in (("−", -1, "widgets.fewer"), ("+", 1, "widgets.more"))
        )
        cell = styled(ipywidgets.HBox([fewer, box, more], **self._plain), "cell")
        return styled(cell, "hit") if row == column else cell

    def _text(self, markup: str) -> Any:
        return ipywidgets.HTML(markup, style=self._text_style, **self._plain)

    def _place(self, row: int, column: int) -> Phrase:
        return say("widgets.place", actual=self._names[row], predicted=self._names[column])

    def _step(self, row: int, column: int, by: int) -> None:
        count = 0 if self._is_faulty(row, column) else self.value[row][column]
        self.boxes[row, column].value = _written(max(0, count + by))

    def _is_faulty(self, row: int, column: int) -> bool:
        return isinstance(self.value[row][column], str)

    def _edited(self) -> None:
        if not self._loading:
            self._read_boxes()
            self._changed()

    def _read_boxes(self) -> None:
        places = range(len(self._names))
        self.value = [
            [_entry(self.boxes[row, at].value, self._whole) for at in places] for row in places
        ]
        for cell, box in self.boxes.items():
            (box.add_class if self._is_faulty(*cell) else box.remove_class)("ihkam-bad")
        lines = [*self.value, *zip(*self.value, strict=True)]
        for text, line in zip(self._row_sums + self._column_sums, lines, strict=True):
            text.value = _sum(line)
        self._total.value = _sum([count for row in self.value for count in row])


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
