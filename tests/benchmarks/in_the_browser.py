"""What a learner waits for in real JupyterLab: clicks, first cells and Run All.

Run with `clicks`, `others` or `lessons` for one table only.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import duration, print_table

sys.path.insert(0, str(Path(__file__).parents[1]))

from browser.lab import Lab, chromium, serving
from ihkam.commands.copies import course_folder

# The least that any widget can take: a button that changes one word.
FLOOR = """
from ipywidgets import HTML, Button, VBox

least, word = Button(), HTML("<p>0</p>")
least.on_click(lambda _: setattr(word, "value", word.value.replace("0", "10")))
VBox([least, word])
"""

# From the click to the frame after the watched element has changed and any image is decoded.
WATCH = """(root, watched) => {
    const state = () => root.querySelector(watched)?.outerHTML, before = state();
    const clicked = new Promise(done => {
        for (const name of ["click", "change"])
            root.addEventListener(name, one => done(one.timeStamp), {once: true, capture: true});
    });
    window.waited = new Promise((done, failed) => {
        setTimeout(() => failed(new Error(`${watched} did not change`)), 10000);
        const observer = new MutationObserver(async () => {
            if (!state() || state() === before) return;
            observer.disconnect();
            await root.querySelector(watched).decode?.();
            await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
            done((performance.now() - await clicked) / 1000);
        });
        observer.observe(root, {subtree: true, childList: true, attributes: true});
    });
}"""
PLUS = ".ihkam-cell button >> nth=1"
WEIGHTS = ".ihkam-columns table"  # The last part of the explorer to be updated.


def typical(lab, widget, control, watched):
    """The median of 30 real clicks. A list is changed from the keyboard."""
    target, times = widget.locator(control), []
    for turn in range(32):
        target.hover()
        is_list = target.evaluate("one => one.focus() || one.tagName == 'SELECT'")
        widget.evaluate(WATCH, watched)
        lab.page.wait_for_timeout(250)
        if is_list:
            lab.page.keyboard.press("ArrowUp" if turn % 2 else "ArrowDown")
        else:
            lab.page.mouse.down()
            lab.page.wait_for_timeout(60)
            lab.page.mouse.up()
        lab.page.wait_for_timeout(300)  # Asking sooner would take the processor from the page.
        times.append(lab.page.evaluate("waited"))
    return median(times[2:])


def clicks(lab):
    for size in (3, 10):
        counts = [[1 + (3 * row + column) % 4 for column in range(size)] for row in range(size)]
        for language in ("en", "ar"):
            lab.open_cells(language, f"ihkam.explore({counts})", FLOOR)
            ours = typical(lab, lab.live("ihkam.explore"), PLUS, WEIGHTS)
            least = typical(lab, lab.cell("least, word").locator(".widget-vbox"), "button", "p")
            yield [size, language, *map(duration, (least, ours, ours - least))]


def other_widgets(lab):
    actions = {
        "show a solution": ('exercise("1-macro")', ".ihkam-row button >> nth=2", ".ihkam-exercise"),
        "step a challenge's cell": ('exercise("1-all-equal")', PLUS, ".ihkam-frame"),
        "next practice problem": ("drill()", ".ihkam-row button >> nth=-1", "table"),
        "another metric in `own_data`": (
            "own_data()",
            "select:has-text('F1')",
            ".ihkam-result img",
        ),
    }
    lab.open_cells("ar", *(f"ihkam.{call}" for call, _, _ in actions.values()))
    for name, (call, control, watched) in actions.items():
        yield [name, duration(typical(lab, lab.live(call), control, watched))]


def timed_command(lab, name):
    script = """async name => {
        const started = performance.now();
        await jupyterapp.commands.execute(name);
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        return (performance.now() - started) / 1000;
    }"""
    lab.wait_for_kernel()
    lab.page.wait_for_timeout(1500)
    return lab.page.evaluate(script, name)


def lessons(lab):
    for path in sorted((course_folder() / "en").glob("0[1-9]*.ipynb")):
        row = [path.stem]
        for language in ("en", "ar"):
            lab.open_lesson(language, path.stem)
            row.append(duration(timed_command(lab, "notebook:run-all-cells")))
        lab.open_lesson("ar", path.stem)
        lab.cell("import ihkam").locator(".jp-InputPrompt").click()
        yield [*row, duration(timed_command(lab, "notebook:run-cell"))]


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["clicks", "others", "lessons"]
    with TemporaryDirectory() as home, serving(Path(home)) as server, chromium() as browser:
        tab = Lab(browser, server)
        if "clicks" in wanted:
            header = ["classes", "language", "bare button", "explorer", "later by"]
            print_table("Click to paint", header, clicks(tab))
        if "others" in wanted:
            print_table("Other widgets", ["click", "to paint"], other_widgets(tab))
        if "lessons" in wanted:
            print_table("Run All", ["lesson", "English", "Arabic", "first cell"], lessons(tab))
