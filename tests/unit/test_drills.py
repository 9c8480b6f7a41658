import json
from itertools import islice
from pathlib import Path

import pytest

import ihkam
from ihkam.course.bank import EXERCISES
from ihkam.exercises.practice import drill_numbers


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solve(panel):
    panel.form.value = str(panel.exercise.asked.exact)
    panel.check()


def test_no_problem_is_in_both_drills_or_set_twice_or_taken_from_a_lesson():
    mixed, precision = (
        [ihkam.practice(number) for number in islice(drill_numbers(metric, None), size)]
        for metric, size in ((None, 100), ("precision", 33))
    )
    asked = (getattr(ihkam.exercise(name), "asked", None) for name in EXERCISES)
    lessons = {ihkam.question(one).key for one in asked if isinstance(one, ihkam.Score)}
    assert ihkam.practice(1).key in lessons
    assert len({problem.key for problem in mixed + precision} - lessons) == 133
    assert {problem.metric for problem in precision} == {"precision"}
    assert len({(problem.metric, problem.average) for problem in mixed[:17]}) == 9


@pytest.mark.parametrize("kind", [(), ("precision",), ("f1", "micro"), (None, "macro")])
def test_the_number_on_show_is_the_problems_number(kind):
    drill = ihkam.drill(*kind)
    for _ in range(4):
        assert drill.panel.exercise.key == ihkam.practice(drill.number).key
        assert f"Problem <bdi>{drill.number}</bdi>" in drill.static_view().markup
        drill.step(1)


def test_a_drill_passes_over_a_problem_answered_elsewhere_but_keeps_its_own():
    solve(ihkam.Panel(ihkam.practice(2)))
    drill = ihkam.drill()
    assert (drill.number, drill.panel.form.value) == (3, "")
    solve(drill.panel)
    assert "ihkam-right" in ihkam.drill().panel.feedback.value
    drill.step(1)
    again = ihkam.drill()
    assert again.number == 4
    again.step(-1)
    assert again.number == 3 and "ihkam-right" in again.panel.feedback.value


def test_a_stale_drill_keeps_the_problems_of_a_fresh_one_in_reach():
    stale, fresh = ihkam.drill(), ihkam.drill()
    fresh.step(1)
    solve(fresh.panel)
    stale.panel.hint()
    again = ihkam.drill()
    again.step(1)
    assert "ihkam-right" in again.panel.feedback.value


def test_a_drill_saved_in_format_1_keeps_its_place_and_all_its_answers():
    keys = [ihkam.practice(number, metric="precision").key for number in (1, 2, 3, 4)]
    answers = {"drill.precision.any": 2} | {key: f"0.{at}" for at, key in enumerate(keys)}
    Path("my-answers").mkdir()
    for key, answer in answers.items():
        saved = {"format": 1, "progress": {"answer": answer}}
        Path("my-answers", f"{key}.json").write_text(json.dumps(saved))
    assert ihkam.drill("precision").panel.form.value == "0.1"
    ihkam.drill("precision").step(-1)
    found = []
    for _ in range(5):
        drill = ihkam.drill("precision")
        found.append((drill.number, drill.panel.form.value))
        drill.step(1)
    assert found == [(None, "0.0"), (None, "0.1"), (3, "0.2"), (None, "0.3"), (12, "")]


def test_f1_is_another_name_for_the_same_problems():
    assert ihkam.practice(4, metric="f1").key == ihkam.practice(4, metric="f_score").key
    matrix = ihkam.ten_items()
    assert ihkam.question(matrix, "f1").key == ihkam.question(matrix, "f_score").key
    ihkam.drill("f1").step(1)
    assert ihkam.drill("f_score").number == ihkam.drill("f1").number == 13
