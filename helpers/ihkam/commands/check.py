"""`ihkam-check`: try out everything that the course needs, before the workshop."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path

from ihkam.commands import trials
from ihkam.commands.launch import DEFAULT_FOLDER
from ihkam.commands.terminal import in_languages, parser_for


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("check", DEFAULT_FOLDER)
    parser.add_argument(
        "--allow-root", action="store_true", help=in_languages(None, "workshop.check.allow_root")
    )
    options = parser.parse_args(arguments)
    for_lab = ["--allow-root"] if options.allow_root else []
    named = [] if options.folder == Path(DEFAULT_FOLDER).resolve() else [str(options.folder)]
    commands = _commands(named + for_lab)
    to_try: dict[str, Callable[[], None]] = {
        "versions": trials.versions,
        "lessons": trials.lessons,
        "folder": lambda: trials.folder(options.folder),
        "kernel": trials.kernel,
        "figure": trials.figure,
        "server": lambda: trials.server(for_lab),
    }
    ready = True
    for name, trial in to_try.items():
        key, found = f"{name}.passed", ""
        try:
            trial()
        except trials.Failure as failure:
            key, found = f"{name}.{failure.advice}", str(failure)
        except Exception as error:  # A broken set-up can raise anything; the rest must still run.
            key, found = f"{name}.failed", f"{type(error).__name__}: {error}"
        print(in_languages(options.lang, f"workshop.check.{key}", **commands), flush=True)
        if not key.endswith("passed"):
            print(textwrap.indent(found, "    "), end="\n\n")
            ready = False
    verdict = "ready" if ready else "not_ready"
    print(in_languages(options.lang, f"workshop.check.{verdict}", **commands))
    if not ready:
        sys.exit(1)


def _commands(arguments: Sequence[str]) -> dict[str, str]:
    """The commands that the advice names, as they must be typed for this installation."""
    by_uv = (metadata.distribution("ihkam").read_text("INSTALLER") or "").strip() == "uv"
    by_uv_run = by_uv and "UV_RUN_RECURSION_DEPTH" in os.environ

    def typed(program: str, *words: str) -> str:
        ours = shutil.which(program, path=sysconfig.get_path("scripts"))
        start = [program if ours in (None, shutil.which(program)) else str(ours)]
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return join([*(["uv", "run"] if by_uv_run else []), *start, *words])

    if by_uv_run:
        reinstall = "uv sync --reinstall"
    elif by_uv:
        reinstall = f'uv pip install --python "{sys.executable}" --reinstall .'
    else:
        reinstall = typed("python", "-m", "pip", "install", "--force-reinstall", ".")
    return {
        "ihkam": typed("ihkam", *arguments),
        "check": typed("ihkam-check"),
        "python": typed("python"),
        "jupyter": typed("jupyter"),
        "reinstall": reinstall,
    }
