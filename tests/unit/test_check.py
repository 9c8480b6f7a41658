"""Break a set-up in the ways that learners' are broken. Every server here is on loopback."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ihkam.commands import check, launch

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
AS_ANYONE = ["--allow-root"]


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """An empty working folder, and Jupyter's settings apart from the real ones."""
    for name in ("work", "settings"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "settings"))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    return tmp_path / "settings"


def lacking(library, tmp_path, monkeypatch):
    """Programs started from now on cannot import this library."""
    (tmp_path / f"{library}.py").write_text(f"raise ModuleNotFoundError('No module {library}')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_a_good_set_up_is_ready_and_is_left_as_it_was(capsys):
    check.main(["my course", "--lang", "en", *AS_ANYONE])
    report = capsys.readouterr().out
    assert report.count("✓") == 6
    assert re.search(r"Ready\. .*ihkam.*my course. --allow-root`", report)
    assert not list(Path().iterdir())


def test_without_numpy_it_reports_and_its_advice_works_as_printed(tmp_path, monkeypatch):
    launch.main(["my course", "--no-launch"])
    emptied = Path("my course/ar/quiz.ipynb")
    emptied.write_bytes(b"")
    lacking("numpy", tmp_path, monkeypatch)
    program = "from ihkam.commands.check import main; main()"
    ended = subprocess.run([sys.executable, "-c", program, "my course"], capture_output=True)
    report = ended.stdout.decode()
    assert ended.returncode == 1 and b"Traceback" not in ended.stderr
    assert "No module numpy" in report and "Not ready" in report and "غير جاهز" in report
    assert ("refuses to run as root" in report) == IS_ROOT
    advice = re.search(r"Run `([^`]+--no-launch)`", report)[1]
    subprocess.run(shlex.split(advice.removeprefix("uv run ")), check=True)
    assert emptied.read_bytes()


@pytest.mark.parametrize(
    ("setting", "found"),
    [
        ({"ServerApp": {"port": "eighty"}}, "eighty"),
        ({"ServerApp": {"ip": "no..address"}}, r"no\.\.address"),
        ({"LabApp": {"app_dir": "no-assets-here"}}, "HTTP Error 500"),
    ],
)
def test_settings_that_stop_jupyterlab_are_found(settings, setting, found):
    (settings / "jupyter_server_config.json").write_text(json.dumps(setting))
    with pytest.raises(check.Failure, match=found):
        check.server(AS_ANYONE)


def test_widgets_that_are_switched_off_are_found(settings):
    (settings / "labconfig").mkdir()
    switched_off = {"disabledExtensions": {check.WIDGET_EXTENSION: True}}
    (settings / "labconfig/page_config.json").write_text(json.dumps(switched_off))
    with pytest.raises(check.Failure, match="jupyter-widgets"):
        check.server(AS_ANYONE)


def test_a_library_that_only_jupyterlab_needs_is_missed(tmp_path, monkeypatch):
    lacking("async_lru", tmp_path, monkeypatch)
    with pytest.raises(check.Failure, match="No module async_lru"):
        check.server(AS_ANYONE)


def test_a_library_that_is_too_old_is_named(tmp_path, monkeypatch):
    (tmp_path / "traitlets-5.0.dist-info").mkdir()
    (tmp_path / "traitlets-5.0.dist-info/METADATA").write_text("Name: traitlets\nVersion: 5.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(check.Failure, match=r"traitlets>=[\d.]+ \(5\.0\)"):
        check.versions()


@pytest.mark.skipif(IS_ROOT or os.name == "nt", reason="this account can write anywhere")
@pytest.mark.parametrize("locked", ["mine/ar", "mine/en/quiz.ipynb"])
def test_a_read_only_lesson_or_folder_is_found(locked):
    launch.main(["mine", "--no-launch"])
    Path(locked).chmod(0o555)
    with pytest.raises(PermissionError):
        check.folder(Path("mine"))
