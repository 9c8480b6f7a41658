"""What the exported pages hold. tests/browser/ tries what they do."""

import json
import re
from base64 import b64encode
from hashlib import sha256

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell
from sklearn.metrics import precision_score

from exported import exported
from ihkam.commands.copies import course_folder, notebook_paths
from ihkam.commands.pages.cells import converted
from ihkam.commands.pages.parts import packed
from ihkam.views.markup import Html

LESSONS = [path for path in notebook_paths() if re.match("0[1-9]", path.name)]
FALSE_ON_A_PAGE = re.compile(
    r"Run All|Shift\+Enter|Ctrl\+S|kernel|my-answers|\b(?:upload|untick|double.click)"
    r"|\b(?:run|edit|change|in) (?:the|this|that|its|each) (?:\w+ )?cells?\b(?! (?:of|where))"
    r"|run (?:it )?again|next cell|cell (?:above|below)|explorer|\btry (?:changing|other)"
    r"|(?<!\w)و?(?:شغِّل|أعد تشغيل|أعد التشغيل|ارفع الملف)|النواة|الخلية|الخلايا",
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return exported(tmp_path_factory)


@pytest.fixture(scope="module")
def pages(site):
    return {
        path.relative_to(site).as_posix(): BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in site.rglob("*.html")
    }


def page_of(path):
    return path.with_suffix(".html").as_posix()


def unpacked(text):
    """The data, and a function from a piece's number to its markup."""
    data, pieces = json.loads(text)

    def markup(number):
        piece = pieces[number]
        return piece if isinstance(piece, str) else "".join(map(markup, piece))

    return data, markup


def test_every_link_leads_to_a_page_or_to_one_element(site, pages):
    for name, page in pages.items():
        ids = [element["id"] for element in page.select("[id]")]
        assert len(ids) == len(set(ids)), name
        for link in page.select('a[href]:not([href*=":"])'):
            address = link["href"]
            if address.startswith("#"):
                assert address[1:] in ids, name
            else:
                assert not name.startswith("ihkam-"), "the one file has no neighbours"
                assert ((site / name).parent / address).is_file(), name


@pytest.mark.parametrize("path", LESSONS, ids=page_of)
def test_a_lesson_is_small_and_keeps_its_exercises_and_figures(site, pages, path):
    page, whole = pages[page_of(path)], pages[f"ihkam-{path.parent.name}.html"]
    cells = nbformat.read(course_folder() / path, as_version=4).cells
    cells = [cell for cell in cells if "notebook" not in cell.metadata.get("tags", ())]
    names = re.findall(r'ihkam\.exercise\("(.+?)"', "".join(cell.source for cell in cells))
    assert names and (site / page_of(path)).stat().st_size < 600_000
    for name in names:
        exercise = page.find(id=name)
        assert exercise.select_one(".name").text == name and whole.find(id=name)
        assert exercise.select_one("details.solution:not([open]) > div").text
        assert exercise.form or re.search("Python|بايثون", exercise.text)
    assert len(page.select("picture")) == json.dumps(cells).count("<img ")
    assert len(page.select("[data-part=handIn]")) == 1


def test_no_page_keeps_an_instruction_that_is_false_there(pages):
    found = {
        (name, line.strip())
        for name, page in pages.items()
        for line in page.main.get_text().splitlines()
        if "/" in name and FALSE_ON_A_PAGE.search(line)
    }
    assert found == set()


def test_every_formula_of_the_course_is_drawn(pages):
    assert pages["ihkam-ar.html"].select("[data-formula]")
    assert not re.search(r"\\[a-z]{3}|\$\$", pages["ihkam-ar.html"].main.text)


def test_a_page_may_run_its_own_script_and_load_nothing(pages):
    for page in pages.values():
        policy = page.select_one("meta[http-equiv]")["content"]
        scripts = [sha256(one.string.encode()) for one in page.select("script[type=module]")]
        assert policy.startswith("default-src 'none';")
        assert re.findall("script-src (.*)", policy) == [
            f"'sha256-{b64encode(one.digest()).decode()}'" for one in scripts
        ]


def test_there_are_a_hundred_different_practice_problems(pages, language):
    data, _ = unpacked(pages[f"{language}/practice.html"].find(id="lookups").string)
    drills = [lookup for name, lookup in data["lookups"].items() if name.startswith("drill")]
    assert len({lookup["key"] for drill in drills for _, _, lookup in drill}) >= 100


def test_the_inboxes_have_all_840_tables_with_scikit_learns_averages(pages):
    data, markup = unpacked(pages["en/01-three-averages.html"].find(id="lookups").string)
    tables = data["lookups"]["inboxes"]
    assert len(tables) == 840
    actual, predicted = np.divmod(np.arange(9), 3)
    for key, (averages, _) in list(tables.items())[::7]:
        options = {"sample_weight": list(map(int, key.split(","))), "zero_division": 0}
        for average, shown in re.findall(r"<span>(\w+).*?<b><bdi>(.*?)<", markup(averages)):
            expected = precision_score(actual, predicted, average=average, **options)
            assert float(shown) == pytest.approx(expected, abs=6e-6)
        assert markup(averages).count("<b>") == 3


def test_packed_markup_comes_back_whole_and_cannot_end_its_element():
    texts = [Html("<table><tr><td >1</td></tr></table></SCRIPT><!--"), Html(""), Html("<tr>")]
    text = packed({"texts": texts, "words": "</script>"})
    data, markup = unpacked(text)
    assert (list(map(markup, data["texts"])), data["words"]) == (texts, "</script>")
    assert not re.search("(?i)</script|<!--", text)


def test_a_teachers_cells_become_exercises_that_do_not_show_their_code():
    sources = [
        "import ihkam\nm = ihkam.ten_items()",
        'ihkam.question(m.recall()["B"], prompt="<b>B</b>?")',
        'ihkam.choice("Which?", {"macro": "no", "micro": "yes"}, right="micro")',
    ]
    _, question, choice = converted(list(map(new_code_cell, sources)))
    assert question.kind == choice.kind == "exercise"
    assert "&lt;b&gt;B" in question.content and "right=" not in choice.content
    assert choice.lookup["heading"]["problem"]["right"] == "micro"


def test_only_long_data_is_folded():
    data = "texts = [\n" + '    "a",\n' * 8 + "]"
    steps = "total = 0\n" + "total += len(texts)\n" * 12
    folded, shown = converted([new_code_cell(data), new_code_cell(steps)])
    assert folded.startswith("<details") and shown.startswith("<pre")


def test_a_formula_has_words_and_a_dollar_in_code_is_not_one():
    (prose,) = converted([new_markdown_cell(r"`$a$` $$P = \frac{TP}{TP + FP}$$ $\unknown$")])
    page = BeautifulSoup(prose, "html.parser")
    assert [image["alt"] for image in page.select("img")] == ["P = (TP) ÷ (TP + FP)"]
    assert [code.text for code in page.select("code")] == ["$a$", r"\unknown"]
