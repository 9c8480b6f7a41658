"""From the learner's copy to the teacher's report, through real JupyterLab."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from ihkam.commands.copies import copy_course, course_folder
from ihkam.wording import say, speaking
from marked import Marked

pytestmark = pytest.mark.browser

BY_COLUMNS = "lambda rows: sum(row[i] for i, row in enumerate(rows)) / sum(map(sum, rows))"
# What each learner does: their language, the steps on 1-weighted, a function, and the quiz rounds.
LEARNERS = {
    "ليلى": ("ar", ["٠٫٦٥", "hint", "٠٫٧٥"], "None", [4, 4, 1, 4, 4], [3, 2, 1, 2, 1]),
    "Nur": ("en", ["0.75"], BY_COLUMNS, [3, 2, 4, 4, 4], None),
    "Sami": ("en", ["0.65", "15", "show_solution"], "None", None, None),
}


def press(widget, key):
    widget.get_by_role("button", name=say(key), exact=True).click()


def take(quiz, answers):
    for at, option in enumerate(answers):
        quiz.locator(".widget-radio-box").nth(at).get_by_role("radio").nth(option - 1).check()
    press(quiz, "quiz.hand_in")
    expect(quiz.get_by_role("radio").first).to_be_disabled()


def work_and_hand_in(lab, name, language, steps, function, before, after):
    lab.open_cells(
        language,
        "from ihkam.course import quiz\nquiz.entry_round()",
        "ihkam.exercise('1-weighted')",
        f"ihkam.exercise('1-write-weighted').check({function})",
        "quiz.exit_round()",
        "ihkam.hand_in()",
    )
    question, form = lab.live("'1-weighted'"), lab.live("hand_in")
    if before:
        take(lab.live("entry_round"), before)
    for step in steps:
        if step.isidentifier():
            press(question, f"exercises.{step}")
        else:
            question.get_by_role("textbox").fill(step)
            expect(question.locator(".ihkam-verdict")).to_have_count(0)
            press(question, "exercises.check")
            expect(question.locator(".ihkam-verdict")).to_be_visible()
    if after:
        press(lab.live("exit_round"), "quiz.open")
        take(lab.live("exit_round"), after)
    form.get_by_role("textbox").fill(name)
    form.get_by_role("textbox").press("Enter")
    with lab.page.expect_download() as download:
        form.get_by_role("link", name=say("hand_in.download")).click()
    return download.value


def test_the_reports_counts_equal_what_the_learners_did(lab, tmp_path):
    for name, (language, *doings) in LEARNERS.items():
        with speaking(language):
            file = work_and_hand_in(lab, name, language, *doings)
        file.save_as(tmp_path / "class" / file.suggested_filename)

    marked = Marked(tmp_path / "class")
    assert marked.counts("right") == {"ليلى": 1, "Nur": 1, "Sami": 0}
    assert marked.counts("right at the first try") == {"ليلى": 0, "Nur": 1, "Sami": 0}
    assert marked.counts("wrong") == {"ليلى": 0, "Nur": 1, "Sami": 1}
    assert marked.column("quiz before") == {"ليلى": "1", "Nur": "2", "Sami": ""}
    assert marked.column("quiz after") == {"ليلى": "4", "Nur": "", "Sami": ""}
    assert marked.column("1-weighted")["Sami"].endswith("saw the solution")
    assert "weighting by the column sums 3 of 3" in marked.in_sight
    assert "stopping before the division 1 of 3" in marked.in_sight
    assert "Where weighted lies 1 of 2 1 of 1" in marked.in_sight
    assert "الوزن بمجاميع الأعمدة 3 من 3" in Marked(tmp_path / "class", "ar").in_sight

    page = lab.page.context.browser.new_page()
    page.goto((tmp_path / "class-marks-en/class.html").as_uri())
    assert not [name for name in LEARNERS if name in page.inner_text("body")]
    page.get_by_text("Show names").first.click()
    assert all(name in page.inner_text("body") for name in LEARNERS)
    page.close()


def test_a_lesson_that_was_run_and_saved_still_gets_its_correction(lab, tmp_path):
    name, mine = "ar/practice.ipynb", lab.server.folder / "mine"
    course = shutil.copytree(course_folder(), tmp_path / "course")
    copy_course(course, mine)
    lab.open(mine / name)
    lab.run_all()
    expect(lab.notebook.locator(".ihkam-live").first).to_be_visible()
    lab.command("notebook:insert-cell-below")
    lab.save()
    lab.close()
    corrected = nbformat.read(course / name, as_version=4)
    corrected.cells[0].source += "corrected"
    nbformat.write(corrected, course / name)
    copy_course(course, mine)
    assert nbformat.read(mine / name, as_version=4).cells == corrected.cells
    assert (mine / "set-aside" / name).exists()
