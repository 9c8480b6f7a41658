"""The lessons' exercises, by name. They live here so that no notebook shows its own answers."""

from difflib import get_close_matches
from functools import cache

from ihkam.course import lesson7, lessons
from ihkam.exercises.choice import Choice, Quiz
from ihkam.exercises.exercise import Exercise, name_of
from ihkam.wording import entry, language, listing, refusal

_MAKERS = {
    "lesson1": lessons.lesson1,
    "lesson2": lessons.lesson2,
    "lesson3": lessons.lesson3,
    "lesson4": lessons.lesson4,
    "lesson5": lessons.lesson5,
    "lesson6": lessons.lesson6,
    "lesson7": lesson7.audit,
    "quiz": lessons.quiz,
}
# Each name, such as "1-rare-vote", with the file of the catalogue that words the exercise.
EXERCISES = {
    name_of(f"{file}.{table}"): file
    for file in _MAKERS
    for table, wording in entry(file).items()
    if isinstance(wording, dict) and "prompt" in wording
}


def exercise(name: str) -> Exercise:
    """One of the course's exercises, such as `"1-macro"`, in the current language."""
    if name not in EXERCISES:
        near = listing(get_close_matches(str(name), EXERCISES, cutoff=0))
        raise refusal("exercises.unknown", given=repr(name), near=near)
    return _made(EXERCISES[name], language())[name]


def the_quiz() -> Quiz:
    return Quiz(one for one in _made("quiz", language()).values() if isinstance(one, Choice))


@cache
def _made(file: str, language: str) -> dict[str, Exercise]:
    # One object for each exercise, so that asking for a hint again gives the next one.
    return {one.name: one for one in _MAKERS[file]()}
