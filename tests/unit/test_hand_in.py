import json
import re
from pathlib import Path

import pytest

import ihkam
from ihkam.course import quiz
from ihkam.course.hand_in import LARGEST, read_hand_in

EXAMPLE = re.search(
    r"```json\n(.*?)```", (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8"), re.S
)[1]


@pytest.fixture(autouse=True)
def go(tmp_path, monkeypatch):
    """Work in one language's folder of a copy of the course."""

    def to(code):
        (tmp_path / code).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / code)
        ihkam.set_language(code)

    to("en")
    return to


def answer(exercise, *answers):
    panel = ihkam.Panel(ihkam.exercise(exercise) if isinstance(exercise, str) else exercise)
    for one in answers:
        panel.form.value = one
        panel.check()
    return panel


def handed_in(name="Laila"):
    form = ihkam.hand_in()
    form.name.value = name
    form.write()
    return read_hand_in(re.search(r'download="([^"]+)"', form.outcome.value)[1])


def words(widget):
    return re.sub("<[^>]+>", "", widget.value)


def read(content):
    Path("given.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_hand_in("given.json")


def test_showing_the_form_or_giving_no_name_writes_nothing():
    form = ihkam.hand_in()
    form.write()
    assert "Type your name" in form.outcome.value and not any(Path().iterdir())


def test_the_file_holds_both_languages_in_order_and_only_rounds_handed_in(go):
    answer("1-weighted", "0.6")
    quiz.exit_round().fields[0].value = 3
    ihkam.explore().move()
    go("ar")
    answer("1-weighted", "0.57")
    entry = quiz.entry_round()
    for field in entry.fields:
        field.value = 4
    entry.hand_in()
    first = handed_in("ليلى")
    go("en")
    answer("1-weighted", "0.75")
    assert ihkam.hand_in().name.value == "ليلى"
    found = handed_in()
    (work,) = found.work
    assert [one.answer for one in work.progress.attempts] == ["0.6", "0.57", "0.75"]
    assert [one.status for one in work.verdicts] == ["wrong", "wrong", "right"]
    assert (found.entry, found.exit, found.unusable) == ([4] * 5, None, [])
    assert found.learner == first.learner and found.written >= first.written


def test_practice_and_a_teachers_exercises_are_rebuilt_for_the_reader(go):
    go("ar")
    matrix = ihkam.ConfusionMatrix.from_labels("aabc", "abbb", sample_weight=[1, 2, 0.5, 1])
    tags = ihkam.Multilabel([{"a", "b"}, {"b"}, {"b"}, set()], [{"a"}, {"a"}, {"a"}, {"b"}])
    scores = [matrix.recall()["a"], matrix.accuracy(), tags.recall("samples"), tags.recall()["b"]]
    scores += [matrix.f_score("macro", beta=2, labels=["c", "a"], zero_division=float("nan"))]
    questions = [ihkam.practice(7), *(ihkam.question(one, prompt="كم؟") for one in scores)]
    for question in questions:
        answer(question, "0.123", str(question.asked.exact))
    answer(ihkam.choice("أيها؟", {"Macro": "لا", "Micro": "نعم"}, right="Micro"), 1, 2)
    go("en")
    work = {one.name: one for one in handed_in().work}
    assert len(work) == 7
    for one in work.values():
        assert [verdict.status for verdict in one.verdicts] == ["wrong", "right"]
    assert work["practice-7"].exercise.key == ihkam.practice(7).key
    assert work["practice-7"].exercise.matrix.labels == ("A", "B", "C")


def test_format_1_answers_are_handed_in_or_named_until_they_are_opened_again():
    Path("my-answers").mkdir()
    own = ihkam.question(ihkam.ten_items(), "precision", "weighted")
    for problem in (ihkam.practice(4, metric="precision"), own):
        saved = {"format": 1, "progress": {"answer": str(problem.asked.exact), "checked": True}}
        Path("my-answers", f"{problem.key}.json").write_text(json.dumps(saved))
    assert f"until you open them again: {own.name}." in words(ihkam.hand_in().progress)
    ihkam.Panel(own)
    found = handed_in().work
    assert {work.name for work in found} == {"practice-4-precision", own.name}
    assert all(work.verdicts[0] and not work.progress.from_start for work in found)


def test_progress_follows_the_answers_and_says_what_to_revisit():
    form = ihkam.hand_in()
    assert "Lesson 1: 0 of" in words(form.progress)
    assert "The audit: 0 of 10" in words(form.progress) and "Lesson 7" not in words(form.progress)
    answer("1-weighted", "0.75")
    answer("1-micro", "0.45")
    answer("1-macro", "0.75")
    peeked = answer("1-purpose")
    peeked.toggle_solution()
    answer("1-purpose", 1)
    shown, _, revisit = words(form.progress).partition("Worth going back to")
    assert "Lesson 1: 3 of" in shown and "✓ 1-weighted" in shown and "↻ 1-macro" in shown
    assert "1-macro: not solved yet. Last time: weighted precision" in revisit
    assert "1-purpose: you solved it after seeing" in revisit and "1-micro" not in revisit
    form.name.value = "Laila"
    form.write()
    answer("1-macro", "0.57")
    assert "Write it again" in form.outcome.value


@pytest.mark.parametrize(
    "name", ["../../x", "CON", "a/b\\c:*?\0", "=1+1", "<b>", "مُحَمَّد علي", "𝓐" * 100, "…"]
)
def test_any_name_is_kept_whole_and_makes_a_safe_file_name(name):
    assert handed_in(name).name == name
    (file,) = Path("..").rglob("ihkam-*")
    assert re.fullmatch(r"ihkam-[\w-]+\.json", file.name) and file.parent.name == "en"


def test_the_documented_example_reads_with_or_without_a_byte_order_mark():
    for mark in ("", "\ufeff"):
        found = read(mark + EXAMPLE)
        marks = {one.name: [verdict.correct for verdict in one.verdicts] for one in found.work}
        assert marks == {"1-weighted": [False, True], "practice-1": [True]}
        assert (found.name, found.entry, found.exit) == ("ليلى", [1, 4, 1, 1, 4], None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EXAMPLE[:200], "damaged"),
        ("", "damaged"),
        (EXAMPLE.replace('"ليلى"', "3"), "damaged"),
        (EXAMPLE.replace("2027-01", "2027-13"), "damaged"),
        (EXAMPLE.replace('"version": 1', '"version": 2'), "version 2"),
        (EXAMPLE + " " * LARGEST, "larger than"),
        (b"\x89PNG\xff", "not a hand-in"),
        ("[" * 50_000, "not a hand-in"),
        ('{"cells": []}', "not a hand-in"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(ihkam.InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ('"practice-1"', '"practice-1", "from_start": 7', "practice-1"),
        ("[3, 1, 1]", "[3, -1]", "practice-1"),
        ("[0, 1, 2]", "[9]", "practice-1"),
        ('"exercises": [', '"exercises": [{"name": "9-gone"}, ', "9-gone"),
        ('"exercises": [', '"exercises": [null, ', "1"),
        ('"7/10", "hints": 0, "solution": false}]', '"7/10"}]', "practice-1"),
        ("[1, 4, 1, 1, 4]", "[1, 4, 9]", "quiz-entry"),
    ],
)
def test_one_bad_record_is_named_and_costs_no_other(old, new, name):
    found = read(EXAMPLE.replace(old, new))
    assert [one for one, _ in found.unusable] == [name]
    assert found.work[0].verdicts[-1].correct


def test_a_stored_verdict_or_a_borrowed_name_earns_nothing():
    forged = EXAMPLE.replace('"practice-1"', '"1-macro"').replace('"٠٫٧٥"', '{"status": "right"}')
    weighted, own = read(forged).work
    assert not any(weighted.verdicts) and own.name.startswith("question-")


def test_work_that_cannot_be_saved_can_still_be_handed_in():
    Path("my-answers").write_text("a file in the folder's place")
    answer("1-weighted", "0.6")
    answer("1-weighted", "0.75")
    assert [one.correct for one in handed_in().work[0].verdicts] == [False, True]
