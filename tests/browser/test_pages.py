"""The exported pages on a phone, and the worksheets on paper."""

import os
import re
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

import ihkam
from browser.lab import runs_left_to_right, runs_right_to_left
from exported import exported
from ihkam.commands import worksheets
from ihkam.course.bank import the_quiz
from ihkam.course.hand_in import read_hand_in
from ihkam.exercises.saved import Attempt
from ihkam.wording import say
from marked import Marked, words_of

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 700}
A4_IN_POINTS = (595, 842)
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LESSON = "01-three-averages.html"
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("refused", "SecurityError"); }
})"""
UNFOLD = "document.querySelectorAll('details').forEach(one => one.open = true)"
FAULTS_OF_LAYOUT = """() => {
    const all = selector => [...document.querySelectorAll(selector)]
        .filter(one => one.checkVisibility());
    const scrolls = one => getComputedStyle(one).overflowX != "visible";
    const shrunk = one => one.width < 0.9 * one.getAttribute("width");
    return Object.entries({
        clipped: all("main *").filter(one => scrolls(one) && one.scrollWidth > one.clientWidth + 1),
        wide: all("html").filter(one => one.scrollWidth > innerWidth),
        image: all("img").filter(one => !one.naturalWidth || !one.alt || shrunk(one)),
        small: all("button, summary, label").filter(one => one.offsetHeight < 44),
        mirrored: all("pre:dir(rtl)"),
    }).flatMap(([fault, found]) => found.map(one => [fault, one.textContent.slice(0, 60)]));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return exported(tmp_path_factory)


@contextmanager
def new_phone(browser, **options):
    """With empty storage. An error in the script, or anything that the policy blocks, fails."""
    with browser.new_context(viewport=PHONE, has_touch=True, **options) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        yield page
        assert errors == []


@pytest.fixture
def phone(browser):
    with new_phone(browser, offline=True) as page:
        yield page


@pytest.fixture
def host(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


def part(page, name):
    return page.locator(f'[id="{name}"]')


def answer(exercise, text):
    exercise.get_by_role("textbox").fill(text)
    exercise.locator("[type=submit]").tap()


def take_round(page, name, answers):
    for group, number in zip(part(page, name).locator("fieldset").all(), answers, strict=False):
        group.locator("label").nth(number - 1).tap()
    part(page, name).locator("[type=submit]").tap()


def hand_in(page, name, folder):
    with page.expect_download() as download:
        answer(page.locator("[data-part=handIn]:visible"), name)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def letters_of(markup):
    return words_of(markup).replace(" ", "")


def can_be_found(page, text):
    """By find-in-page, or by a screen reader."""
    found = page.evaluate("text => find(text, true, false, true)", text)
    return found or text in page.locator("main").aria_snapshot()


def test_a_learner_with_one_file_takes_the_quiz_and_a_lesson_and_is_marked(site, phone, tmp_path):
    ihkam.set_language("ar")
    phone.goto(Path(shutil.copy(site / "ihkam-ar.html", tmp_path / "sent.html")).as_uri())
    phone.locator('a[href="#quiz"]:visible').first.tap()
    before, after = [1, 4, 1, 1, 4], [3, 2, 1, 1, 3]
    take_round(phone, "quiz-entry", before[:3])
    assert letters_of(say("quiz.unanswered", number=4)) in letters_of(phone.inner_text("main"))
    take_round(phone, "quiz-entry", before)
    expect(part(phone, "quiz-entry").get_by_role("status")).to_be_focused()
    assert "✓" not in part(phone, "quiz-entry").inner_text() + part(phone, "quiz-exit").inner_text()

    phone.locator('a[href="#01-three-averages"]:visible').first.tap()
    assert runs_right_to_left(phone.locator("h1:visible"), "ثلاثة", "متوسطات")
    assert runs_left_to_right(phone.locator("p:visible", has_text="2 ÷ 5"), "2 ÷", " 5 =", "0.4")
    weighted, exercise = part(phone, "1-weighted"), ihkam.exercise("1-weighted")
    mistaken = f"{exercise.slips[0].value:.2f}"
    right = f"{exercise.asked:.3f}".translate(str.maketrans("0123456789.", "٠١٢٣٤٥٦٧٨٩٫"))
    answer(weighted, mistaken)
    feedback = weighted.get_by_role("status")
    assert letters_of(feedback.inner_text()) == letters_of(exercise.check(mistaken).as_html())
    weighted.locator("summary").first.tap()
    answer(weighted, right)
    answer(weighted, right)
    answer(part(phone, "1-macro"), "")
    answer(part(phone, "1-micro"), "0.01")
    phone.reload()
    expect(feedback.locator(".ihkam-right")).to_be_visible()
    expect(weighted.get_by_role("textbox")).to_have_value(right)
    expect(weighted.locator("details[open]")).to_have_count(1)

    phone.goto(f"{phone.url.partition('#')[0]}#practice-14")
    answer(part(phone, "practice-14"), str(ihkam.practice(14).asked.exact))
    phone.locator(".next").first.tap()
    expect(part(phone, "practice-16")).to_be_in_viewport()

    phone.goto(f"{phone.url.partition('#')[0]}#quiz-exit")
    phone.locator(".begin").tap()
    take_round(phone, "quiz-exit", after)
    results = the_quiz().results_html(before, after)
    assert letters_of(phone.inner_text(".results")) == letters_of(results)

    (folder := tmp_path / "class").mkdir()
    done = read_hand_in(hand_in(phone, " ليلى  <b>أحمد ", folder))
    assert (done.name, done.entry, done.exit, done.unusable) == ("ليلى <b>أحمد", before, after, [])
    work = {one.name: one.progress.attempts for one in done.work}
    assert work["1-weighted"] == (Attempt(mistaken), Attempt(right, hints=1))
    assert work.keys() == {"1-weighted", "1-micro", "practice-14"}
    hand_in(phone, "ليلى <b>أحمد", folder)
    assert Marked(folder).counts("right") == {"ليلى <b>أحمد": 2}


def test_on_a_host_the_languages_share_progress_and_the_entry_round_shuts(browser, host):
    with new_phone(browser) as phone:
        phone.goto(f"{host}/")
        phone.get_by_role("link", name="Start in English").tap()
        phone.locator('main a[href$="quiz.html"]').first.tap()
        phone.locator(".begin").tap()
        take_round(phone, "quiz-exit", [1] * 5)
        phone.get_by_role("link", name="العربية").tap()
        ihkam.set_language("ar")
        expect(phone.get_by_text(say("quiz.too_late"))).to_be_visible()
        expect(phone.locator("[type=radio]:enabled")).to_have_count(0)
        expect(phone.locator(".results table")).to_be_visible()

        phone.goto(f"{host}/en/{LESSON}#1-macro")
        answer(part(phone, "1-macro"), str(ihkam.exercise("1-macro").asked.exact))
        phone.goto(f"{host}/ar/{LESSON}")
        expect(part(phone, "1-macro").locator(".ihkam-right")).to_contain_text("صحيح")
        expect(phone.locator(".progress")).to_contain_text("✓ 1-macro")
        phone.on("dialog", lambda dialog: dialog.accept())
        with phone.expect_navigation():
            phone.locator(".forget").tap()
        expect(phone.locator(".progress")).to_contain_text("○ 1-macro")
        expect(part(phone, "1-macro").get_by_role("textbox")).to_have_value("")


def test_no_answer_is_met_until_asked_for_and_a_keyboard_is_enough(site, phone):
    phone.goto((site / "en" / LESSON).as_uri())
    exercise, right = part(phone, "1-macro"), str(ihkam.exercise("1-macro").asked.exact)
    assert not can_be_found(phone, right)
    expect(exercise.locator(".hint:visible")).to_have_count(1)
    exercise.locator(".name").focus()
    for key in ["Tab", "2", "Enter", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter"]:
        phone.keyboard.press(key)
    expect(exercise.get_by_role("status")).to_contain_text("between 0 and 1")
    expect(exercise.locator(".hint:visible")).to_have_count(2)
    assert can_be_found(phone, right)


def test_a_message_sent_on_changes_the_table_and_all_that_follows(site, phone, language):
    phone.goto((site / language / LESSON).as_uri())
    inboxes = part(phone, "inboxes")
    start, last_inbox = inboxes.inner_text(), inboxes.get_by_role("group").last
    last_inbox.get_by_role("button").first.tap()
    phone.keyboard.press("Enter")
    moved = ihkam.ConfusionMatrix([[3, 3, 0], [0, 3, 0], [0, 0, 1]], ihkam.ten_items().labels)
    shown = letters_of(inboxes.locator(".working").inner_text())
    assert shown == letters_of(ihkam.explore(moved).static_view().markup)
    expect(inboxes.get_by_role("status").locator("b")).to_have_text(["0.83333", "0.85", "0.7"])
    inboxes.locator(".reset").tap()
    assert inboxes.inner_text() == start


def test_without_storage_the_page_says_so_and_can_still_be_handed_in(site, phone, tmp_path):
    phone.add_init_script(REFUSE_STORAGE)
    phone.goto((site / "en" / LESSON).as_uri())
    expect(phone.locator("header").get_by_text("will not keep")).to_be_visible()
    answer(part(phone, "1-macro"), "0.5")
    (work,) = read_hand_in(hand_in(phone, "Omar", tmp_path)).work
    assert work.progress.attempts == (Attempt("0.5"),)
    answer(part(phone, "1-macro"), "0.4")
    expect(phone.get_by_text(say("hand_in.outdated"))).to_be_visible()


def test_without_scripts_the_course_still_reads(site, browser):
    with new_phone(browser, java_script_enabled=False) as phone:
        phone.goto(f"{(site / 'ihkam-en.html').as_uri()}#1-macro")
        expect(phone.locator("h1:visible")).to_have_text("Three averages, one table")
        expect(phone.get_by_text("Scripts are not running")).to_be_visible()
        expect(phone.locator("button:enabled:visible, [type=text]:visible")).to_have_count(0)
        solution = part(phone, "1-macro").locator(".solution")
        solution.locator("summary").tap()
        expect(solution.get_by_text(str(ihkam.exercise("1-macro").asked.exact))).to_be_visible()


def test_pages_fit_a_phone_and_ask_for_nothing(site, phone):
    requested, pages = [], [site / "index.html", *sorted(site.glob("*/*.html"))]
    phone.on("request", lambda request: requested.append(request.url))
    for page in pages:
        phone.goto(page.as_uri())
        phone.evaluate(UNFOLD)
        assert phone.evaluate(FAULTS_OF_LAYOUT) == [], page
    assert requested == [page.as_uri() for page in pages]


@pytest.mark.parametrize(("code", "theme"), [("ar", "light"), ("en", "dark")])
def test_axe_finds_nothing_serious(site, phone, code, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core needs `npm ci`")

    def serious_findings():
        phone.evaluate(UNFOLD)
        phone.evaluate(AXE.read_text("utf-8"))
        found = phone.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = (one for one in found if one["impact"] in ("serious", "critical"))
        return [(one["id"], one["nodes"][0]["html"]) for one in serious]

    phone.emulate_media(color_scheme=theme)
    phone.goto((site / code / LESSON).as_uri())
    answer(part(phone, "1-macro"), str(ihkam.exercise("1-macro").asked.exact))
    answer(part(phone, "1-micro"), f"{ihkam.exercise('1-micro').slips[0].value:.2f}")
    assert serious_findings() == []
    phone.goto((site / code / "quiz.html").as_uri())
    phone.locator(".begin").tap()
    take_round(phone, "quiz-exit", [1] * 5)
    assert serious_findings() == []
    phone.goto((site / code / "05-which-model.html").as_uri())
    assert serious_findings() == []


def test_each_sheet_prints_on_one_a4_page(phone, tmp_path):
    worksheets.main([str(tmp_path), "--learners=2", "--metric=f_score", "--lang=ar"])
    for name, pages in {"worksheets": 2, "answer-key": 2, "quiz": 1}.items():
        phone.goto((tmp_path / "ar" / f"{name}.html").as_uri())
        pdf = phone.pdf(prefer_css_page_size=True)
        sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert [tuple(round(float(side)) for side in one) for one in sizes] == [
            A4_IN_POINTS
        ] * pages
