import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from ihkam.commands import launch
from ihkam.course.notebooks import course_folder, notebook_paths


@pytest.fixture
def launched(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(launch, "open_lab", calls.append)
    return calls


def contents(folder):
    return {path: (folder / path).read_bytes() for path in notebook_paths()}


def test_running_again_adds_what_is_missing_and_keeps_a_learners_work(tmp_path, launched):
    folder = tmp_path / "دورتي الأولى"
    launch.main([str(folder), "--no-launch"])
    assert contents(folder) == contents(course_folder())
    mine, lost = folder / "ar/01-three-averages.ipynb", folder / "en/practice.ipynb"
    mine.write_text("my work")
    lost.unlink()
    launch.main(["--no-launch", str(folder)])
    assert (mine.read_text(), lost.exists(), launched) == ("my work", True, [])


def test_other_options_go_to_jupyterlab(tmp_path, launched):
    launch.main(["--port", "8890", "--lang", "ar", "--no-browser"])
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'ihkam-course'}" in launched[0]
    assert "--LabApp.default_url=/lab/tree/ar/00-start.ipynb" in launched[0]
    assert launched[0][-3:] == ["--port", "8890", "--no-browser"]


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, launched):
    (tmp_path / "taken").write_text("a file")
    with pytest.raises(SystemExit, match="تعذَّر نسخ الدورة"):
        launch.main(["taken", "--lang", "ar"])
    assert (tmp_path / "taken").read_text() == "a file"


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
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment
    )
    assert str(tmp_path / "installed") in printed.decode()
    assert contents(tmp_path / "ihkam-course") == contents(course_folder())
