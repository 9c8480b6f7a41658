"""Answering, coming back and handing in, in real JupyterLab."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from ihkam.commands.copies import course_folder
from ihkam.course.hand_in import read_hand_in


def test_work_survives_a_stale_panel_and_a_restart_and_is_handed_in(lab):
    path = lab.open_cells(
        "en",
        "import os; os.chdir('..')",
        "ihkam.exercise('1-weighted')  # first",
        "ihkam.exercise('1-weighted')  # second",
        "ihkam.exercise('2-equal-sizes')",
        "ihkam.hand_in()",
    )
    first, second, matrix, form = map(lab.live, ("# first", "# second", "2-equal", "hand_in"))
    assert {one.name for one in path.parent.glob("[!.]*")} == {path.name}
    for typed, verdict in (("0.6", ".ihkam-wrong"), ("0.75", ".ihkam-right")):
        first.get_by_role("textbox").fill(typed)
        first.get_by_role("textbox").press("Enter")
        expect(first.locator(verdict)).to_be_visible()
    second.get_by_role("button", name="Hint").click()
    expect(second).to_contain_text("You solved this earlier")
    for at, count in enumerate(("73", "0", "72", "1")):
        matrix.get_by_role("textbox").nth(at).fill(count)
    expect(matrix).to_contain_text("146")
    matrix.get_by_role("button", name="Check").click()
    expect(form).to_contain_text("✓ 2-equal-sizes")

    lab.restart_kernel()
    expect(lab.cell("2-equal").locator(".ihkam-static")).to_contain_text("72")
    lab.run_all()
    expect(lab.live("2-equal").get_by_role("textbox").nth(2)).to_have_value("72")
    expect(lab.live("# second").locator(".ihkam-right")).to_be_visible()

    # Another notebook's answer shows as soon as the form comes into view.
    lab.cell("import ihkam").scroll_into_view_if_needed()
    expect(form).not_to_be_in_viewport()
    saved = {"format": 2, "attempts": [{"answer": "0.45", "hints": 0, "solution": False}]}
    (path.parent / "my-answers/lesson1.micro.json").write_text(json.dumps(saved))
    form.scroll_into_view_if_needed()
    expect(form).to_contain_text("✓ 1-micro")

    form.get_by_role("textbox").fill("ليلى / Laila")
    form.get_by_role("textbox").press("Enter")
    with lab.page.expect_download() as download:
        form.get_by_role("link", name="Download").click()
    found = read_hand_in(download.value.path())
    assert read_hand_in(path.parent / download.value.suggested_filename).name == found.name
    marks = {work.name: [one.correct for one in work.verdicts] for work in found.work}
    assert marks == {"1-micro": [True], "1-weighted": [False, True], "2-equal-sizes": [True]}
    assert found.name == "ليلى / Laila"


def test_the_quiz_keeps_its_entry_round_across_languages(lab):
    top = lab.write([]).parent
    for code, call, options in (("ar", "entry", (3, 2, 2, 1, 1)), ("en", "exit", (3, 2, 1, 2, 3))):
        (top / code).mkdir()
        lab.open(Path(shutil.copy(course_folder() / code / "quiz.ipynb", top / code)))
        lab.run_all()
        made = lab.live(f"quiz.{call}_round")
        if call == "exit":
            expect(lab.live("quiz.entry_round")).to_contain_text("entry round is handed in")
            made.get_by_role("button").click()
        for number, option in enumerate(options):
            made.locator(".widget-radio-box").nth(number).locator("input").nth(option - 1).check()
        made.get_by_role("button").click()
        expect(made.get_by_role("button")).to_have_count(0)
    expect(made.get_by_role("row").last).to_contain_text("2 of 55 of 5")
