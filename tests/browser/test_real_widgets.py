"""Type and click in the real widgets, in both languages."""

import pytest
from playwright.sync_api import expect

from browser.lab import runs_left_to_right
from ihkam.wording import say

pytestmark = pytest.mark.browser


def press(widget, key):
    widget.get_by_role("button", name=say(key), exact=True).click()


def test_answering_saving_and_coming_back(lab, language):
    path = lab.open_cells(
        language,
        'ihkam.question(ihkam.ten_items(), "precision", "weighted")',
        'ihkam.exercise("1-purpose")',
        'ihkam.exercise("2-equal-sizes")',
        'ihkam.drill("precision")',
    )
    question = lab.live("ihkam.question")
    expect(lab.cell("ihkam.question").locator(".ihkam-static")).to_be_hidden()
    assert "0.77" not in question.inner_text()
    press(question, "exercises.check")
    expect(question.locator(".ihkam-unattempted")).to_be_visible()

    box = question.get_by_label(say("widgets.your_answer"))
    box.press_sequentially("0,6")
    box.press("Enter" if language == "ar" else "Shift+Enter")
    expect(question.locator(".ihkam-wrong")).to_contain_text(say("mistakes.framed.column_sums"))
    expect(question.locator("td[style*='3px']")).to_have_text(["3", "5", "2"])
    press(question, "exercises.hint")
    expect(question).to_contain_text(say("exercises.hint_number", number=1, total=3))
    box.clear()
    box.press_sequentially("٠٫٧٧" if language == "ar" else "77%")
    press(question, "exercises.check")
    expect(question.locator(".ihkam-right")).to_be_visible()
    assert runs_left_to_right(question.locator(".ihkam-right"), "6×1", "÷", "0.77")

    choice = lab.live("1-purpose")
    choice.get_by_role("radio").first.check()
    press(choice, "exercises.check")
    choice.get_by_role("radio").nth(1).check()
    lab.page.keyboard.press("ArrowDown")
    press(choice, "exercises.check")
    lab.page.keyboard.type("dd")  # JupyterLab's shortcut for deleting the cell
    expect(choice.locator(".ihkam-wrong")).to_be_visible()

    challenge = lab.live("2-equal-sizes")
    for position, count in enumerate("5041"):
        challenge.get_by_role("textbox").nth(position).fill(count)
    press(challenge, "exercises.check")
    expect(challenge.locator(".ihkam-right")).to_be_visible()

    press(lab.live("ihkam.drill"), "exercises.next")
    expect(lab.live("ihkam.drill")).to_contain_text(say("exercises.problem", number=14))

    lab.restart_kernel()
    expect(lab.cell("ihkam.question").locator(".ihkam-static .ihkam-right")).to_be_visible()
    lab.save()
    lab.open(path)
    lab.wait_for_kernel()
    expect(lab.cell("ihkam.question").locator(".ihkam-static .ihkam-right")).to_be_visible()
    assert "Error displaying" not in lab.notebook.inner_text()
    lab.run_all()
    expect(lab.live("ihkam.question").locator(".ihkam-right")).to_be_visible()
    expect(lab.live("1-purpose").get_by_role("radio").nth(2)).to_be_checked()
    expect(lab.live("1-purpose")).to_contain_text(say("exercises.solved"))
    expect(lab.live("2-equal-sizes").get_by_role("textbox").nth(2)).to_have_value("4")
