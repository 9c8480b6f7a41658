"""The ways to enter an answer. Each has a `widget`, and a `value` that can be saved as JSON."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.function import FunctionExercise
from ihkam.exercises.sentence import Sentence
from ihkam.labels.names import Label
from ihkam.widgets.display import on_change, on_enter, styled
from ihkam.widgets.editor import MatrixEditor, Rows
from ihkam.wording import Phrase, isolated, say

Action = Callable[[], object]


class Field:
    """A form that is a single widget."""

    fault = None

    def __init__(self, widget: Any, changed: Action) -> None:
        self.widget = widget
        on_change(widget, changed)

    @property
    def value(self) -> Any:
        return self.widget.value


class MatrixForm:
    """A matrix to fill in."""

    def __init__(self, saved: Any, start: Rows, classes: Sequence[Label], changed: Action) -> None:
        fits = _is_list(saved, len(start)) and all(_is_row(row, len(start)) for row in saved)
        self.editor = MatrixEditor(saved if fits else start, classes, changed)
        self.widget = self.editor.widget

    @property
    def value(self) -> Rows:
        return self.editor.counts

    @property
    def fault(self) -> Phrase | None:
        """Why `value` cannot be judged, if it cannot."""
        return say("widgets.mend_cells") if self.editor.faults else None


def _is_list(saved: Any, size: int) -> bool:
    return isinstance(saved, list) and len(saved) == size


def _is_row(saved: Any, size: int) -> bool:
    return _is_list(saved, size) and all(isinstance(cell, int | float | str) for cell in saved)


def form_for(
    exercise: Exercise, saved: Any, changed: Action, submitted: Action
) -> Field | MatrixForm | None:
    """Where the answer is entered; None if it is given in code."""
    text, label = str(saved or ""), say("widgets.your_answer")
    match exercise:
        case FunctionExercise():
            return None
        case Choice():
            return options_field(saved, exercise.options, changed)
        case Challenge():
            return MatrixForm(saved, exercise.start.counts.tolist(), exercise.start.labels, changed)
        case Sentence():
            box = ipywidgets.Textarea(text, rows=3, description=label)
            return Field(styled(box, "sentence"), changed)
    field = Field(styled(ipywidgets.Text(text, description=label), "number"), changed)
    on_enter(field.widget, submitted)
    return field


def options_field(saved: Any, options: Sequence[str], changed: Action) -> Field:
    """The value is the chosen option's number, from 1."""
    numbered = [(isolated(text), number) for number, text in enumerate(options, start=1)]
    chosen = saved if saved in range(1, len(options) + 1) else None
    return Field(ipywidgets.RadioButtons(options=numbered, value=chosen), changed)
