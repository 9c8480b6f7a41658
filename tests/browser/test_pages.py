"""The exported pages on a phone, and the worksheets on paper."""

import re

import pytest

from browser.lab import runs_left_to_right, runs_right_to_left
from ihkam.commands import export, worksheets

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 700}
A4_IN_POINTS = (595, 842)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    export.main([str(folder)])
    return folder


@pytest.fixture(scope="module")
def phone(browser):
    context = browser.new_context(viewport=PHONE, offline=True)
    yield context.new_page()
    context.close()


def test_pages_fit_a_phone_and_ask_for_nothing(site, phone):
    # The two languages share their cells, so English is tried on its widest tables only.
    requested, pages = [], [*sorted(site.glob("ar/*.html")), site / "en/05-which-model.html"]
    phone.on("request", lambda request: requested.append(request.url))
    for page in pages:
        phone.goto(page.as_uri())
        found = phone.evaluate(
            """() => {
                const all = selector => [...document.querySelectorAll(selector)];
                all("details").forEach(one => one.open = true);
                return {
                    width: document.documentElement.scrollWidth,
                    broken: all("img").filter(one => !one.naturalWidth || !one.alt).length,
                    notes: all(".ihkam-run-me").filter(one => one.checkVisibility()).length,
                    mirrored: all("pre").filter(one => one.matches(":dir(rtl)")).length,
                };
            }"""
        )
        assert found == {"width": PHONE["width"], "broken": 0, "notes": 0, "mirrored": 0}, page
    assert requested == [page.as_uri() for page in pages]


def test_an_arabic_reader_reaches_a_lesson_and_unfolds_a_solution(site, phone):
    phone.goto((site / "index.html").as_uri())
    phone.get_by_role("link", name="ابدأ بالعربية").click()
    phone.get_by_role("link", name="ابدأ بالدرس الأول").click()
    phone.wait_for_url("**/ar/01-three-averages.html")
    assert runs_right_to_left(phone.locator("h1"), "ثلاثة", "متوسطات")
    assert runs_left_to_right(phone.locator("p", has_text="2 ÷ 5"), "2 ÷", " 5 =", "0.4")
    solution = phone.locator("details", has_text="17/30")
    assert not solution.get_by_text("17/30").is_visible()
    solution.locator("summary").click()
    assert solution.get_by_text("17/30").is_visible()
    colours = set()
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme)
        for selector in ("h1", ".highlight .kn"):
            colours.add(phone.locator(selector).first.evaluate("e => getComputedStyle(e).color"))
    assert len(colours) == 4


def test_each_sheet_prints_on_one_a4_page(phone, tmp_path):
    worksheets.main([str(tmp_path), "--learners=2", "--metric=f_score", "--lang=ar"])
    for name, pages in {"worksheets": 2, "answer-key": 2, "quiz": 1}.items():
        phone.goto((tmp_path / "ar" / f"{name}.html").as_uri())
        pdf = phone.pdf(prefer_css_page_size=True)
        sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert [tuple(round(float(side)) for side in one) for one in sizes] == [
            A4_IN_POINTS
        ] * pages
