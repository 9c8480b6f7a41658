import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder

from ihkam import InputError
from ihkam.commands import launch
from ihkam.commands.copies import copy_course, course_folder, notebook_paths

LESSON = Path("en/01-three-averages.ipynb")
RELEASED_START = Path(__file__).with_name("start-0.1.0.json")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def course():
    """A course that a test can correct, of which `mine` is already a copy."""
    shutil.copytree(course_folder(), "course", ignore=shutil.ignore_patterns("source"))
    copy_course(Path("course"), Path("mine"))
    return Path("course")


def cells(path):
    return nbformat.read(path, as_version=4).cells


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def write_in(path, text):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source += text
    nbformat.write(notebook, path)


def run(path, shown="typed into a widget"):
    """What JupyterLab saves after Run All: new outputs, and an empty cell at the end."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [nbformat.v4.new_output("stream", text=shown)]
    notebook.cells.append(nbformat.v4.new_code_cell())
    nbformat.write(notebook, path)


def update(course):
    """Copy the course again. Returns the files that this added."""
    before = files("mine")
    copy_course(course, Path("mine"))
    after = files("mine")
    copy_course(course, Path("mine"))
    assert files("mine") == after, "a second run has nothing left to do"
    return [path.relative_to("mine").as_posix() for path in after if path not in before]


def test_with_no_newer_lesson_only_what_is_missing_is_added(course):
    write_in("mine" / LESSON, "my note")
    run("mine/ar/practice.ipynb")
    Path("mine/en/quiz.ipynb").unlink()
    before = files("mine")
    assert update(course) == ["en/quiz.ipynb"]
    assert before.items() <= files("mine").items()


def test_a_corrected_lesson_replaces_an_untouched_copy(course):
    write_in(course / LESSON, "corrected")
    assert update(course) == []
    assert cells("mine" / LESSON) == cells(course / LESSON)


def test_a_copy_that_was_only_run_is_replaced_and_its_outputs_are_kept(course):
    for version, aside in enumerate(("01-three-averages", "01-three-averages-1")):
        run("mine" / LESSON, f"typed {version}")
        write_in(course / LESSON, "corrected")
        assert update(course) == [f"set-aside/en/{aside}.ipynb"]
        assert f"typed {version}" in Path(f"mine/set-aside/en/{aside}.ipynb").read_text("utf-8")
        assert cells("mine" / LESSON) == cells(course / LESSON)


def test_a_changed_copy_stays_and_the_newest_lesson_is_beside_it(course):
    write_in("mine" / LESSON, "my note")
    write_in(course / LESSON, "corrected")
    assert update(course) == ["en/01-three-averages-new1.ipynb"]
    newer = Path("mine/en/01-three-averages-new1.ipynb")
    write_in(course / LESSON, "again")
    assert update(course) == [] and cells(newer) == cells(course / LESSON)
    write_in(newer, "my second note")
    assert update(course) == []
    write_in(course / LESSON, "once more")
    assert update(course) == ["en/01-three-averages-new2.ipynb"]
    assert cells("mine" / LESSON)[0].source.endswith("my note")
    assert cells(newer)[0].source.endswith("my second note")


@pytest.mark.parametrize(
    ("use", "added"),
    [
        (lambda path: None, []),
        (run, ["set-aside/start.ipynb"]),
        (lambda path: write_in(path, "my note"), ["start-new1.ipynb"]),
    ],
)
def test_copies_made_by_the_first_release_are_known(course, use, added):
    use(shutil.copy(RELEASED_START, "mine/start.ipynb"))
    write_in(course / "start.ipynb", "corrected")
    assert update(course) == added
    is_replaced = cells("mine/start.ipynb") == cells(course / "start.ipynb")
    assert is_replaced == ("start-new1.ipynb" not in added)


def test_the_learner_is_told_where_the_newer_lesson_is(course, language, capsys):
    write_in(course / LESSON, "another version")
    update(course)
    write_in("mine" / LESSON, "my note")
    launch.main(["mine", "--no-launch", "--lang", language])
    assert "01-three-averages-new1.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("damaged", [b"", b'{"cells": [{"cell_type": "co', b"[]", b"\xff\x00"])
def test_an_unreadable_copy_is_set_aside_and_restored(course, damaged, capsys):
    ("mine" / LESSON).write_bytes(damaged)
    launch.main(["mine", "--no-launch"])
    assert str("set-aside" / LESSON) in capsys.readouterr().out
    assert ("mine/set-aside" / LESSON).read_bytes() == damaged
    assert cells("mine" / LESSON) == cells(course / LESSON)


def test_a_damaged_lesson_never_replaces_a_copy(course):
    (course / LESSON).write_bytes(b"")
    with pytest.raises(InputError, match="empty or damaged"):
        update(course)
    assert cells("mine" / LESSON) == cells(course_folder() / LESSON)


def test_a_full_disk_leaves_no_part_of_a_notebook():
    resource = pytest.importorskip("resource")

    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = [sys.executable, "-B", "-m", "ihkam.commands.launch", "mine", "--no-launch"]
    ended = subprocess.run(command, preexec_fn=with_little_room, capture_output=True)
    assert "cannot be copied" in ended.stderr.decode()
    assert files("mine") and all(json.loads(content) for content in files("mine").values())


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ("--port 8890 mine", "mine"),
        ("mine --port 8890", "mine"),
        ("--port=8890 دورتي", "دورتي"),
        ("--no-browser --lang ar mine", "mine"),
        ("--ServerApp.port 8890 -y mine", "mine"),
        ("--no-browser --port 8890", "ihkam-course"),
    ],
)
def test_the_folder_is_found_among_jupyterlabs_options(words, folder):
    launch.main([*words.split(), "--no-launch"])
    assert [path.name for path in Path().iterdir()] == [folder]


def test_the_version_is_ours_and_copies_nothing(capsys):
    with pytest.raises(SystemExit):
        launch.main(["--version"])
    assert capsys.readouterr().out == f"ihkam {metadata.version('ihkam')}\n"
    assert not list(Path().iterdir())


def test_a_folder_that_cannot_be_made_is_explained():
    Path("taken").write_text("a file")
    with pytest.raises(SystemExit, match="تعذَّر نسخ الدورة"):
        launch.main(["taken", "--lang", "ar"])
    assert Path("taken").read_text() == "a file"


def test_the_wheel_gives_the_same_course_outside_the_checkout(tmp_path):
    checkout = Path(__file__).parents[2]
    (wheel,) = WheelBuilder(str(checkout)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"ihkam"}
    program = (
        "import ihkam; from ihkam.commands.launch import main; main(['--no-launch'])\n"
        "ihkam.set_language('ar'); print(ihkam.__file__, ihkam.exercise('5-sentence'))"
    )
    # A Western code page, as Windows gives a program whose output is redirected.
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "installed"),
        "PYTHONIOENCODING": "cp1252",
    }
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert str(tmp_path / "installed") in printed.decode()
    for path in notebook_paths():
        assert cells("ihkam-course" / path) == cells(course_folder() / path)
