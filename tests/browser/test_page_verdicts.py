"""The pages' script must give Python's verdict on whatever is typed, to the letter."""

from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

import ihkam
from browser.lab import CHROMIUM  # noqa: F401 (skips the module where there is no Playwright)
from exported import exported
from ihkam.exercises.choice import Choice

pytestmark = pytest.mark.browser

SCRIPTS = ["0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹", "०१२३४५६७८९", "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗"]
ODD = [
    *["", " ", "\u00a0\u3000", "\x1f", "\u200f", "\ufeff", ".", "-", "%", "/", "e5", "1e", "1/0"],
    *["0/0", "0/5", "-0", "+.5", "5.", "1", "0", "100%", "-1/2", "1/-2", "1/2/3", "%1/2", "%5%"],
    *["1/2%", "0.5.5", "1,000.5", "0x1", "1_0", "NaN", "Infinity", "½", "²", "1e999", "1e-999"],
    *["1e1000", "blank", "constructor", "<b>1</b>", "0." + "3" * 498, "0." + "3" * 499, "𝟎" * 300],
]
# Distances at which a verdict may change: half a last place, float noise, and "close".
EDGES = [Fraction(5, 10**places) for places in range(2, 11)]
EDGES += [edge + Fraction(1, 10**14) for edge in EDGES]
EDGES += [Fraction(0), Fraction(1e-9), Fraction(0.0101), Fraction(0.05)]

FORGETFUL_STORAGE = "Storage.prototype.setItem = Storage.prototype.getItem = () => null"
# Answers an exercise as a learner does, and lists each answer whose feedback is not as expected.
DIFFERENCES = """([name, cases, expected]) => {
    const root = document.getElementById(name), form = root.querySelector("form");
    const parsed = expected.map(markup => {
        return Object.assign(document.createElement("div"), {innerHTML: markup}).innerHTML;
    });
    return cases.flatMap(([answer, verdict]) => {
        form.elements.answer.value = answer;
        form.requestSubmit();
        const shown = root.querySelector(".verdict").innerHTML.replace(' class="crowded"', "");
        return shown === parsed[verdict] ? [] : [[answer, shown, parsed[verdict]]];
    });
}"""


def near_an_edge(chance, value):
    value += chance.choice((-1, 1)) * chance.choice(EDGES)
    if chance.random() < 0.2:
        value += chance.choice((-1, 0, 1)) * Fraction(1, 10**40)
        value = value.limit_denominator(chance.choice((100, 10**99)))
        return f"{value.numerator}{chance.choice(['/', ' / ', '÷', '⁄'])}{value.denominator}"
    places = chance.choice([0, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 17, 30])
    units = round(value * 10**places) + chance.choice((-1, 0, 0, 1))
    number, percent = (Decimal(f"{units}e{shift - places}") for shift in (0, 2))
    return chance.choice(
        [*[f"{number:f}"] * 4, f"{number:e}", f"{percent:f}%", f"٪ {percent:f}", f"{percent:f}"]
    )


def as_people_type(chance, text):
    text = text.translate(str.maketrans(SCRIPTS[0], chance.choice(SCRIPTS)))
    text = text.replace(".", chance.choice("..,٫،")).replace("-", chance.choice("-−"))
    if chance.random() < 0.25:
        at = chance.choice((0, len(text), chance.randrange(len(text))))
        text = text[:at] + chance.choice(" \t\x85\u200f\u2066\ufeff=≈~+-.%/eEx٬") + text[at:]
    return text


def answers_for(exercise, count):
    if isinstance(exercise, Choice):
        return ["", *map(str, range(1, len(exercise.options) + 1))]
    chance = Random(exercise.name + exercise.language)
    slips = [slip.value for slip in (*exercise.slips, *exercise.rarer_slips)]
    values = [Fraction(one) for one in (exercise.asked, 0, 1, *slips) if one == one]
    values += [values[0]] * 5
    generated = [near_an_edge(chance, chance.choice(values)) for _ in range(count)]
    return [f"{float(one):.2f}" for one in values] + [
        as_people_type(chance, text) for text in generated
    ]


def compare(page, exercise, answers):
    verdicts = [exercise.check(answer) for answer in answers]
    markups = [str(verdict.as_html()) for verdict in verdicts]
    distinct = list(dict.fromkeys(markups))
    cases = [[answer, distinct.index(one)] for answer, one in zip(answers, markups, strict=True)]
    assert page.evaluate(DIFFERENCES, [exercise.name, cases, distinct])[:2] == [], exercise.name
    return {verdict.status for verdict in verdicts}


@pytest.fixture
def course(browser, tmp_path_factory, language):
    page = browser.new_page()
    page.add_init_script(FORGETFUL_STORAGE)
    page.goto((exported(tmp_path_factory) / f"ihkam-{language}.html").as_uri())
    page.evaluate("document.body.hidden = true")  # Laying out each verdict would take minutes.
    yield page
    page.close()


def test_every_exercise_of_the_lessons(course):
    names = course.locator("[data-part=exercise]").evaluate_all("all => all.map(one => one.id)")
    names = [name for name in names if name[0].isdigit()]
    assert len(names) > 30
    for exercise in map(ihkam.exercise, names):
        odd = [] if isinstance(exercise, Choice) else ODD
        assert compare(course, exercise, answers_for(exercise, 200) + odd) >= {"right", "wrong"}


def test_every_practice_problem(course):
    names = set()
    for drill in course.locator("[data-part=drill]").all():
        step = "root => (root.querySelector('.next').click(), root.firstChild.id)"
        name = drill.evaluate("root => root.firstChild.id")
        while name not in names:
            names.add(name)
            problem = ihkam.practice(int(name.removeprefix("practice-")))
            assert compare(course, problem, answers_for(problem, 12)) >= {"right", "wrong"}
            name = drill.evaluate(step)
    assert len(names) >= 100
