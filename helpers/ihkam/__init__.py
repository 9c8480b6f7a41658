"""ihkam (إحكام, precision): why one confusion matrix gives three averages."""

from importlib import import_module
from typing import Any

from ihkam.objects.matrix import ConfusionMatrix, ten_items
from ihkam.objects.score import Score
from ihkam.views.tables import table
from ihkam.wording import InputError, set_language

# These load on first use, so that the first score does not wait for pandas or ipywidgets.
_HOMES = {
    "Multilabel": "objects.multilabel",
    "compare": "objects.comparison",
    "read_predictions": "objects.reading",
    "read_matrix": "objects.reading",
    "plot_bars": "views.figures.charts",
    "plot_lines": "views.figures.charts",
    "plot_intervals": "views.figures.intervals",
    "question": "exercises.question",
    "practice": "exercises.practice",
    "drill": "exercises.drill",
    "exercise": "course.bank",
    "dialects": "course.dialects",
    "explore": "widgets.explorer",
    "own_data": "widgets.own_data",
}

__all__ = ["ConfusionMatrix", "InputError", "Score", "set_language", "table", "ten_items"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ihkam' has no attribute {name!r}")
    return getattr(import_module(f"ihkam.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
