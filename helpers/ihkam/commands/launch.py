"""`ihkam`: copy the course to a folder of the learner's own, and open it in JupyterLab."""

import sys
from collections import Counter
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from ihkam.commands.copies import Copied, copy_course
from ihkam.commands.terminal import bare_parser, explaining, full_path, in_languages
from ihkam.course.notebooks import course_folder

DEFAULT_FOLDER = "ihkam-course"
# The offer of news covers the lesson and needs the network; the cell toolbar covers the corner
# where an Arabic heading begins.
_OVERLAYS = ("@jupyterlab/apputils-extension:announcements", "@jupyterlab/cell-toolbar-extension")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = bare_parser("ihkam", "launch", DEFAULT_FOLDER)
    parser.usage = "ihkam [FOLDER] [--lang ar|en] [--no-launch] [JupyterLab options]"
    parser.add_argument("--version", action="version", version=f"ihkam {metadata.version('ihkam')}")
    parser.add_argument(
        "--no-launch", action="store_true", help=in_languages(None, "launch.no_launch")
    )
    options, extra = parser.parse_known_args(arguments)
    folder = full_path(_take_folder(extra))
    with explaining(options.lang):
        try:
            copied = copy_course(course_folder(), folder)
        except OSError as error:
            cause = error.strerror
            sys.exit(in_languages(options.lang, "launch.cannot_write", folder=folder, cause=cause))
    _tell(copied, folder, options.lang)
    if not options.no_launch:
        _open_lab(folder, options.lang, extra)


def _take_folder(words: list[str]) -> str:
    """Remove the first word that is neither one of JupyterLab's options nor the value of one."""
    for place, word in enumerate(words):
        if not word.startswith("-") and not (place and _takes_a_value(words[place - 1])):
            return words.pop(place)
    return DEFAULT_FOLDER


def _takes_a_value(word: str) -> bool:
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    is_flag = word.lstrip("-") in {*flags, *LabApp.flags}
    return word.startswith("-") and "=" not in word and not is_flag


def _tell(copied: Sequence[Copied], folder: Path, language: str | None) -> None:
    number = Counter(one.outcome for one in copied)
    totals = {
        "added": number["added"] + number["restored"],
        "updated": number["updated"] + number["outputs_aside"],
        "kept": number["kept"] + number["newer_beside"],
    }
    print(in_languages(language, "launch.copied", folder=folder, **totals), flush=True)
    for path, outcome, other in copied:
        if other:
            print(in_languages(language, f"launch.{outcome}", path=path, other=other), flush=True)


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
