"""The explorer in real JupyterLab, and what any widget shows once its kernel is gone."""

import pytest
from playwright.sync_api import expect

from browser.lab import PROJECTOR, runs_left_to_right, runs_right_to_left
from ihkam.wording import entry, say

pytestmark = pytest.mark.browser


def press(widget, key):
    widget.get_by_role("button", name=say(key), exact=True).click()


def cell(explorer, row, column):
    letters = entry("common.letters")
    place = say("widgets.place", actual=letters[row], predicted=letters[column])
    return explorer.get_by_role("textbox", name=place, exact=True)


def test_the_explorer(lab, language):
    lab.open_cells(language, "ihkam.explore()  # first", "ihkam.explore()  # second")
    first, second = lab.live("# first"), lab.live("# second")
    macro, micro = first.locator(".ihkam-macro"), first.locator(".ihkam-micro")
    expect(macro).to_have_text("0.63333")

    window = lab.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)").bounding_box()
    assert first.bounding_box()["height"] < window["height"] - 40
    in_order = runs_right_to_left if language == "ar" else runs_left_to_right
    assert in_order(first.locator(".ihkam-grid"), *entry("common.letters")[:3])

    cell(first, 0, 0).focus()
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Space")
    expect(cell(first, 0, 0)).to_have_value("4")
    lab.page.keyboard.press("Enter")
    expect(micro).to_have_text("0.66667")

    places = """root => [...root.querySelectorAll("input, select, button")].map(one => {
        const {x, y} = one.getBoundingClientRect(), corner = root.getBoundingClientRect();
        return [Math.round(x - corner.x), Math.round(y - corner.y)];
    })"""
    before = first.evaluate(places)
    cell(first, 1, 1).press_sequentially(".5")
    expect(first.locator(".ihkam-fault")).to_be_visible()
    expect(micro).to_have_count(0)
    assert first.evaluate(places) == before
    cell(first, 1, 1).fill("٧")
    expect(micro).to_have_text("0.76471")

    still = lab.cell("# first").locator(".ihkam-static .ihkam-micro")
    expect(still).to_have_text("0.76471")
    lab.restart_kernel()
    expect(still).to_be_visible()
    lab.run_all()
    expect(first).to_contain_text(say("widgets.restored"))
    expect(micro).to_have_text("0.76471")
    expect(second.locator(".ihkam-micro")).to_have_text("0.6")

    press(first, "widgets.reset")
    expect(micro).to_have_text("0.6")
    press(first, "widgets.move")
    expect(macro).to_have_text("0.66667")
    first.get_by_role("checkbox").first.uncheck()
    expect(micro).to_have_text("0.5")
    first.get_by_label(say("widgets.metric")).select_option(index=1)
    expect(micro).to_have_text("0.75")

    lab.page.set_viewport_size({"width": 760, "height": 768})
    try:
        expect(first.locator(".ihkam-grid")).to_be_visible()
        lab.page.wait_for_function("root => root.offsetWidth < 760", arg=first.element_handle())
        assert first.locator(".ihkam-grid").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
    finally:
        lab.page.set_viewport_size(PROJECTOR)


def test_a_widget_looks_live_only_while_its_own_kernel_answers(lab):
    lab.open_cells("en", 'ihkam.exercise("1-weighted")')
    live, still = lab.live("1-weighted"), lab.cell("1-weighted").locator(".ihkam-static")
    live.get_by_role("textbox").fill("0.1")
    press(live, "exercises.check")
    expect(live.locator(".ihkam-wrong")).to_be_visible()

    lab.command("notebook:reconnect-to-kernel")
    expect(live).not_to_have_attribute("data-reply", "0")
    live.get_by_role("textbox").fill("0.75")
    press(live, "exercises.check")
    expect(live.locator(".ihkam-right")).to_be_visible()

    lab.command("notebook:shutdown-kernel")
    expect(still.locator(".ihkam-right")).to_be_visible()
    expect(still).to_contain_text(say("widgets.run_me"))
    lab.start_kernel()
    expect(live).to_be_hidden()
    lab.run_all()
    expect(lab.live("1-weighted").locator(".ihkam-right")).to_be_visible()
