"""How to read the learner's table: its kind, sheet and columns, and the reader's questions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets

from ihkam.reading.options import column_title
from ihkam.reading.readers import FileMatrix, preview, read_matrix, read_predictions
from ihkam.views.values import short_names, shortened
from ihkam.widgets.display import on_change, row
from ihkam.wording import InputError, Phrase, entry, isolated, joined, listing, phrase, say

Answer = tuple[str, Any]  # An argument of a reader, and its value.
Offers = Sequence[tuple[str, Any]]

ROLES = ("actual", "predicted", "count", "weight")


class Picker:
    """A drop-down list that is hidden while empty. Only the learner's choices call `changed`."""

    def __init__(self, name: str, changed: Callable[[], object], **slots: object) -> None:
        self.name, self.label = name, say(f"own_data.ask.{name}", **slots)
        self.widget = ipywidgets.Dropdown(description=self.label)
        self.options: Offers = ()
        self.offer(())
        on_change(self.widget, lambda: self._offering or changed())

    @property
    def value(self) -> Any:
        return self.options[self.widget.value][1] if self.options else None

    def offer(self, options: Offers, chosen: object = None) -> None:
        # The widget holds positions, and values are told by their text, since 0 == False.
        values = [repr(value) for _, value in options]
        self._offering, self.options = True, options
        self.widget.options = [(isolated(text), at) for at, (text, _) in enumerate(options)]
        if options:
            self.widget.value = values.index(repr(chosen)) if repr(chosen) in values else 0
        self.widget.layout.display = None if options else "none"
        self._offering = False


class ReadingForm:
    """The arguments of a reader, as lists. Each answer stays on show, and can be taken back."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self.kind, self.sheet = (Picker(name, self._new_table) for name in ("reader", "sheet"))
        readers = read_predictions, read_matrix
        self.kind.offer([(_worded("reader", reader.__name__), reader) for reader in readers])
        names = "rows", "header", *ROLES
        self.pickers = {name: Picker(name, partial(self._choose, name)) for name in names}
        self.widget = row(*(one.widget for one in (self.kind, self.sheet, *self.pickers.values())))
        self.questions = row()

    def start_over(self, source: Any) -> None:
        """Answers about one table say nothing of the next."""
        self._source = source
        self._chosen: dict[str, Any] = {}
        self.asked: list[Picker] = []
        self.sheet.offer(())

    def arguments(self) -> dict[str, Any]:
        given = {"sheet": self.sheet.value, **self._chosen}
        for name, value in filter(None, (picker.value for picker in self.asked)):
            given[name] = [*given.get(name, ()), *value] if name in ("skip", "keep") else value
        return {name: value for name, value in given.items() if value is not None}

    def read(self, progress: Callable[[float], object]) -> FileMatrix:
        self.asked = [picker for picker in self.asked if picker.value]
        try:
            matrix: FileMatrix = self.kind.value(
                self._source, **self.arguments(), progress=progress
            )
        except InputError as error:
            if error.argument != "sheet" or self.sheet.options:
                raise
            sheets = [sheet for _, sheet in error.answers]
            self.sheet.offer(list(zip(short_names(sheets), sheets, strict=True)))
            return self.read(progress)
        self._show({**matrix.origin.columns, "header": matrix.origin.header_row or False})
        return matrix

    def ask(self, error: InputError) -> list[Phrase]:
        """Show the lists that settle an error. Returns its cause, and where to answer."""
        name = error.argument or ""
        answers = list(error.answers)
        if not answers and error.rows and self.kind.value is read_predictions:
            answers = [("skip", error.rows)]
        lists, advice = [self.pickers[name]] if name in self.pickers else [], []
        if own := [one for one in answers if one[0] not in (*self.pickers, "reader")]:
            lists.append(self._question(own, error.rows))
        if "reader" in dict(answers) or self._reads_as_a_matrix():
            other, reader = self.kind.options[1 - self.kind.widget.value]
            advice = [say(f"own_data.may_be.{reader.__name__}", kind=other, label=self.kind.label)]
            # To choose a header is to say that the table is no matrix.
            lists = lists or [self.pickers["header"]] * (reader is read_matrix)
        self._show({}, lists + [self.kind] * len(advice))
        if lists:
            advice.append(say(f"own_data.{'or_' * len(advice)}answer_in", label=lists[0].label))
        if name == "weighted":
            return [error.cause, say("own_data.bring_counts")]
        return [error.cause, joined([*advice, say("own_data.or_mend")]) if advice else error.remedy]

    def _new_table(self) -> None:
        self._chosen, self.asked = {}, []
        self._changed()

    def _choose(self, name: str) -> None:
        self._chosen[name] = self.pickers[name].value
        self._changed()

    def _question(self, answers: list[Answer], rows: Sequence[int]) -> Picker:
        def answered() -> None:
            if picker in self.asked:
                # Later questions arose from the answer that was here before.
                del self.asked[self.asked.index(picker) + 1 :]
                self._changed()

        name = answers[0][0]
        picker = Picker(name, answered, row=min(rows, default=0))
        picker.offer([(say("own_data.choose"), None), *((_worded(*one), one) for one in answers)])
        self.asked = [*(one for one in self.asked if name == "skip" or one.name != name), picker]
        return picker

    def _reads_as_a_matrix(self) -> bool:
        if self.kind.value is read_matrix:
            return False
        try:
            return len(read_matrix(self._source, sheet=self.sheet.value, progress=False).labels) > 1
        except InputError as error:
            return error.argument in ("rows", "totals", "weighted")

    def _show(self, found: dict[str, Any], flagged: Sequence[Picker] = ()) -> None:
        """Fill the lists from the file. One that the learner has not set shows what was found."""
        offers: dict[str, Offers] = {}
        if self.kind.value is read_matrix:
            # Always on show, since a matrix may have predictions in its rows and not say so.
            offers["rows"] = [(_worded("rows", side), side) for side in (None, *ROLES[:2])]
        else:
            with suppress(InputError):  # The reader has already reported it.
                offers, found = _columns(self._source, found | self.arguments())
        for name, picker in self.pickers.items():
            options = offers.get(name, [])
            value = self._chosen.get(name, None if picker in flagged else found.get(name))
            if options and value is None and (name != "rows" or picker in flagged):
                answers = [option for option in options if option[1] is not None]
                options = [(say("own_data.choose"), None), *answers]
            picker.offer(options, value)
        self.questions.children = [picker.widget for picker in self.asked]
        for picker in (self.kind, *self.pickers.values(), *self.asked):
            mark = picker.widget.add_class if picker in flagged else picker.widget.remove_class
            mark("ihkam-asked")


def _columns(source: Any, known: dict[str, Any]) -> tuple[dict[str, Offers], dict[str, Any]]:
    """What the lists of a table of predictions offer, and what was found for each."""
    form = "header", "sheet", "encoding", "separator", "quotes"
    seen = preview(source, **{name: known.get(name) for name in form})
    tops = {top.number: shortened(", ".join(top.filled), 24) for top in seen.top}
    headers = [(say("own_data.row", number=at, cells=cells), at) for at, cells in tops.items()]
    # By position: picking the name of a column would vouch for a first row that is an item.
    columns = [
        (name, at) for at, name in enumerate(short_names(map(column_title, seen.columns), 24))
    ]
    none = say("own_data.none"), False
    offers: dict[str, Offers] = {"header": [*headers, none]}
    offers |= {role: columns if role in ROLES[:2] else [none, *columns] for role in ROLES}
    place = {column: at for at, column in enumerate(seen.columns)}
    found = {side: place.get(known.get(side, getattr(seen, side))) for side in ROLES[:2]}
    return offers, {**found, "header": seen.header or False, "count": False, "weight": False}


def _worded(argument: str, value: object) -> Phrase:
    """The catalogue words an answer by its value, or else for any value of its argument."""
    wordings = entry(f"own_data.answers.{argument}")
    shown = listing(short_names(value, 16)) if isinstance(value, tuple) else value
    return phrase(wordings.get(str(value)) or wordings["any"], value=shown)
