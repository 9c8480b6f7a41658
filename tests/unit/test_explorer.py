"""The explorer's behaviour without a browser."""

import json
import re

import pytest

import ihkam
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


@pytest.mark.parametrize("text", ["", "x", "-1", "2.5", "1,000", "50%", "6/2", "9" * 20])
def test_no_score_is_shown_while_a_cell_holds_no_count(text, language):
    explorer = ihkam.explore([[90, 1], [2, 3]])
    for typed in ("9", text):
        explorer.editor.boxes[0, 0].value = typed
    explorer.move()
    assert repr(explorer) == say(
        "widgets.not_a_count", place=say("widgets.place", actual=0, predicted=0)
    )
    explorer.reset()
    assert "90 ÷ (90 + 2)" in shown(explorer)


def test_an_empty_table_and_an_empty_choice_of_classes_have_no_averages():
    explorer = ihkam.explore([[1, 0], [0, 0]])
    explorer.editor.boxes[0, 0].value = "0"
    assert repr(explorer).startswith("Every count is zero")
    explorer.reset()
    explorer.included[0].value = explorer.included[1].value = False
    assert repr(explorer) == say("widgets.none_included")


def test_the_sums_stand_beside_their_rows_and_under_their_columns():
    editor = ihkam.explore([[1, 2], [30, 40]]).editor
    frame, first_cell, *_ = editor.children[1].children

    def border():
        places = re.findall(r'grid-area:(\d/\d)">(.*?)</div>', frame.value)
        return {place: re.sub("<[^>]+>", "", text) for place, text in places}

    first_cell.children[-1].click()
    sums = {"2/4": "4", "3/4": "70", "4/2": "32", "4/3": "42", "4/4": "74"}
    assert sums.items() <= border().items()
    editor.boxes[1, 0].value = ""
    assert (sums | {"3/4": "?", "4/2": "?", "4/4": "?"}).items() <= border().items()


def test_changing_a_prediction_keeps_the_row_sums():
    explorer = ihkam.explore()
    for _ in range(4):
        explorer.move()
    assert explorer.editor.value == [[6, 0, 0], [0, 2, 1], [0, 0, 1]]


def test_leaving_a_class_out_switching_the_metric_and_presets():
    explorer = ihkam.explore()
    opening = shown(explorer)
    explorer.included[0].value = False
    assert "3 ÷ (3 + 4) ≈ 0.42857" in shown(explorer)
    explorer.metric.value = "recall"
    assert "3 ÷ (3 + 1) = 0.75" in shown(explorer)
    explorer.preset.value = "two_classes"
    assert explorer.editor.value == [[5, 0], [4, 1]]
    explorer.reset()
    assert shown(explorer) == opening
    explorer.preset.value = "never_predicted"
    assert "undefined, counted as 0" in shown(explorer)


def test_edits_come_back_until_they_are_reset(tmp_path):
    first = ihkam.explore(metric="f1")
    opening = shown(first)
    assert list(tmp_path.iterdir()) == []
    first.preset.value, first.metric.value = "two_classes", "recall"
    first.editor.boxes[1, 1].value = "16"
    first.included[0].value = False
    again = ihkam.explore(metric="f1")
    assert "16 ÷ (16 + 4) = 0.8" in shown(again)
    assert ihkam.explore([[1, 2], [3, 4]], "f1").editor.value == [[1, 2], [3, 4]]
    again.reset()
    assert shown(ihkam.explore(metric="f1")) == opening


@pytest.mark.parametrize(
    "damage", [{"counts": [[1]]}, {"counts": None}, {"preset": 7}, {"included": "x"}]
)
def test_a_saved_state_that_does_not_fit_is_passed_over(damage, tmp_path):
    ihkam.explore().move()
    (path,) = tmp_path.glob("my-answers/*.json")
    saved = json.loads(path.read_text())
    saved["draft"] |= damage
    path.write_text(json.dumps(saved))
    assert "0.63333" in repr(ihkam.explore())


def test_item_weights_can_be_explored_but_not_too_many_classes():
    explorer = ihkam.explore([[1.5, 1], [0, 2]])
    explorer.editor.boxes[0, 1].value = "0,25"
    assert "2 ÷ (2 + 0.25)" in shown(explorer)
    with pytest.raises(ihkam.InputError, match="fits 12 classes"):
        ihkam.explore([[1] * 13] * 13)
