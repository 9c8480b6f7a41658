"""ihkam (إحكام, precision): why one confusion matrix gives three averages."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so that the first score does not wait for pandas or ipywidgets.
_NAMES_IN = {
    "matrix": ["ConfusionMatrix", "ten_items"],
    "multilabel": ["Multilabel"],
    "score": ["Score"],
    "comparison": ["compare"],
    "wording": ["InputError", "set_language"],
    "views.tables": ["table"],
    "views.figures.charts": ["plot_bars", "plot_lines", "plot_intervals"],
    "reading.readers": ["read_predictions", "read_matrix", "preview", "settled_by"],
    "exercises.question": ["question"],
    "exercises.choice": ["choice"],
    "exercises.practice": ["practice"],
    "course.bank": ["exercise"],
    "course.dialects": ["dialects"],
    "widgets.panel": ["Panel", "drill"],
    "widgets.hand_in": ["hand_in"],
    "widgets.explorer": ["explore"],
    "widgets.own_data": ["own_data"],
}
_HOMES = {name: home for home, names in _NAMES_IN.items() for name in names}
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
