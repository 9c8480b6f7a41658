"""Text and cells that are for the notebook only, or for the exported pages only."""

import pytest

from authoring.build import faults
from authoring.notebook import unexecuted
from authoring.source import Source, SourceError
from notebooks.small_sources import lesson, region


@pytest.mark.parametrize(
    ("written", "in_notebook", "on_pages"),
    [
        ("Now <notebook>run</notebook><pages>read</pages> it.", "Now run it.", "Now read it."),
        ("- a\n- <notebook>b</notebook>\n- c", "- a\n- b\n- c", "- a\n- c"),
        ("a\n\n<pages>\n## b\n\nc\n</pages>", "a", "a\n\n## b\n\nc"),
        ("<notebook>a\n\nb</notebook>", "a\n\nb", ""),
    ],
)
def test_each_medium_gets_its_own_prose(written, in_notebook, on_pages):
    prose = unexecuted(lesson(en=written), "en").cells[0]
    assert (prose.source, prose.metadata["on_pages"]) == (in_notebook, on_pages)


def test_a_comment_can_be_left_off_the_pages():
    source = lesson("# en: <notebook>Change this</notebook>\nbeta = 2", en="Look.")
    code = unexecuted(source, "en").cells[1]
    assert (code.source, code.metadata["on_pages"]) == ("# Change this\nbeta = 2", "beta = 2")


def test_a_tag_reaches_the_notebook():
    source = Source("small", region("en", "Look.") + '```python tags=["notebook"]\n1\n```\n')
    assert [cell.metadata for cell in unexecuted(source, "en").cells] == [
        {},
        {"tags": ["notebook"]},
    ]


def test_a_claim_on_the_pages_alone_is_checked_too():
    (fault,) = faults(lesson(en="Look. <pages>It is [0.7]{macro}.</pages>"), "en")
    assert "the prose says 0.7" in fault


@pytest.mark.parametrize("written", ["a <pages>b", "<pages>a</pages>"])
def test_an_open_mark_or_an_empty_cell_is_refused(written):
    with pytest.raises(SourceError, match=r"small.md:2: close each"):
        unexecuted(lesson(en=written), "en")
