"""`ihkam`: copy the course to a folder of the learner's own, and open it in JupyterLab."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ihkam.commands.terminal import in_languages, use_utf8
from ihkam.course.notebooks import course_folder, notebook_paths
from ihkam.wording import LANGUAGES

DEFAULT_FOLDER = "ihkam-course"
# The offer of news covers the lesson and needs the network; the cell toolbar covers the corner
# where an Arabic heading begins.
_OVERLAYS = ("@jupyterlab/apputils-extension:announcements", "@jupyterlab/cell-toolbar-extension")


def copy_course(folder: Path) -> tuple[int, int]:
    """Add the notebooks that are missing. Returns how many were added and how many were kept."""
    added = 0
    for relative in notebook_paths():
        copy, notebook = folder / relative, (course_folder() / relative).read_bytes()
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            with copy.open("xb") as file:
                file.write(notebook)
        except FileExistsError:
            continue
        added += 1
    return added, len(notebook_paths()) - added


def lab_arguments(folder: Path, language: str | None, extra: Sequence[str]) -> list[str]:
    page = f"{language}/00-start.ipynb" if language else "start.ipynb"
    ours = (
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{page}",
        "--LabApp.extension_manager=readonly",
    )
    # JupyterLab refuses an option that is given twice, so the caller's own replaces ours.
    theirs = {option.partition("=")[0] for option in extra}
    return [option for option in ours if option.partition("=")[0] not in theirs] + list(extra)


def main(arguments: Sequence[str] | None = None) -> None:
    use_utf8()
    parser = argparse.ArgumentParser(
        prog="ihkam",
        usage="ihkam [FOLDER] [--lang ar|en] [--no-launch] [JupyterLab options]",
        description=in_languages(None, "launch.about", folder=DEFAULT_FOLDER),
        formatter_class=argparse.RawTextHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=in_languages(None, "launch.lang"))
    parser.add_argument(
        "--no-launch", action="store_true", help=in_languages(None, "launch.no_launch")
    )
    options, extra = parser.parse_known_args(arguments)
    # Only a leading word is the folder: in `--port 8890`, the number is JupyterLab's.
    name = extra.pop(0) if extra and not extra[0].startswith("-") else DEFAULT_FOLDER
    folder = Path(name).expanduser().resolve()
    try:
        added, kept = copy_course(folder)
    except OSError as error:
        sys.exit(
            in_languages(options.lang, "launch.cannot_write", folder=folder, cause=error.strerror)
        )
    print(
        in_languages(options.lang, "launch.copied", folder=folder, added=added, kept=kept),
        flush=True,
    )
    if not options.no_launch:
        open_lab(lab_arguments(folder, options.lang, extra))


def open_lab(arguments: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    settings = {"page_config_hook": _without_overlays}
    LabApp.initialize_server(arguments, tornado_settings=settings).start()


def _without_overlays(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": sorted({*page.get("disabledExtensions", ()), *_OVERLAYS})}
