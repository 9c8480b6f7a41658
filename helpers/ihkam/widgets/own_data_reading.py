"""How to read the learner's table: its kind, sheet and columns, and what it leaves unclear."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from ihkam.reading.file_matrix import FileMatrix
from ihkam.reading.header import SIDES
from ihkam.reading.matrices import read_matrix
from ihkam.reading.readers import preview, read_predictions, settled_by
from ihkam.views.names import shortened
from ihkam.widgets.display import button, on_change, row, styled
from ihkam.wording import InputError, Phrase, entry, isolated, joined, listing, refusal, say

Options = Sequence[tuple[str, Any]]

ROLES = (*SIDES, "count", "weight")
# The answers to each question, in the order in which the catalogue words them.
ANSWERS: dict[str, tuple[Any, ...]] = {
    "header": (True, False),
    "spellings": ("merge", "separate"),
    "rows": SIDES,
    "names": (True, False),
    "totals": (True, False),
    "weighted": (True,),
    "decimal": (".", ","),
    "quotes": (False, True),
    "encoding": ("utf-8", "cp1256", "cp1252", "utf-16"),
    "separator": (" ", ":"),
}


class Picker:
    """A drop-down list that is hidden while empty. Only the learner's choices call `changed`."""

    def __init__(self, name: str, changed: Callable[[], object]) -> None:
        self.label = say(f"own_data.ask.{name}")
        self.widget = ipywidgets.Dropdown(description=self.label)
        self.options: Options = ()
        self.offer(())
        on_change(self.widget, lambda: self._offering or changed())

    @property
    def value(self) -> Any:
        return self.options[self.widget.value][1] if self.options else None

    def offer(self, options: Options, chosen: int = 0) -> None:
        # The widget holds positions, since it would take the values 0 and False for each other.
        self._offering, self.options = True, options
        self.widget.options = [(isolated(text), at) for at, (text, _) in enumerate(options)]
        self.widget.value = chosen if options else None
        self.widget.layout.display = None if options else "none"
        self._offering = False


class ReadingForm:
    """The arguments of a reader, as controls. A question appears when the reader asks it."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self.kind = Picker("kind", self._table_changed)
        kinds = zip(entry("own_data.answers.kind"), (read_predictions, read_matrix), strict=True)
        self.kind.offer(list(kinds))
        self.pickers = {name: Picker(name, changed) for name in (*ROLES, *ANSWERS, "blank")}
        self.pickers["sheet"] = Picker("sheet", self._table_changed)
        self.skip = button("", self._skip_row)
        self._columns: tuple[str | int, ...] = ()
        self._skipped: list[int] = []
        self._doubtful_row = 0
        first = ("sheet", "rows", *ROLES)
        questions = [one.widget for name, one in self.pickers.items() if name not in first]
        self.widget = row(self.kind.widget, *(self.pickers[name].widget for name in first))
        self.questions = row(*questions, self.skip)
        self.start_over()

    def start_over(self) -> None:
        """Answers about one table say nothing of the next."""
        self.pickers["sheet"].offer(())
        self._forget_answers()

    def read(self, source: Any, progress: Callable[[float], object]) -> FileMatrix:
        self.clear_flags()
        self._offer_columns(source)
        # Left to infer a column, the reader would also take the first row on trust.
        for side in SIDES if len(self._columns) > 1 else ():
            if self.pickers[side].value is None:
                columns = listing([name for name, _ in self._column_options()])
                raise refusal(
                    "files.column.which",
                    side,
                    problem=say(f"files.column.unclear.{side}"),
                    columns=columns,
                    role=side,
                )
        matrix: FileMatrix = self.kind.value(source, **self.arguments(), progress=progress)
        return matrix

    def arguments(self) -> dict[str, Any]:
        chosen = {name: one.value for name, one in self.pickers.items() if one.value is not None}
        return chosen | ({"skip": sorted(self._skipped)} if self._skipped else {})

    def ask(self, error: InputError, source: Any) -> list[Phrase]:
        """Show the control that settles an error. Returns its cause, and where that control is."""
        name, cause = error.argument, error.cause
        if ("reader", "read_predictions") in error.answers:
            return [cause, self._ask_kind("predictions")]
        if error.cause.key == "files.labels.probabilities.cause":
            return [cause, say("own_data.probabilities")]
        advice = self._show_controls(name, error.cause.values.get("row"))
        if advice:
            remarks = [cause, *advice]
        else:
            remarks = [error.message, say("own_data.in_code")] if name else [error.message]
        if self.kind.value is read_predictions and self._looks_like_a_matrix(source):
            return [self._ask_kind("matrix"), joined([say("own_data.may_be.neither"), *remarks])]
        return remarks

    def _show_controls(self, name: str | None, row_number: object) -> list[Phrase]:
        """The list and the button that stand for a reader's argument, and how to use each."""
        advice = [self._ask_in_list(name)] if name in self.pickers else []
        if name in ("skip", "blank") and isinstance(row_number, int):
            self._doubtful_row = row_number
            self.skip.description = say("own_data.skip", row=row_number)
            self.skip.layout.display = None
            advice.append(say("own_data.press", label=self.skip.description))
        return advice

    def _looks_like_a_matrix(self, source: Any) -> bool:
        try:
            matrix = read_matrix(source, sheet=self.pickers["sheet"].value, progress=False)
        except InputError as error:
            return settled_by(error) in ("rows", "totals", "weighted")
        return len(matrix.labels) > 1

    def _ask_kind(self, likelier: str) -> Phrase:
        styled(self.kind.widget, "asked")
        other = self.kind.options[1 - self.kind.widget.value][0]
        return say(f"own_data.may_be.{likelier}", answer=other, label=self.kind.label)

    def _ask_in_list(self, name: str) -> Phrase:
        picker, unchosen = self.pickers[name], (say("own_data.choose"), None)
        if name in ("count", "weight") and picker.value is None:
            picker.offer([unchosen, (say("own_data.no_column"), False), *self._column_options()])
        elif not picker.options and name not in (*ROLES, "sheet"):
            picker.offer([unchosen, *self._answers(name)])
        styled(picker.widget, "asked")
        return say("own_data.answer_in", label=picker.label)

    def clear_flags(self) -> None:
        self.skip.layout.display = "none"
        for picker in (self.kind, *self.pickers.values()):
            picker.widget.remove_class("ihkam-asked")
            if picker.value is None and picker.widget in self.questions.children:
                picker.offer(())

    def _answers(self, name: str) -> Options:
        if name != "blank":
            return list(zip(entry(f"own_data.answers.{name}"), ANSWERS[name], strict=True))
        if self.kind.value is read_matrix:
            return [(say("own_data.blank.zero"), 0)]
        return [(say("own_data.blank.a_class"), entry("own_data.blank.name"))]

    def _offer_columns(self, source: Any) -> None:
        chosen, sheets = self.arguments(), self.pickers["sheet"]
        layout = ("header", "sheet", "encoding", "separator", "quotes")
        seen = preview(source, **{name: chosen.get(name) for name in layout})
        if len(seen.sheets) > 1 and not sheets.options:
            sheets.offer([(name, name) for name in seen.sheets], seen.sheets.index(str(seen.sheet)))
        if self.kind.value is read_matrix:
            return
        # Saying that there is no header renames the columns, and leaves them where they were.
        kept = {role: chosen.get(role) for role in ROLES} if self._columns else {}
        if seen.columns == self._columns:
            return
        self._columns = seen.columns
        for role in ROLES:
            is_needed, guess = role in SIDES, getattr(seen, role)
            at = kept.get(role)
            if type(at) is not int or at >= len(seen.columns):
                at = seen.columns.index(guess) if is_needed and guess is not None else -1
            nothing = say("own_data.choose" if is_needed else "own_data.no_column"), None
            self.pickers[role].offer([nothing, *self._column_options()], at + 1)

    def _column_options(self) -> Options:
        # By position: picking the name of a column would vouch for a first row that is an item.
        return [
            (
                shortened(name, 24) if isinstance(name, str) else say("own_data.column", at=at + 1),
                at,
            )
            for at, name in enumerate(self._columns)
        ]

    def _forget_answers(self) -> None:
        self._columns, self._skipped = (), []
        for name, picker in self.pickers.items():
            if name != "sheet":
                picker.offer(())
        if self.kind.value is read_matrix:
            # Always on show, since a matrix may have predictions in its rows and not say so.
            self.pickers["rows"].offer([(say("own_data.as_written"), None), *self._answers("rows")])
        self.clear_flags()

    def _table_changed(self) -> None:
        self._forget_answers()
        self._changed()

    def _skip_row(self) -> None:
        self._skipped.append(self._doubtful_row)
        self._changed()
