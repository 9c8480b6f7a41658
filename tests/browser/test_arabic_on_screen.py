"""Order and alignment as drawn, in untrusted notebooks and both themes."""

from urllib.error import HTTPError

import nbformat
import pytest
from playwright.sync_api import expect

from authoring.rtl import right_to_left
from browser.lab import LOOPBACK, runs_left_to_right, runs_right_to_left

pytestmark = pytest.mark.browser

# How far each block's last line stops short of its right edge. Only right-aligned text gives 0.
RIGHT_GAPS = """blocks => blocks.map(block => {
    const range = document.createRange();
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const boxes = [];
    while (walker.nextNode()) {
        range.selectNodeContents(walker.currentNode);
        boxes.push(...range.getClientRects());
    }
    const bottom = Math.max(...boxes.map(box => box.bottom));
    const last = boxes.filter(box => box.bottom > bottom - 10);
    return block.getBoundingClientRect().right - Math.max(...last.map(box => box.right));
})"""

# The lowest contrast between any text under these elements and the colours stacked behind it.
LOWEST_CONTRAST = """roots => {
    const channels = colour => [...colour.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
    const over = (top, below) => below.map((value, i) => top[i] * top[3] + value * (1 - top[3]));
    const behind = node => node
        ? over(channels(getComputedStyle(node).backgroundColor), behind(node.parentElement))
        : [255, 255, 255];
    const light = rgb => rgb
        .map(value => (value / 255) ** 2.2)
        .reduce((sum, value, i) => sum + value * [0.2126, 0.7152, 0.0722][i], 0.05);
    const nodes = roots.flatMap(root => [...root.querySelectorAll("td, th, bdi, b")]);
    return Math.min(...nodes.map(node => {
        const back = behind(node);
        const pair = [light(back), light(over(channels(getComputedStyle(node).color), back))];
        return Math.max(...pair) / Math.min(...pair);
    }));
}"""


def test_the_command_opens_the_start_page_behind_a_token(lab):
    assert lab.first_link == "ابدأ بالعربية"
    with pytest.raises(HTTPError, match="403"):
        LOOPBACK.open(f"{lab.server.address}/api/contents")
    assert [url for url in lab.requested if not url.startswith(lab.server.address)] == []
    assert not lab.page.evaluate(
        "jupyterapp.hasPlugin('@jupyterlab/apputils-extension:announcements')"
    )


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_lesson_1_reads_right_to_left_before_anything_is_run(lab, theme):
    lab.theme(theme)
    lab.open_lesson("ar", "01-three-averages")
    prose = lab.notebook.locator(".jp-RenderedMarkdown")
    expect(prose.last).to_contain_text("الخلاصة")
    assert not lab.page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets"
        ".some(c => c.model.type == 'code' && c.model.trusted && c.model.outputs.length)"
    )

    gaps = prose.locator("p, li, h1, h2, h3").evaluate_all(RIGHT_GAPS)
    assert len(gaps) > 50
    assert max(gaps) < 8
    sentence = prose.locator("p", has_text="بريد الفريق هو عموده")
    assert runs_right_to_left(sentence, "بريد", "عموده", "وصلت")
    assert runs_left_to_right(sentence, "2 ÷", "5", "=", "0.4")
    assert runs_right_to_left(prose.locator("tr", has_text="0.77"), "Weighted", "اختر", "0.77")

    matrix = lab.cell("labels=classes)").locator("table")
    assert runs_right_to_left(matrix.locator("thead tr").last, "أ", "ب", "ج")
    assert runs_right_to_left(matrix.locator("tbody tr").nth(1), "ب", "0", "2", "1", "3")
    output = lab.cell("labels=classes)").locator(".ihkam").bounding_box()
    table = matrix.bounding_box()
    assert table["x"] + table["width"] == pytest.approx(output["x"] + output["width"], abs=3)
    score = lab.cell('m.precision("micro")').locator(".ihkam")
    assert runs_right_to_left(score, "الإحكام", "Micro", "أ", "ب", "ج", "0.6")
    assert runs_left_to_right(score, "6", "÷", "4", "=", "0.6")
    assert runs_left_to_right(lab.cell("1-write-weighted").locator(".ihkam-static"), "[[3", "[0")

    figures = lab.notebook.locator(".ihkam img")
    assert (
        figures.evaluate_all("all => all.map(one => one.naturalWidth > 0 && /[ء-ي]/.test(one.alt))")
        == [True] * 2
    )
    expect(lab.cell("ihkam.explore").locator(".ihkam-static")).to_contain_text("0.63333")
    assert "VBox" not in lab.notebook.inner_text()
    assert lab.notebook.locator(".ihkam").evaluate_all(LOWEST_CONTRAST) >= 4.5


def test_the_builds_markup_fixes_what_plain_markdown_gets_wrong(lab):
    text = "المصفوفة `[[3,3,0],[0,2,1]]` والفرق -0.17 والكسر $a - b$ هنا."
    text += "\n\n- أول\n\n- ثان\n\n```\nx = 1\n```"
    plain = f'<div dir="rtl">\n\n{text}\n\n</div>'
    cells = [nbformat.v4.new_markdown_cell(source) for source in (right_to_left(text), plain)]
    lab.open(lab.write(cells))
    marked, unmarked = (lab.notebook.locator(".jp-RenderedMarkdown").nth(at) for at in (0, 1))
    expect(unmarked).to_contain_text("ثان")
    for pieces in (("3,3,0", "0,2,1"), ("-", "0.17")):
        assert runs_left_to_right(marked, *pieces)
        assert not runs_left_to_right(unmarked, *pieces)
    assert max(marked.locator("p").evaluate_all(RIGHT_GAPS)) < 8
    assert marked.locator("pre").evaluate("pre => getComputedStyle(pre).direction") == "ltr"


def test_an_error_and_awkward_names_show_as_written(lab):
    names = 'ihkam.ConfusionMatrix([[1, 0], [1, 1]], ["<b>x</b>", "$5$"])'
    lab.open_cells(
        "ar", names, f"ihkam.explore({names})", "ihkam.ConfusionMatrix([[1, -2], [3, 4]])"
    )
    error = lab.cell("-2").locator(".jp-OutputArea-output")
    expect(error).to_contain_text("سالبًا")
    assert "Traceback" not in error.inner_text()
    assert runs_right_to_left(error, "الصف", "العمود", "القيمة")
    assert runs_left_to_right(error, "-", "2")
    expect(lab.live("ihkam.explore")).to_contain_text("<b>x</b>")
    expect(lab.cell(names).locator("thead")).to_contain_text("<b>x</b>$5$")
    expect(lab.notebook.locator("mjx-container")).to_have_count(0)
