"""What release 0.1.0 gave its users must stay true. It wrote the JSON files beside this one."""

import json
import re
from pathlib import Path

import pytest
from jupyter_client.manager import run_kernel

import ihkam


def released(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))


def test_a_question_keeps_the_name_that_its_answer_is_saved_under(language):
    weighted = ihkam.question(ihkam.ten_items(), "precision", "weighted")
    assert weighted.key == "question.4684587f524a5fa6"
    assert ihkam.practice(1).key == "question.8387f1d5c5216474"


def test_each_seed_keeps_its_practice_problem():
    for call, expected in released("practice").items():
        seed, metric, average = json.loads(call)
        problem = ihkam.practice(seed, metric=metric, average=average)
        found = [problem.key, problem.metric, problem.average, problem.matrix.counts.tolist()]
        assert found == expected


def test_the_intervals_that_the_lessons_quote_keep_their_ends():
    tweets = ihkam.dialects()
    models = ihkam.compare(tweets.actual, {"plain": tweets.plain, "balanced": tweets.balanced})
    matrices = {"ten": ihkam.ten_items(), **models.matrices}
    for name, ends in released("intervals").items():
        table, metric, average = name.split()
        if table == "difference":
            value = models.difference(average)
        else:
            value = matrices[table].score(metric, average)
        assert list(value.interval()) == pytest.approx(ends, abs=1e-6), name


@pytest.mark.parametrize("notebook", released("notebook_cells"))
def test_a_released_notebook_still_runs(notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in released("notebook_cells")[notebook]:
        exec(cell, names)
    assert names["ihkam"].ten_items().labels[0] == {"ar": "أ", "en": "A"}[notebook[:2]]


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """The words that a cell shows, in a kernel beside answers saved in format 1."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "my-answers").mkdir()
    for name, content in released("my_answers").items():
        (folder / "my-answers" / name).write_text(json.dumps(content), encoding="utf-8")
    with run_kernel(cwd=folder) as kernel:

        def run(code):
            messages = []
            reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=120)
            assert reply["content"]["status"] == "ok", reply["content"]
            bundles = (message["content"].get("data", {}) for message in messages)
            markup = "".join(bundle.get("text/html", "") for bundle in bundles)
            return re.sub("<[^>]+>", "", markup)

        run("import ihkam; from ihkam.course import quiz")
        yield run


def test_each_lesson_exercise_reopens_with_its_answer(shown):
    for file, saved in released("my_answers").items():
        if found := re.fullmatch(r"lesson(\d)\.(\w+)\.json", file):
            name = f"{found[1]}-{found[2].replace('_', '-')}"
            assert f"{ihkam.exercise(name).key}.json" == file
            if answer := saved["progress"]["answer"]:
                assert ihkam.exercise(name).check(answer).correct, name
                assert "✓ Right" in shown(f"ihkam.exercise({name!r})"), name


def test_a_wrong_answer_reopens_as_it_was_typed(shown):
    page = shown("ihkam.question(ihkam.ten_items(), 'precision', 'weighted')")
    assert "٠٫٦" in page
    assert "✗ Not yet" in page


def test_the_drills_reopen_where_they_were_left(shown):
    assert "0.123" in shown("ihkam.drill()")
    assert "✓ Right" in shown("ihkam.practice(1)")
    assert "✓ Right" in shown("ihkam.practice(3, metric='precision')")


def test_both_quiz_rounds_reopen(shown):
    assert re.search(r"2 of 5\W*4 of 5", shown("quiz.exit_round()"))
