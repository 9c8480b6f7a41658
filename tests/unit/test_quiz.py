import re
from pathlib import Path

import pytest

import ihkam
from ihkam.course import quiz
from ihkam.course.bank import the_quiz
from ihkam.views.markup import html
from ihkam.wording import say

RIGHT = [3, 2, 1, 2, 3]
UNSURE = 4


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answered(made, answers):
    for field, answer in zip(made.fields, answers, strict=False):
        field.value = answer
    made.hand_in()
    return made


def on_screen(made):
    texts = [getattr(child, "value", "") for child in made.widget.children]
    return "".join(text for text in texts if isinstance(text, str)) + made.static_view().markup


def test_the_entry_round_looks_the_same_whether_right_or_wrong(language):
    blank = on_screen(quiz.entry_round())
    all_right = on_screen(answered(quiz.entry_round(), RIGHT))
    Path("my-answers/quiz.entry.json").unlink()
    assert on_screen(answered(quiz.entry_round(), [1, 1, 2, 1, 1])) == all_right
    shown = blank + all_right + on_screen(quiz.exit_round())
    assert "✓" not in shown
    for question in the_quiz():
        given_away = [*question.hints, *(question.check(n).remarks[0] for n in (1, 2, 3))]
        assert not any(html(text) in shown for text in given_away)


def test_the_rounds_are_saved_apart_and_shown_side_by_side(language):
    answered(quiz.entry_round(), [1, UNSURE, 1, 1, UNSURE])
    assert all(field.disabled for field in quiz.entry_round().fields)
    assert quiz.exit_round().answers == [None] * 5
    answered(quiz.exit_round(), [3, 2, 2, 2, 3])
    assert quiz.entry_round().answers == [1, UNSURE, 1, 1, UNSURE]
    cells = re.findall(r"<td[^>]*>(.*?)</td>", quiz.exit_round().static_view().markup)
    before = ["wrong", "unreadable", "right", "wrong", "unreadable"]
    after = ["right", "right", "wrong", "right", "right"]
    for column, marks, right in ((cells[::2], before, 1), (cells[1::2], after, 4)):
        expected = [
            *(say(f"quiz.marks.{m}") for m in marks),
            say("quiz.score", right=right, total=5),
        ]
        assert [re.sub("<[^>]+>", "", cell) for cell in column] == expected


def test_a_round_with_a_blank_is_kept_but_not_handed_in():
    made = answered(quiz.exit_round(), RIGHT[:3])
    assert "Question <bdi>4</bdi>" in made.notice.value
    again = quiz.exit_round()
    assert (again.handed_in, again.answers) == (False, [*RIGHT[:3], None, None])
    assert "✓" not in on_screen(again)


def test_a_missed_entry_round_is_not_scored_as_zero():
    shown = on_screen(answered(quiz.exit_round(), RIGHT))
    assert "no answer" in shown and "<bdi>0</bdi> of" not in shown


def test_the_counter_examples_refute_the_beliefs():
    def precisions(rows):
        matrix = ihkam.ConfusionMatrix(rows)
        return [matrix.precision(average).exact for average in ("macro", "weighted", "micro")]

    macro, weighted, micro = precisions(ihkam.ten_items().counts)
    assert weighted > max(macro, micro)
    below = precisions([[1, 4, 4], [3, 4, 0], [3, 0, 4]])
    assert below[1] < min(below[0], below[2])
    macro_equal, weighted_equal, micro_equal = precisions([[5, 0], [4, 1]])
    assert macro_equal == weighted_equal != micro_equal
    _, rival_weighted, rival_micro = precisions([[6, 0, 0], [1, 2, 0], [1, 0, 0]])
    assert weighted > rival_weighted and micro < rival_micro
    assert all(map(lambda question, answer: question.check(answer), the_quiz(), RIGHT))


def test_a_round_taken_in_the_other_language_counts_and_cannot_be_taken_again(
    tmp_path, monkeypatch
):
    for code in ("ar", "en"):
        (tmp_path / code).mkdir()
    monkeypatch.chdir(tmp_path / "en")
    stale = quiz.entry_round()
    monkeypatch.chdir(tmp_path / "ar")
    answered(quiz.entry_round(), [3, 2, 2, 1, 1])
    monkeypatch.chdir(tmp_path / "en")
    stale.fields[0].value = 1
    stale.hand_in()
    assert stale.answers == quiz.entry_round().answers == [3, 2, 2, 1, 1]
    shown = re.sub("<[^>]+>", "", on_screen(answered(quiz.exit_round(), RIGHT)))
    assert "2 of 55 of 5" in shown


def test_an_entry_round_not_handed_in_is_not_scored_and_shuts_once_answers_are_shown():
    stale = quiz.entry_round()
    for field, answer in zip(stale.fields, RIGHT, strict=True):
        field.value = answer
    answered(quiz.exit_round(), RIGHT)
    stale.hand_in()
    for entry in (stale, quiz.entry_round()):
        assert not entry.handed_in and "closed" in on_screen(entry)
        assert all(field.disabled for field in entry.fields)
    assert "no answer5 of 5" in re.sub("<[^>]+>", "", on_screen(quiz.exit_round()))
