"""Exercises that say why an answer is wrong, and the attempts that a learner has made."""
