"""The ways to enter an answer. Each is a widget whose `value` can be saved as JSON."""

from collections.abc import Sequence
from typing import Any

import ipywidgets
import numpy as np

from ihkam.exercises.challenge import Challenge
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.function import FunctionExercise
from ihkam.exercises.sentence import Sentence
from ihkam.widgets.display import Action, on_change, on_enter, styled
from ihkam.widgets.editor import MatrixEditor
from ihkam.wording import isolated, say


def form_for(exercise: Exercise, saved: Any, changed: Action, submitted: Action) -> Any:
    """Where the answer is entered; None if it is given in code."""
    text, label = str(saved or ""), say("widgets.your_answer")
    match exercise:
        case FunctionExercise():
            return None
        case Choice():
            return options_field(saved, exercise.options, changed)
        case Challenge(start=start):
            fits = np.array(saved, dtype=object).shape == start.counts.shape
            return MatrixEditor(saved if fits else start.counts.tolist(), start.labels, changed)
        case Sentence():
            box = ipywidgets.Textarea(text, rows=3, description=label)
            return on_change(styled(box, "sentence"), changed)
    box = on_change(styled(ipywidgets.Text(text, description=label), "number"), changed)
    on_enter(box, submitted)
    return box


def options_field(saved: Any, options: Sequence[str], changed: Action) -> Any:
    """The value is the chosen option's number, from 1."""
    numbered = [(isolated(text), number) for number, text in enumerate(options, start=1)]
    chosen = saved if saved in range(1, len(options) + 1) else None
    return on_change(ipywidgets.RadioButtons(options=numbered, value=chosen), changed)
