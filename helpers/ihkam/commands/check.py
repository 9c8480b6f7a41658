"""`ihkam-check`: try out everything that the course needs, before the workshop.

Each trial imports what it needs, since any of it may be missing.
"""

import json
import os
import re
import secrets
import shlex
import shutil
import socket
import subprocess
import sys
import sysconfig
import textwrap
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import ihkam
from ihkam.commands.copies import course_folder, notebook_paths, read_notebook
from ihkam.commands.launch import COURSE_COPY
from ihkam.commands.terminal import in_languages, parser_for
from ihkam.wording import LANGUAGES, speaking

START_TIMEOUT = 90  # Seconds; a first start on a slow laptop compiles a great deal.
WIDGET_EXTENSION = "@jupyter-widgets/jupyterlab-manager"
_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_IN_THE_KERNEL = (
    "import babel, ihkam, ipywidgets, pandas, python_calamine, sklearn.metrics\n"
    "ihkam.ten_items().precision('macro')"
)


class Failure(Exception):
    """What was found, in words that need no translation, and the advice if it has its own."""

    def __init__(self, found: object, advice: str = "failed") -> None:
        super().__init__(found)
        self.advice = advice


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("ihkam-check", "workshop.check", COURSE_COPY, "folder")
    as_root = in_languages(None, "workshop.check.allow_root")
    parser.add_argument("--allow-root", action="store_true", help=as_root)
    options = parser.parse_args(arguments)
    for_lab = ["--allow-root"] if options.allow_root else []
    named = [] if options.folder == Path(COURSE_COPY).resolve() else [str(options.folder)]
    said = partial(in_languages, options.lang, **_commands(named + for_lab))
    ready = True
    trials: list[Any] = [versions, lessons, folder, kernel, figure, server]
    given = {folder: [options.folder], server: [for_lab]}
    for trial in trials:
        try:
            trial(*given.get(trial, ()))
        except Exception as error:  # A broken set-up can raise anything; the rest must still run.
            found = str(error) if isinstance(error, Failure) else f"{type(error).__name__}: {error}"
            print(said(f"workshop.check.{trial.__name__}.{getattr(error, 'advice', 'failed')}"))
            print(textwrap.indent(found, "    "), end="\n\n", flush=True)
            ready = False
        else:
            print(said(f"workshop.check.{trial.__name__}.passed"), flush=True)
    print(said(f"workshop.check.{'ready' if ready else 'not_ready'}"))
    if not ready:
        sys.exit(1)


def versions() -> None:
    from packaging.requirements import Requirement

    unmet = []
    for needed in map(Requirement, metadata.requires("ihkam") or ()):
        found = next((one.version for one in metadata.distributions(name=needed.name)), "")
        if not found or not needed.specifier.contains(found, prereleases=True):
            unmet.append(f"{needed} ({found or '∅'})")
    if unmet:
        raise Failure(", ".join(unmet))


def lessons() -> None:
    for relative in (*(Path(code, "00-start.ipynb") for code in LANGUAGES), *notebook_paths()):
        if read_notebook(course_folder() / relative) is None:
            raise Failure(course_folder() / relative)


def folder(place: Path) -> None:
    """Write in each folder of the learner's copy or, if there is none yet, where it will be."""
    for inner in {(place / relative).parent for relative in notebook_paths()}:
        TemporaryFile(dir=next(path for path in (inner, *inner.parents) if path.exists())).close()
    for copy in filter(Path.exists, (place / relative for relative in notebook_paths())):
        if read_notebook(copy) is None:
            raise Failure(copy, "unreadable")
        copy.open("r+b").close()


def kernel() -> None:
    """Start the kernel that the notebooks name, which need not be this Python."""
    from jupyter_client.manager import run_kernel

    client: Any
    with run_kernel(startup_timeout=START_TIMEOUT, kernel_name="python3", **_QUIET) as client:
        run = partial(client.execute_interactive, store_history=False, timeout=START_TIMEOUT)
        reply = run(_IN_THE_KERNEL, output_hook=lambda _: None)["content"]
    if reply["status"] != "ok":
        raise Failure(f"{reply['ename']}: {reply['evalue']}")


def figure() -> None:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    with warnings.catch_warnings(), speaking("ar"):
        warnings.filterwarnings("error", message="Glyph .* missing")
        ihkam.ten_items().plot_weights().png  # noqa: B018 (drawing it is the test)
    # Joined up, three of this letter are far narrower than three that stand apart.
    font = FontProperties(family=["DejaVu Sans"])
    one, three = (TextPath((0, 0), "ب" * n, prop=font).get_extents().width for n in (1, 3))
    if three > 2.5 * one:
        raise Failure(f"matplotlib {metadata.version('matplotlib')}")


def server(options: Sequence[str]) -> None:
    """Fetch what a browser would: the page, its scripts, the widgets' script and a notebook."""
    with _running_ihkam(options) as fetch:
        page = fetch("")
        for script in re.findall(r'<script[^>]* src="([^"]+)"', page):
            fetch(script)
        fetch("api/contents/start.ipynb")
        config = json.loads(re.findall(r'(?s)"jupyter-config-data"[^>]*>(.*?)</script>', page)[0])
        scripts = {one["name"]: one["load"] for one in config["federated_extensions"]}
        if WIDGET_EXTENSION not in scripts.keys() - config["disabledExtensions"]:
            raise Failure(WIDGET_EXTENSION, "widgets")
        fetch(f"{config['fullLabextensionsUrl']}/{WIDGET_EXTENSION}/{scripts[WIDGET_EXTENSION]}")
    _configured_address()


@contextmanager
def _running_ihkam(options: Sequence[str]) -> Iterator[Callable[[str], str]]:
    """Run `ihkam` itself, with the user's own settings, but on loopback and in a scratch folder."""
    environment = {"JUPYTER_PORT": "0", **os.environ, "JUPYTER_TOKEN": secrets.token_hex(16)}
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, TemporaryFile() as log:
        scratch = str(Path(name).resolve())
        command = [sys.executable, "-m", "ihkam.commands.launch", scratch, *options]
        command += ["--lang=en", "--no-browser", "--ip=127.0.0.1"]
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + START_TIMEOUT
            while not (ours := _listening_server(scratch)):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    last = "".join(log.read().decode(errors="replace").splitlines(True)[-3:])
                    raise Failure(last.strip(), "root" if "--allow-root" in last else "failed")
                time.sleep(0.1)
            yield lambda path: _fetch(urljoin(ours["url"], path), ours["token"])
        finally:
            process.terminate()
            process.wait(START_TIMEOUT)


def _listening_server(folder: str) -> dict[str, Any] | None:
    """Jupyter lists a server a moment before it takes connections."""
    from jupyter_server.serverapp import list_running_servers

    ours = next((one for one in list_running_servers() if one["root_dir"] == folder), None)
    with socket.socket() as probe:
        return ours if ours and probe.connect_ex(("127.0.0.1", ours["port"])) == 0 else None


def _fetch(address: str, token: str) -> str:
    request = Request(address, headers={"Authorization": f"token {token}"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=START_TIMEOUT) as response:
            return str(response.read(), "utf-8")
    except OSError as error:
        raise Failure(f"{address}: {error}") from None


def _configured_address() -> None:
    """The trial ran on loopback, but `ihkam` will use the address in Jupyter's settings."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    for application in (ServerApp(), LabApp()):
        application.load_config_file()
        address = application.config.ServerApp.get("ip", "127.0.0.1")
        try:
            with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
                probe.bind((address.strip("*"), 0))
        except OSError as error:
            raise Failure(f"ServerApp.ip = {address}: {error}") from None


def _commands(arguments: Sequence[str]) -> dict[str, str]:
    """The commands that the advice names, as they must be typed for this installation."""
    by_uv = (metadata.distribution("ihkam").read_text("INSTALLER") or "").strip() == "uv"
    uv_run = ["uv", "run"] if by_uv and "UV_RUN_RECURSION_DEPTH" in os.environ else []

    def typed(program: str, *words: str) -> str:
        ours = shutil.which(program, path=sysconfig.get_path("scripts"))
        start = program if ours in (None, shutil.which(program)) else str(ours)
        return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(
            [*uv_run, start, *words]
        )

    reinstall = typed("python", "-m", "pip", "install", "--force-reinstall", ".")
    if by_uv:
        by_pip = f'uv pip install --python "{sys.executable}" --reinstall .'
        reinstall = "uv sync --reinstall" if uv_run else by_pip
    ours = {"ihkam": typed("ihkam", *arguments), "check": typed("ihkam-check")}
    return ours | {"python": typed("python"), "jupyter": typed("jupyter"), "reinstall": reinstall}
