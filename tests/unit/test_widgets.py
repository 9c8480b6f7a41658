"""The widgets' behaviour without a browser."""

import json

import pytest

import ihkam
from ihkam.views.markup import note, page
from ihkam.widgets.panel import Panel
from ihkam.wording import say


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shown(explorer):
    return explorer.static_view().markup


def test_editing_a_cell_moves_the_averages_and_leaves_the_original_alone():
    original = ihkam.ten_items()
    explorer = ihkam.explore(original)
    explorer.editor.boxes[0, 1].value = "٠"
    assert "(1 + 1 + 0.5) ÷ 3" in shown(explorer)
    assert original == ihkam.ten_items()


@pytest.mark.parametrize("text", ["", "x", "-1", "2.7", "1,000", "50%", "6/2", "9" * 20])
def test_bad_text_is_flagged_and_the_last_good_state_kept(text, language):
    explorer = ihkam.explore()
    explorer.editor.boxes[1, 2].value = text
    explorer.editor.boxes[0, 0].value = "4"
    assert list(explorer.editor.faults) == [(1, 2)]
    assert explorer.matrix.counts.tolist() == [[4, 3, 0], [0, 2, 1], [0, 0, 1]]
    explorer.reset()
    assert (explorer.editor.faults, explorer.matrix) == ({}, ihkam.ten_items())


def test_the_last_item_cannot_be_removed():
    explorer = ihkam.explore([[1, 0], [0, 0]])
    explorer.editor.boxes[0, 0].value = "0"
    assert explorer.editor.faults[0, 0].key == "matrix.all_zero.cause"
    assert explorer.matrix.counts.sum() == 1


def test_changing_a_prediction_keeps_the_row_sums():
    explorer = ihkam.explore()
    for _ in range(4):
        explorer.move()
    assert explorer.matrix.counts.tolist() == [[6, 0, 0], [0, 2, 1], [0, 0, 1]]


def test_leaving_a_class_out_switching_the_metric_and_presets():
    explorer = ihkam.explore()
    explorer.included[0].value = False
    assert "3 ÷ (3 + 4) ≈ 0.42857" in shown(explorer)
    explorer.metric.value = "recall"
    explorer.included[1].value = explorer.included[2].value = False
    assert "Classes in the averages: <bdi>C</bdi>" in shown(explorer)
    explorer.preset.value = "two_classes"
    assert explorer.matrix.counts.tolist() == [[5, 0], [4, 1]]
    explorer.reset()
    assert shown(explorer) == shown(ihkam.explore())
    explorer.preset.value = "never_predicted"
    assert "undefined, counted as 0" in shown(explorer)


def test_item_weights_can_be_explored_but_not_too_many_classes():
    explorer = ihkam.explore([[1.5, 1], [0, 2]])
    explorer.editor.boxes[0, 1].value = "0,25"
    assert explorer.matrix.counts.tolist() == [[1.5, 0.25], [0, 2]]
    with pytest.raises(ihkam.InputError, match="fits 12 classes"):
        ihkam.explore([[1] * 13] * 13)


@pytest.mark.parametrize(
    ("name", "answer"), [("1-macro", "٠٫٥٧"), ("1-purpose", 1), ("5-sentence", "<i>")]
)
def test_what_was_entered_comes_back(name, answer, tmp_path):
    first = Panel(ihkam.exercise(name))
    assert list(tmp_path.iterdir()) == []
    first.form.widget.value = answer
    assert Panel(ihkam.exercise(name)).form.value == answer
    first.check()
    first.hint()
    again = Panel(ihkam.exercise(name))
    assert (again.feedback.value, again.help.value) == (first.feedback.value, first.help.value)
    assert "ihkam-verdict" in again.static_view().markup
    assert "<i>" not in again.static_view().markup


def test_a_built_matrix_comes_back_and_a_flagged_cell_is_not_judged():
    first = Panel(ihkam.exercise("2-equal-sizes"))
    first.form.editor.load([[5, 0], [4, 1]])
    first.check()
    assert "ihkam-right" in Panel(ihkam.exercise("2-equal-sizes")).feedback.value
    first.form.editor.boxes[0, 0].value = "x"
    assert first.feedback.value == page(note(say("exercises.solved")))
    first.check()
    assert "ihkam-unreadable" in first.feedback.value


def test_answers_saved_in_format_1_open(tmp_path):
    (tmp_path / "my-answers").mkdir()
    saved = {
        "format": 1,
        "progress": {"answer": "0.75", "checked": True, "hints": 1, "solution": False},
    }
    (tmp_path / "my-answers/lesson1.weighted.json").write_text(json.dumps(saved))
    assert "ihkam-right" in Panel(ihkam.exercise("1-weighted")).feedback.value


def test_an_unreadable_answer_file_is_set_aside_not_overwritten(tmp_path):
    (tmp_path / "my-answers").mkdir()
    (tmp_path / "my-answers/lesson1.macro.json").write_text("my notes")
    Panel(ihkam.exercise("1-macro")).hint()
    assert (tmp_path / "my-answers/lesson1.macro.unreadable").read_text() == "my notes"


def test_exercises_work_where_nothing_can_be_saved(tmp_path):
    (tmp_path / "my-answers").write_text("a file in the folder's place")
    panel = Panel(ihkam.exercise("1-weighted"))
    panel.form.widget.value = "0.75"
    panel.check()
    assert "ihkam-right" in panel.feedback.value
    assert "could not be saved" in panel.widget.children[-1].value
    drill = ihkam.drill()
    drill.step(1)
    assert drill.number == 2


def test_a_drill_resumes_where_it_stopped():
    ihkam.drill("recall").step(1)
    assert ihkam.drill("recall").panel.exercise.key == ihkam.practice(2, metric="recall").key
    assert ihkam.drill().number == 1


def test_enter_judges_typing_that_arrives_after_it(monkeypatch):
    monkeypatch.setattr("ihkam.widgets.display.monotonic", iter([0, 0, 0.1, 5]).__next__)
    panel = Panel(ihkam.question(ihkam.ten_items(), "precision", "weighted"))
    box = panel.form.widget
    box.value = "0."
    box._handle_custom_msg({"event": "submit"}, [])
    box.value = "0.77"
    assert "ihkam-right" in panel.feedback.value
    box.value = "0.7"
    assert not panel.progress.checked
