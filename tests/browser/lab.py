"""Drive real JupyterLab, started the way a learner starts it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

from ihkam.commands.copies import course_folder

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PROJECTOR = {"width": 1366, "height": 768}
LOOPBACK = build_opener(ProxyHandler({}))
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def serving(home, command=(sys.executable, "-c", "from ihkam.commands.launch import main; main()")):
    """Run `ihkam` on loopback, with all of Jupyter's own files under `home`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # Every cell stays in the page, so that a test can measure one that is out of view.
    settings = home / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(json.dumps({"windowingMode": "none"}), encoding="utf-8")
    token = secrets.token_hex(16)
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(home / name.lower()) for name in folders}
    environment |= {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings"), "JUPYTER_TOKEN": token}
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [*command, str(home / "course"), *options],
            env=environment,
            stdout=log,
            stderr=log,
            cwd=home,
        )
        try:
            server = Server(f"http://127.0.0.1:{port}", token, home / "course")
            _wait_for(server, process, home / "server.log")
            yield server
        finally:
            process.terminate()
            process.wait(30)


def _wait_for(server, process, log):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            LOOPBACK.open(f"{server.address}/api", timeout=5).close()
            return
        except (URLError, OSError):
            time.sleep(0.1)
    raise RuntimeError(log.read_text(encoding="utf-8"))


class Server:
    def __init__(self, address, token, folder):
        self.address, self.token, self.folder = address, token, folder


class Lab:
    """One browser tab. Notebooks are opened one at a time, each in a folder of its own."""

    def __init__(self, browser, server, viewport=PROJECTOR):
        self.server = server
        self.page = browser.new_page(viewport=viewport)
        self.requested = []
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.goto(f"{server.address}/?token={server.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored")
        self.notebook = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook")
        links = self.notebook.locator(".jp-RenderedMarkdown strong a")
        expect(links.first).to_be_visible()
        self.first_link = links.first.text_content()

    def command(self, name, **arguments):
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def theme(self, name):
        light = "true" if name == "Light" else "false"
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def open_lesson(self, language, name):
        """A fresh, and so untrusted, copy of one of the course's notebooks."""
        path = self._new_folder() / f"{name}.ipynb"
        shutil.copy(course_folder() / language / path.name, path)
        return self.open(path)

    def open_cells(self, language, *sources):
        """Run a new notebook of these code cells, after one that sets the language."""
        opening = f"import ihkam\nihkam.set_language({language!r})"
        cells = [nbformat.v4.new_code_cell(source) for source in (opening, *sources)]
        path = self.open(self.write(cells))
        self.run_all()
        return path

    def write(self, cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        path = self._new_folder() / "scratch.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        return path

    def open(self, path):
        self.close()
        self.command("docmanager:open", path=path.relative_to(self.server.folder).as_posix())
        self.page.evaluate("jupyterapp.shell.currentWidget.context.ready")
        expect(self.notebook.locator(".jp-Cell").first).to_be_visible()
        return path

    def close(self):
        """Close every notebook without saving, and stop every kernel."""
        self.page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets("main")]) {
                    await panel.sessionContext?.ready;
                    if (panel.context) panel.dispose();
                }
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status === 'idle'"
        )

    def run_all(self):
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def start_kernel(self):
        session = "jupyterapp.shell.currentWidget.sessionContext"
        self.page.evaluate(f"{session}.changeKernel({{name: 'python3'}}).then(() => null)")
        self.wait_for_kernel()

    def save(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def cell(self, code):
        """The first code cell whose source contains `code`."""
        source = self.page.locator(".jp-InputArea", has_text=code)
        return self.notebook.locator(".jp-CodeCell", has=source).first

    def live(self, code):
        """The running widget under that cell."""
        widget = self.cell(code).locator(".ihkam-live")
        expect(widget).to_be_visible()
        return widget

    def _new_folder(self):
        folder = self.server.folder / f"try-{secrets.token_hex(4)}"
        folder.mkdir()
        return folder


def left_edges(locator, *pieces):
    """Where each piece of an element's text is drawn, taking the pieces in reading order."""
    return locator.evaluate(
        """(root, pieces) => {
            const places = [];
            const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
            let text = "";
            while (walker.nextNode()) {
                const node = walker.currentNode;
                for (let i = 0; i < node.length; i++) places.push([node, i]);
                text += node.data;
            }
            let from = 0;
            return pieces.map(piece => {
                const at = text.indexOf(piece, from);
                if (at < 0) throw new Error(`no ${piece} in ${text}`);
                from = at + piece.length;
                const range = document.createRange();
                const [node, offset] = places[at];
                range.setStart(node, offset);
                range.setEnd(node, offset + 1);
                return range.getBoundingClientRect().left;
            });
        }""",
        list(pieces),
    )


def runs_left_to_right(locator, *pieces):
    edges = left_edges(locator, *pieces)
    return edges == sorted(set(edges))


def runs_right_to_left(locator, *pieces):
    edges = left_edges(locator, *pieces)
    return edges == sorted(set(edges), reverse=True)
