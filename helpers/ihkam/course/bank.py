"""The lessons' exercises, by name. They live here so that no notebook shows its own answers."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cache

from ihkam.course import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7, quiz
from ihkam.exercises.exercise import Exercise
from ihkam.wording import language, listing, refusal

Builder = Callable[[str], Exercise]


def _named(part: str, builders: Sequence[Builder]) -> dict[str, Builder]:
    return {f"{part}-{build.__name__.replace('_', '-')}": build for build in builders}


# "1-rare-class" is lesson1.rare_class, and that is also its key in the catalogues.
BUILDERS: dict[str, Builder] = {}
for _number, _lesson in enumerate((lesson1, lesson2, lesson3, lesson4, lesson5, lesson6), start=1):
    BUILDERS |= _named(str(_number), _lesson.EXERCISES)
BUILDERS |= lesson7.BUILDERS | _named("quiz", quiz.EXERCISES)


def exercise(name: str) -> Exercise:
    """One of the course's exercises, such as `"1-macro"`, in the current language."""
    if name not in BUILDERS:
        near = listing(get_close_matches(str(name), BUILDERS, cutoff=0))
        raise refusal("exercises.unknown", given=repr(name), near=near)
    return _built(name, language())


@cache
def _built(name: str, language: str) -> Exercise:
    # One object for each exercise, so that asking for a hint again gives the next one.
    build, table = BUILDERS[name], name.partition("-")[2].replace("-", "_")
    return build(f"{build.__module__.rpartition('.')[2]}.{table}")
