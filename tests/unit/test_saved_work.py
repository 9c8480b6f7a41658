"""A learner's work is kept whole, whatever happens to the files and the panels."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jupyter_client.manager import run_kernel

import ihkam
from ihkam.commands.copies import course_folder, notebook_paths
from ihkam.course import quiz
from ihkam.exercises.saved import Progress

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=9,
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(name):
    return ihkam.Panel(ihkam.exercise(name))


def answer(panel, *texts):
    for text in texts:
        panel.form.value = text
        panel.check()


def put(key, content):
    path = Path("my-answers", f"{key}.json")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def attempts(key, folder="."):
    saved = json.loads(Path(folder, "my-answers", f"{key}.json").read_text(encoding="utf-8"))
    return [(one["answer"], one["hints"], one["solution"]) for one in saved["attempts"]]


def test_every_attempt_is_kept_in_order_with_the_help_seen_before_it():
    panel = opened("1-weighted")
    answer(panel, "", "0.6", "0.6")
    panel.hint()
    answer(panel, "what?")
    panel.toggle_solution()
    panel.toggle_solution()
    answer(panel, "٠٫٧٥")
    expected = [("0.6", 0, False), ("what?", 1, False), ("٠٫٧٥", 1, True)]
    assert attempts("lesson1.weighted") == expected


def test_a_solution_seen_in_the_other_language_counts(tmp_path, monkeypatch):
    for code in ("ar", "en"):
        (tmp_path / code).mkdir()
    monkeypatch.chdir(tmp_path / "ar")
    opened("1-weighted").toggle_solution()
    monkeypatch.chdir(tmp_path / "en")
    answer(opened("1-weighted"), "0.75")
    assert attempts("lesson1.weighted") == [("0.75", 0, True)]


def test_a_stale_panel_erases_nothing():
    stale, fresh = opened("1-weighted"), opened("1-weighted")
    answer(fresh, "0.75")
    stale.hint()
    stale.toggle_solution()
    assert "solved this earlier" in stale.feedback.value
    again = opened("1-weighted")
    assert again.form.value == "0.75" and "ihkam-right" in again.feedback.value
    answer(stale, "0.6")
    assert attempts("lesson1.weighted") == [("0.75", 0, False), ("0.6", 1, True)]


def test_format_1_is_carried_over_without_claiming_a_first_try():
    old = {"answer": "0.6", "checked": True, "hints": 1, "solution": True, "solved": True}
    path = put("lesson1.weighted", {"format": 1, "progress": old})
    panel = opened("1-weighted")
    assert "ihkam-wrong" in panel.feedback.value and "solved this earlier" in panel.feedback.value
    assert "Hint <bdi>1</bdi>" in panel.help.value and "0.75" in panel.help.value
    answer(panel, "0.75")
    assert attempts("lesson1.weighted") == [("0.6", 1, True), ("0.75", 1, True)]
    saved = json.loads(path.read_text())
    assert (saved["format"], saved["from_start"]) == (2, False)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00 my notes",
        b"[" * 100_000,
        b"[]",
        b'{"format": 2, "draft": "\\ud800"}',
        b'{"format": 2, "draft": NaN}',
        b'{"format": 2, "hints": "two"}',
        b'{"format": 2, "attempts": [3]}',
        b'{"format": 1, "progress": {"hints": null}}',
    ],
    ids=lambda content: repr(content[:40]),
)
def test_a_damaged_file_is_set_aside_every_time(content):
    for _ in range(2):
        put("lesson1.weighted", content)
        answer(opened("1-weighted"), "0.75")
    assert [path.read_bytes() for path in Path("my-answers").glob("*.unreadable*")] == [content] * 2
    assert attempts("lesson1.weighted") == [("0.75", 0, False)]


def test_a_file_of_a_later_format_is_left_alone():
    path = put("lesson1.weighted", b'{"format": 3}')
    panel = opened("1-weighted")
    answer(panel, "0.75")
    panel.hint()
    assert "ihkam-right" in panel.feedback.value and panel.progress.solved
    assert "newer version" in panel.widget.children[-1].value
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b'{"format": 3}')


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.sampled_from(Progress._fields), JSON, JSON)
def test_no_saved_value_of_any_type_raises(field, value, draft):
    attempt = {"answer": draft, "hints": 0, "solution": False}
    content = {"format": 2, "draft": draft, "checked": True, "attempts": [attempt], field: value}
    names = ("1-macro", "1-purpose", "2-equal-sizes", "1-write-weighted")
    keys = [ihkam.exercise(name).key for name in names]
    for key in (*keys, "quiz.entry", "quiz.exit", "drill.any.any", "hand-in", "question.0"):
        put(key, content)
    form = ihkam.hand_in()
    form.name.value = "Laila"
    form.write()
    assert "Download" in form.outcome.value
    shown = [*map(opened, names), quiz.entry_round(), quiz.exit_round(), ihkam.drill()]
    assert all(one.static_view().markup for one in shown)


def test_a_solved_matrix_reopens_above_its_verdict():
    panel = opened("2-equal-sizes")
    panel.form.load([[73, 0], [72, 1]])
    panel.check()
    again = opened("2-equal-sizes")
    assert again.form.value == [[73, 0], [72, 1]]
    still = again.static_view().markup
    assert still.index(">72<") < still.index("ihkam-right")
    again.form.boxes[0, 0].value = "<x>"
    assert "&lt;x&gt;" in again.static_view().markup


def test_the_start_of_an_answer_that_arrives_late_is_no_attempt():
    panel = opened("1-weighted")
    answer(panel, "0.")
    panel.form.value = "0.75"
    assert "ihkam-right" in panel.feedback.value
    assert attempts("lesson1.weighted") == [("0.75", 0, False)]


def test_an_exercise_keeps_the_language_that_it_was_made_in():
    ihkam.set_language("ar")
    exercise = ihkam.question(ihkam.ten_items(), "precision", "weighted")
    ihkam.set_language("en")
    panel = ihkam.Panel(exercise)
    answer(panel, "0.6")
    panel.hint()
    views = (exercise.check("0.6"), exercise.check(), exercise.hint(), exercise.solution())
    for markup in (panel.feedback.value, panel.help.value, *(one._repr_html_() for one in views)):
        assert 'lang="ar"' in markup and "precision" not in markup and "Not" not in markup
    assert "ليس بعد" in repr(views[0])


def test_a_panel_shows_its_name():
    panel = opened("1-rare-vote")
    assert "1-rare-vote" in panel.widget.children[0].value
    assert "1-rare-vote" in panel.static_view().markup


def test_library_use_leaves_no_files():
    exercise = ihkam.exercise("1-write-weighted")
    assert exercise.check(lambda rows: ihkam.ConfusionMatrix(rows).precision("weighted"))
    assert exercise.hint() and exercise.solution()
    assert not any(Path().iterdir())


def test_a_notebook_records_its_code_beside_itself_wherever_it_goes(tmp_path):
    (tmp_path / "data").mkdir()
    check = "\nihkam.exercise('1-write-weighted').check(mine)"
    macro = "def mine(rows): return ihkam.ConfusionMatrix(rows).precision('macro')" + check
    with run_kernel(cwd=tmp_path) as kernel:

        def run(code):
            assert kernel.execute_interactive(code, timeout=120)["content"]["status"] == "ok"

        run("import os; os.chdir('data'); import ihkam\ndef mine(rows): ..." + check)
        assert not list(tmp_path.rglob("my-answers"))
        run(macro)
        run(macro)
        run("ihkam.exercise('1-write-weighted').hint(); os.chdir('/')")
        run(macro.replace("macro", "micro"))
        run(macro.replace("macro", "weighted"))
    saved = attempts("lesson1.write_weighted")
    assert [hints for _, hints, _ in saved] == [0, 1, 1]
    exercise = ihkam.exercise("1-write-weighted")
    first, second, last = (exercise.recheck(found) for found, _, _ in saved)
    assert first.explanation.title == "macro precision"
    assert second.mistake == "column-weights"
    assert last.correct


def test_work_that_could_not_be_saved_never_replaces_work_that_was():
    put("lesson1.weighted", {"format": 3})
    panel = opened("1-weighted")
    answer(panel, "0.6")
    put("lesson1.weighted", {"format": 1, "progress": {"answer": "0.75", "checked": True}})
    panel.hint()
    assert attempts("lesson1.weighted") == [("0.75", 0, False)]


def test_run_all_makes_no_attempt_at_a_coding_exercise():
    notebooks = (nbformat.read(course_folder() / path, 4) for path in notebook_paths())
    cells = [cell for one in notebooks for cell in one.cells if cell.cell_type == "code"]
    checks = [cell for cell in cells if re.search(r"exercise\(.*\)\.check\(", cell.source)]
    assert checks
    assert [one.source for one in checks if "ihkam-unattempted" not in str(one.outputs)] == []
