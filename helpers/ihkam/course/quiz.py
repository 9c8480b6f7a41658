"""The entry and exit quiz."""

from ihkam.course.bank import the_quiz
from ihkam.widgets.rounds import EntryRound, ExitRound


def entry_round() -> EntryRound:
    """The quiz before the lessons. It saves the answers, and says nothing about them."""
    return EntryRound(the_quiz())


def exit_round() -> ExitRound:
    """The quiz after the lessons. Handing it in shows both rounds side by side."""
    return ExitRound(the_quiz())
