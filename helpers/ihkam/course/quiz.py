"""The entry and exit quiz."""

from collections.abc import Callable

from ihkam.exercises.exercise import Exercise

EXERCISES: tuple[Callable[[str], Exercise], ...] = ()
