"""The widgets' behaviour without a browser."""

import pytest

import ihkam
from ihkam.views.markup import note, page
from ihkam.widgets.panel import Panel
from ihkam.wording import say


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "answer"), [("1-macro", "٠٫٥٧"), ("1-purpose", 1), ("5-sentence", "<i>")]
)
def test_what_was_entered_comes_back(name, answer, tmp_path):
    first = Panel(ihkam.exercise(name))
    assert list(tmp_path.iterdir()) == []
    first.form.value = answer
    assert Panel(ihkam.exercise(name)).form.value == answer
    first.check()
    first.hint()
    again = Panel(ihkam.exercise(name))
    assert (again.feedback.value, again.help.value) == (first.feedback.value, first.help.value)
    assert "ihkam-verdict" in again.static_view().markup
    assert "<i>" not in again.static_view().markup


def test_a_built_matrix_comes_back_and_a_flagged_cell_is_not_judged():
    first = Panel(ihkam.exercise("2-equal-sizes"))
    first.form.load([[5, 0], [4, 1]])
    first.check()
    assert "ihkam-right" in Panel(ihkam.exercise("2-equal-sizes")).feedback.value
    first.form.boxes[0, 0].value = "x"
    assert first.feedback.value == page(note(say("exercises.solved")))
    first.check()
    assert "ihkam-unreadable" in first.feedback.value


def test_exercises_work_where_nothing_can_be_saved(tmp_path):
    (tmp_path / "my-answers").write_text("a file in the folder's place")
    panel = Panel(ihkam.exercise("1-weighted"))
    panel.form.value = "0.75"
    panel.check()
    assert "ihkam-right" in panel.feedback.value
    assert "could not be saved" in panel.widget.children[-1].value
    drill = ihkam.drill()
    drill.step(1)
    assert drill.number == 3
