"""A teacher's questions, and what a class report can say about any wrong answer."""

import pytest

import ihkam
from ihkam.course.bank import EXERCISES

TAGS = ihkam.Multilabel([{"a", "b"}, {"b"}, {"c"}], [{"a"}, {"a", "b"}, {"a", "b", "c"}])
WEIGHED = ihkam.ConfusionMatrix.from_labels("aab", "abb", sample_weight=[1, 2, 0.5])
OPTIONS = {"macro": "why not", "2": "nor this", "micro": "why"}


@pytest.mark.parametrize(
    ("score", "right", "wrong", "title"),
    [
        (ihkam.ten_items().recall()["B"], "2/3", "0.4", "precision"),
        (ihkam.ten_items().accuracy(), "60%", "13/18", "macro recall"),
        (TAGS.precision("samples"), "11/18", "1/2", "micro precision"),
        (TAGS.precision()["a"], "1/3", "1/2", "F1"),
        (WEIGHED.recall("micro"), "3/7", "2/3", "macro recall"),
    ],
)
def test_any_score_can_be_asked_for_and_is_diagnosed(score, right, wrong, title):
    asked = ihkam.question(score)
    assert asked.check(right).correct
    assert asked.check(wrong).explanation.title == title
    assert asked.hint().text and asked.solution().text


def test_a_samples_question_shows_the_items():
    assert "a, b, c" in repr(ihkam.question(TAGS.precision("samples")))


def test_questions_that_differ_only_in_their_words_are_kept_apart():
    matrix = ihkam.ten_items()
    plain = ihkam.question(matrix.precision("weighted"))
    assert plain.key == ihkam.question(matrix, "precision", "weighted").key
    others = [ihkam.question(plain.asked, prompt=words) for words in ("Monday?", "Tuesday?")]
    others += [ihkam.question(matrix.accuracy()), ihkam.question(matrix.recall("micro"))]
    assert len({one.name for one in (plain, *others)}) == 5
    assert len({one.key for one in (plain, *others)}) == 5


def test_a_teachers_text_stays_text(language):
    words = "<img src=x> {slot} `tick` $x$"
    chosen = ihkam.choice(words, {words: words, "other": ""}, right="other")
    views = [ihkam.question(ihkam.ten_items().accuracy(), prompt=words).task(), chosen.task()]
    views += [chosen.still_form(), chosen.solution(), chosen.check(words)]
    for view in views:
        assert "&lt;img src=x&gt; {slot} `tick` $x$" in view._repr_html_()
        assert "<img" not in view._repr_html_()


def test_a_choice_takes_an_options_text_or_its_number():
    chosen = ihkam.choice("Which?", OPTIONS, right="micro")
    assert chosen.check("micro").correct and chosen.check(3).correct
    assert chosen.check("macro").explanation == ("choosing “macro”", "why not")
    expected = ["unreadable", "unreadable", "unattempted"]
    assert [chosen.check(one).status for one in ("mean", 4, "")] == expected
    assert chosen.hint().text == "This exercise has no hints."
    reworded = ihkam.choice("Which?", OPTIONS | {"macro": "since"}, right="micro")
    reordered = ihkam.choice("Which?", dict(reversed(OPTIONS.items())), right="micro")
    assert reworded.key == chosen.key != reordered.key


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ihkam.choice("Which?", OPTIONS, right="mean"), "not one of the options"),
        (lambda: ihkam.choice("Which?", ["a", "b"], right="a"), "needs a dict"),
        (lambda: ihkam.choice("Which?", {2: "", 1: ""}, right=2), "needs a dict"),
        (lambda: ihkam.choice(" ", OPTIONS, right="micro"), "A prompt is"),
        (lambda: ihkam.question(TAGS.recall()), "several classes"),
        (lambda: ihkam.question(0.5), "plain number"),
        (lambda: ihkam.question(TAGS.recall("macro"), "f1"), "already has its metric"),
    ],
)
def test_what_cannot_be_asked_is_refused(make, cause):
    with pytest.raises(ihkam.InputError, match=cause):
        make()


def test_every_wrong_answer_has_a_title_and_advice(language):
    tries = [1, 2, 3, "0.123", "77", "0.6", [[1, 0], [0, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 0]]]
    for name in EXERCISES:
        exercise = ihkam.exercise(name)
        assert exercise.name == name
        verdicts = [exercise.check(one) for one in (*tries, lambda *_: 1 / 0, lambda *_: 0.123)]
        found = [verdict.explanation for verdict in verdicts if verdict.status == "wrong"]
        assert found and all(title and advice and title != advice for title, advice in found), name


def test_the_samples_average_is_worked_in_the_order_of_the_items():
    assert "(1 + 1/3 + 1 + 0.5) ÷ 4" in ihkam.exercise("3-samples").solution().text
    tags = ihkam.Multilabel([{1}, {1}, {1}], [{1}, set(), {1, 2}])
    assert "(1 + 0.5) ÷ 2" in tags.precision("samples", zero_division=float("nan"))._repr_html_()


def test_a_question_on_a_file_shows_its_counts_and_not_how_the_file_was_read(tmp_path):
    path = tmp_path / "private.csv"
    path.write_text("actual,predicted\na,a\na,b\nb,b\na,a\nb,b\n", encoding="utf-8")
    matrix = ihkam.read_predictions(path)
    assert "private.csv" in repr(matrix) and "private.csv" in matrix._repr_html_()
    task = ihkam.question(matrix.recall()["a"]).task()
    assert "<table" in task.markup and "private.csv" not in task.markup + task.text
