"""`ihkam`: copy the course to a folder of the learner's own, and open it in JupyterLab."""

import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

from ihkam.commands.copies import copy_course, course_folder
from ihkam.commands.terminal import explaining, full_path, in_languages, parser_for

COURSE_COPY = "ihkam-course"
# The offer of news covers the lesson and needs the network; the cell toolbar covers the corner
# where an Arabic heading begins.
_OVERLAYS = ("@jupyterlab/apputils-extension:announcements", "@jupyterlab/cell-toolbar-extension")
# What each outcome of copying counts as, if not as itself.
_COUNTED_AS = {"restored": "added", "outputs_aside": "updated", "newer_beside": "kept"}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("ihkam", "launch", COURSE_COPY)
    parser.usage = "ihkam [FOLDER] [--lang ar|en] [--no-launch] [JupyterLab options]"
    parser.add_argument("--version", action="version", version=f"ihkam {metadata.version('ihkam')}")
    only_copy = in_languages(None, "launch.no_launch")
    parser.add_argument("--no-launch", action="store_true", help=only_copy)
    options, extra = parser.parse_known_args(arguments)
    folder, said = full_path(_take_folder(extra)), partial(in_languages, options.lang)
    with explaining(options.lang):
        try:
            copied = copy_course(course_folder(), folder)
        except OSError as error:
            sys.exit(said("launch.cannot_write", folder=folder, cause=error.strerror))
    totals = Counter(added=0, updated=0, kept=0)
    totals.update(_COUNTED_AS.get(one.outcome, one.outcome) for one in copied)
    lines = (
        said(f"launch.{what}", path=path, other=other) for path, what, other in copied if other
    )
    print(said("launch.copied", folder=folder, **totals), *lines, sep="\n", flush=True)
    if not options.no_launch:
        _open_lab(folder, options.lang, extra)


def _take_folder(words: list[str]) -> str:
    """Remove the first word that is neither one of JupyterLab's options nor the value of one."""
    for place, word in enumerate(words):
        if not word.startswith("-") and not (place and _takes_a_value(words[place - 1])):
            return words.pop(place)
    return COURSE_COPY


def _takes_a_value(word: str) -> bool:
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    is_flag = word.lstrip("-") in {*flags, *LabApp.flags}
    return word.startswith("-") and "=" not in word and not is_flag


def _open_lab(folder: Path, language: str | None, extra: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    page = f"{language}/00-start.ipynb" if language else "start.ipynb"
    ours = (
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{page}",
        "--LabApp.extension_manager=readonly",
    )
    # JupyterLab refuses an option that is given twice, so the caller's own replaces ours.
    theirs = {option.partition("=")[0] for option in extra}
    arguments = [option for option in ours if option.partition("=")[0] not in theirs] + extra
    settings = {"page_config_hook": _without_overlays}
    LabApp.initialize_server(arguments, tornado_settings=settings).start()


def _without_overlays(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": sorted({*page.get("disabledExtensions", ()), *_OVERLAYS})}


if __name__ == "__main__":
    main()
