"""The lessons' exercises, by name. They live here so that no notebook shows its own answers."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache

from ihkam.course import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, quiz
from ihkam.exercises.exercise import Exercise
from ihkam.wording import language, listing, refusal

_PARTS = {"1": lesson1, "2": lesson2, "3": lesson3, "4": lesson4, "5": lesson5, "6": lesson6}

# "1-rare-class" is lesson1.rare_class, and that is also its key in the catalogues.
BUILDERS: dict[str, Callable[[str], Exercise]] = {
    f"{part}-{build.__name__.replace('_', '-')}": build
    for part, module in (*_PARTS.items(), ("quiz", quiz))
    for build in module.EXERCISES
}


def exercise(name: str) -> Exercise:
    """One of the course's exercises, such as `"1-macro"`, in the current language."""
    if name not in BUILDERS:
        near = listing(get_close_matches(str(name), BUILDERS, cutoff=0))
        raise refusal("exercises.unknown", given=repr(name), near=near)
    return _built(name, language())


@cache
def _built(name: str, language: str) -> Exercise:
    # One object for each exercise, so that asking for a hint again gives the next one.
    build = BUILDERS[name]
    return build(f"{build.__module__.rpartition('.')[2]}.{build.__name__}")
