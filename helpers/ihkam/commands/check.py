"""`ihkam-check`: try out everything that the course needs, before the workshop."""

import sys
import warnings
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from ihkam.commands.arguments import parser_for
from ihkam.commands.launch import DEFAULT_FOLDER, copy_course
from ihkam.commands.terminal import in_languages
from ihkam.matrix import ten_items
from ihkam.wording import LANGUAGES, speaking

PATIENCE = 90  # Seconds; a first start on a slow laptop compiles a great deal.
WIDGET_EXTENSION = "@jupyter-widgets/jupyterlab-manager"
_IN_THE_KERNEL = (
    "import ihkam, ipywidgets, pandas, python_calamine, sklearn.metrics\n"
    "print(ihkam.ten_items().precision('macro').exact)"
)


class Failure(Exception):
    """What was found, in names and numbers that need no translation."""


def versions() -> None:
    from packaging.requirements import Requirement

    unmet = []
    for needed in map(Requirement, metadata.requires("ihkam") or ()):
        if needed.marker and not needed.marker.evaluate():
            continue
        try:
            found = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            found = ""
        if not found or not needed.specifier.contains(found, prereleases=True):
            unmet.append(f"{needed} ({found or '∅'})")
    if unmet:
        raise Failure(", ".join(unmet))


def kernel() -> None:
    """Start the kernel that the notebooks name, which need not be this Python."""
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(PATIENCE, "python3", stdout=DEVNULL, stderr=DEVNULL)
    printed: list[str] = []
    try:
        reply = client.execute_interactive(
            _IN_THE_KERNEL,
            store_history=False,
            timeout=PATIENCE,
            output_hook=lambda message: printed.append(message["content"].get("text", "")),
        )["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    if reply["status"] != "ok":
        raise Failure(f"{reply['ename']}: {reply['evalue']}")
    if str(ten_items().precision("macro").exact) not in "".join(printed).split():
        raise Failure("".join(printed).strip())


def widgets() -> None:
    """Ask JupyterLab what it would send to the browser."""
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"), str(Path(get_app_dir(), "settings")))
    found = {extension["name"] for extension in config["federated_extensions"]}
    if WIDGET_EXTENSION not in found - set(config["disabledExtensions"]):
        raise Failure(WIDGET_EXTENSION)


def figure() -> None:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    with warnings.catch_warnings(), speaking("ar"):
        warnings.filterwarnings("error", message="Glyph .* missing")
        ten_items().plot_weights().png  # noqa: B018 (drawing it is the test)
    # Joined up, three of this letter are far narrower than three that stand apart.
    font = FontProperties(family=["DejaVu Sans"])
    one, three = (TextPath((0, 0), "ب" * n, prop=font).get_extents().width for n in (1, 3))
    if three > 2.5 * one:
        raise Failure(f"matplotlib {metadata.version('matplotlib')}")


def folder(place: Path) -> None:
    """Copy the course to a scratch folder where the real one is, or will be."""
    nearest = next(path for path in (place, *place.parents) if path.exists())
    with TemporaryDirectory(dir=nearest) as scratch:
        copy_course(Path(scratch))
        for code in LANGUAGES:
            Path(scratch, code, "00-start.ipynb").read_bytes()


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser_for("check", DEFAULT_FOLDER).parse_args(arguments)
    trials: dict[str, Callable[[], None]] = {
        "versions": versions,
        "kernel": kernel,
        "widgets": widgets,
        "figure": figure,
        "folder": lambda: folder(options.folder),
    }
    failed = [name for name, trial in trials.items() if not _passes(name, trial, options.lang)]
    print(in_languages(options.lang, f"workshop.check.{'not_ready' if failed else 'ready'}"))
    if failed:
        sys.exit(1)


def _passes(name: str, trial: Callable[[], None], language: str | None) -> bool:
    key = f"workshop.check.{name}"
    try:
        trial()
    except Exception as error:  # A broken set-up can raise anything, and the rest must still run.
        found = error if isinstance(error, Failure) else f"{type(error).__name__}: {error}"
        print(in_languages(language, f"{key}.failed"), f"    {found}", "", sep="\n", flush=True)
        return False
    print(in_languages(language, f"{key}.passed"), flush=True)
    return True
