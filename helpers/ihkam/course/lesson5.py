"""The exercises of lesson 5: which model is better?"""

from ihkam.course.dialects import dialects
from ihkam.course.making import number_of_order
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Script
from ihkam.exercises.sentence import Sentence
from ihkam.matrix import ConfusionMatrix, ten_items


def baseline(key: str) -> Exercise:
    matrix = ten_items()
    commonest, items = matrix.class_counts.actual.max(), matrix.counts.sum()
    return Choice(Script(key), number_of_order(commonest / items, matrix.recall("micro")))


def who_wins(key: str) -> Exercise:
    return Choice(Script(key), right=3)


def archive(key: str) -> Exercise:
    return Choice(Script(key), right=2)


def every_dialect(key: str) -> Exercise:
    return Choice(Script(key), right=4)


def sentence(key: str) -> Exercise:
    tweets = dialects()
    balanced = ConfusionMatrix.from_labels(tweets.actual, tweets.balanced)
    return Sentence(Script(key), balanced.f_score("macro"))


EXERCISES = (baseline, who_wins, archive, every_dialect, sentence)
