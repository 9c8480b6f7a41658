"""The exported pages against JupyterLab, in a browser whose processor is slowed fourfold.

JupyterLab's server and kernel run at full speed, and nobody stops to read, which both favour it.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import expect
from timing import duration, print_table

sys.path.insert(0, str(Path(__file__).parents[1]))

from browser.lab import PROJECTOR, chromium, serving
from ihkam.commands import export

LESSON = "ar/01-three-averages"
PHONE = {"width": 360, "height": 700}
FRAME = 1 / 60

# From the lifting of the finger to the end of the next frame.
WATCH = """() => {
    window.waited = new Promise(done => addEventListener("click", click => {
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - click.timeStamp)));
    }, {once: true, capture: true}));
}"""
KERNEL_IS_READY = """path => {
    const notebook = window.jupyterapp?.shell.currentWidget?.sessionContext;
    return notebook?.path === path && notebook.session?.kernel?.status === "idle";
}"""
RUN_TO_THE_FIRST_EXERCISE = """async () => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = 1 + notebook.widgets.findIndex(
        cell => cell.model.sharedModel.source.startsWith("ihkam.exercise("));
    jupyterapp.commands.execute("notebook:run-all-above");
}"""


def slow_tab(browser, viewport):
    page = browser.new_page(viewport=viewport, has_touch=True)
    page.set_default_timeout(90_000)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def answer_first(exercise):
    exercise.locator("[type=radio]").first.dispatch_event("click")
    exercise.locator(".mod-primary, .submit").dispatch_event("click")
    expect(exercise.locator(".ihkam-right, .ihkam-wrong")).to_be_visible(timeout=90_000)


def first_answer_on_a_page(browser, path):
    page = slow_tab(browser, PHONE)
    started = perf_counter()
    page.goto(path.as_uri() + "#01-three-averages")
    answer_first(page.locator("[data-part=exercise]").first)
    elapsed = perf_counter() - started
    page.close()
    return elapsed


def first_answer_in_jupyterlab(browser, home):
    page = slow_tab(browser, PROJECTOR)
    started = perf_counter()
    with serving(home) as server:
        page.goto(f"{server.address}/lab/tree/{LESSON}.ipynb?token={server.token}")
        page.wait_for_function(KERNEL_IS_READY, arg=f"{LESSON}.ipynb")
        page.evaluate(RUN_TO_THE_FIRST_EXERCISE)
        answer_first(page.locator(".ihkam-live").first)
        elapsed = perf_counter() - started
        page.close()
    return elapsed


def taps(browser, site):
    controls = {
        "a heading, which does nothing": (LESSON, "h1"),
        "check a number": (LESSON, '[id="1-weighted"] button'),
        "show a solution": (LESSON, '[id="1-weighted"] .solution summary'),
        "send a message on": (LESSON, '[data-row="2"]'),
        "next practice problem": ("ar/practice", ".next"),
    }
    page = slow_tab(browser, PHONE)
    screen = page.context.new_cdp_session(page)
    for name, (path, selector) in controls.items():
        page.goto((site / f"{path}.html").as_uri())
        times = []
        for turn in range(15):
            if "check" in name:
                page.locator('[id="1-weighted"] input').fill(f"0.{60 + turn}")
            control = page.locator(selector).first
            control.scroll_into_view_if_needed()
            page.evaluate(WATCH)
            page.wait_for_timeout(150)
            box = control.bounding_box()
            finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
            page.wait_for_timeout(80)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            page.wait_for_timeout(200)  # Asking sooner would take the processor from the page.
            times.append(page.evaluate("waited") / 1000)
        yield [name, duration(median(times)), f"{median(times) / FRAME:.1f}"]


def openings(browser, site, home):
    lab = first_answer_in_jupyterlab(browser, home)
    yield ["`ihkam`, in JupyterLab", duration(lab), ""]
    for name in (f"{LESSON}.html", "ihkam-ar.html"):
        ours = median(first_answer_on_a_page(browser, site / name) for _ in range(3))
        yield [f"`{name}`", duration(ours), f"{lab / ours:.0f}x"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chromium() as running:
        pages = Path(folder) / "pages"
        export.main([str(pages), "--lang=en"])
        rows = openings(running, pages, Path(folder))
        print_table("To the first checked answer", ["from", "time", "ratio"], rows)
        print_table("Tap to paint", ["tap", "median of 15", "frames"], taps(running, pages))
        largest = (
            max(pages.glob(kind), key=lambda path: path.stat().st_size)
            for kind in ("*/*", "*.html")
        )
        sizes = (
            [path.relative_to(pages), f"{path.stat().st_size / 1000:,.0f} KB"] for path in largest
        )
        print_table("The largest page and the largest course", ["file", "size"], sizes)
