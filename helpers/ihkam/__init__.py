"""ihkam (إحكام, precision): why one confusion matrix gives three averages."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so that the first score does not wait for pandas or ipywidgets.
_HOMES = {
    "ConfusionMatrix": "matrix",
    "ten_items": "matrix",
    "Multilabel": "multilabel",
    "Score": "score",
    "compare": "comparison",
    "InputError": "wording",
    "set_language": "wording",
    "table": "views.tables",
    "plot_bars": "views.figures.charts",
    "plot_lines": "views.figures.charts",
    "plot_intervals": "views.figures.intervals",
    "read_predictions": "reading.readers",
    "read_matrix": "reading.readers",
    "preview": "reading.readers",
    "settled_by": "reading.readers",
    "question": "exercises.question",
    "choice": "exercises.choice",
    "practice": "exercises.practice",
    "exercise": "course.bank",
    "dialects": "course.dialects",
    "Panel": "widgets.panel",
    "drill": "widgets.drill",
    "hand_in": "widgets.hand_in",
    "explore": "widgets.explorer",
    "own_data": "widgets.own_data",
}

__all__ = ["arithmetic"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "arithmetic":
        return import_module("ihkam.arithmetic")
    if name not in _HOMES:
        raise AttributeError(f"module 'ihkam' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"ihkam.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
