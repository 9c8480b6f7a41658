"""The exercises of lesson 6: the learner's own predictions."""

from collections.abc import Callable

from ihkam.exercises.exercise import Exercise

EXERCISES: tuple[Callable[[str], Exercise], ...] = ()
