"""A lesson's minutes follow from its words, cells and exercises."""

import re

import pytest

from authoring.build import faults
from authoring.durations import minutes, sections, timetable
from authoring.source import Source, all_sources
from notebooks.small_sources import fence, lesson, region

EXERCISE = fence('ihkam.exercise("1-macro")')
WORKED = Source(
    "small",
    region("en", "# Title\n\n" + "word " * 239)
    + fence("import ihkam") * 4
    + EXERCISE * 2
    + region("en", "## Extra {optional}\n\n### Deeper")
    + EXERCISE
    + fence('ihkam.exercise("1-macro").check(0.5)')
    + region("en", "## End"),
)


def test_the_rule_counts_optional_sections_apart():
    found = [(one.title, one.optional, round(one.minutes, 1)) for one in sections(WORKED, "en")]
    assert found == [
        ("Title", False, 240 / 120 + 4 * 0.75 + 2 * 2),
        ("Extra", True, 0),
        ("Deeper", True, 2 + 5),
        ("End", False, 0),
    ]
    assert (minutes(WORKED), minutes(WORKED, optional=True)) == (10, 10)
    assert "7.0  (optional) Deeper" in timetable(WORKED, "en")


def test_words_that_are_only_on_the_pages_are_not_counted():
    assert minutes(lesson(en="word\n\n<pages>\n" + "word " * 700 + "\n</pages>")) == 5


def test_both_languages_state_the_time_of_the_longer():
    assert minutes(lesson(ar="كلمة " * 700, en="word")) == 10


@pytest.mark.parametrize(("code", "unit"), [("en", "minutes"), ("ar", "دقيقة")])
@pytest.mark.parametrize(
    ("stated", "complaint"),
    [
        ("[5]{minutes()}", None),
        ("[35]{minutes()}", "says 35, but minutes() is 5"),
        ("35", "nothing checks 35"),
        ("[35]{given}", "write this duration as"),
    ],
)
def test_a_stated_duration_must_be_the_rules(code, unit, stated, complaint):
    found = faults(lesson(**{code: f"{stated} {unit}"}), code)
    assert [complaint in fault for fault in found] == [True] * bool(complaint)


def test_a_page_states_the_minutes_of_the_lesson_that_it_links_to():
    name = "01-three-averages"
    right = minutes(Source.named(name))
    row = f'| [First]({name}.ipynb) | [{right}]{{minutes("{name}")}} minutes |'
    assert faults(lesson(en=row), "en") == []
    assert f"is {right}" in faults(lesson(en=row.replace(f"[{right}]", "[1]")), "en")[0]
    assert "beside other" in faults(lesson(en=row.replace(f"({name}", "(other")), "en")[0]


def test_every_lesson_and_the_start_page_state_its_minutes():
    start = Source.named("00-start")
    for source in all_sources():
        if re.match("0[1-6]-", source.name):
            assert "{minutes()}" in source.text, source.name
            assert f'{{minutes("{source.name}")}}' in start.text
