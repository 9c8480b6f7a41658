"""What the guide tells an instructor is what the exercises really do."""

import re
from ast import literal_eval
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from sklearn import metrics

import ihkam
from authoring import arithmetic
from authoring.durations import minutes
from authoring.source import all_sources
from ihkam.course.bank import EXERCISES
from ihkam.exercises.choice import Choice
from ihkam.exercises.function import FunctionExercise
from ihkam.exercises.open_ended import Challenge

GUIDE = Path(__file__).parents[2] / "docs" / "workshop"
# A comment at the end of the line names the mistake that the exercise should recognise.
STATED = re.compile(r"^- ([✓✗]) (?:`(.+?)`|\*\*(.+?)\*\*).*?(?:<!-- (\S+) -->)?$", re.MULTILINE)


def read(page, language):
    text = (GUIDE / f"{page}.{language}.md").read_text(encoding="utf-8")
    return re.sub(r"</?span[^>]*>", "", text)


def notes(language):
    pieces = re.split(r"^### `(.+)`$", read("exercises", language), flags=re.MULTILINE)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def as_answer(exercise, text):
    if isinstance(exercise, Choice):
        return 1 + exercise.options.index(text)
    if isinstance(exercise, Challenge):
        return literal_eval(text)
    if isinstance(exercise, FunctionExercise):
        parameters = re.search(r"def \w+\((.*)\):", repr(exercise.solution()))[1]
        names = {"ihkam": ihkam, **vars(metrics)}
        return eval(f"lambda {parameters}: {text.removeprefix('return ')}", names)
    return text


def test_every_exercise_is_covered_in_order(language):
    assert list(notes(language)) == list(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_stated_answer_gets_its_verdict(name, language):
    exercise, note = ihkam.exercise(name), notes(language)[name]
    if hasattr(exercise, "slips") and exercise.given is None:
        assert f"`{exercise.matrix.counts.tolist()}`" in note
    stated = STATED.findall(note)
    assert len(stated) == note.count("\n- ")
    assert {sign for sign, *_ in stated} == {"✓", "✗"}
    for sign, code, words, mistake in stated:
        verdict = exercise.check(as_answer(exercise, code or words))
        assert verdict.status == ("right" if sign == "✓" else "wrong"), code or words
        if not isinstance(exercise, Choice):
            assert mistake in verdict.mistakes if mistake else not verdict.mistakes, code or words


def test_the_working_is_true_and_ends_in_the_answer(language):
    worked = [
        (name, note[start:end])
        for name, note in notes(language).items()
        for start, end in arithmetic.runs(note)
        if re.search("[=≈]", note[start:end])
    ]
    assert len(worked) >= 10
    for name, equation in worked:
        assert arithmetic.holds(equation), equation
        assert ihkam.exercise(name).check(equation.split()[-1]), equation


def test_the_timings_add_up(language):
    rows = re.findall(r"^\| (\d):(\d\d) \| (\d*) ?\|", read("guide", language), re.MULTILINE)
    steps = [(60 * int(hour) + int(minute), length) for hour, minute, length in rows]
    for (start, length), (following, _) in pairwise(steps):
        assert following == (start + int(length) if length else 0)
    assert [start for start, length in steps if not length] == [90, 240, 135]


def test_each_plan_keeps_to_the_lessons_minutes_and_order(language):
    lessons = {one.name[1]: one for one in all_sources() if re.match("0[1-9]", one.name)}
    in_order = "".join(lessons[number].text for number in sorted(lessons))
    planned = set()
    for plan in read("guide", language).split("\n## "):
        given, places = Counter(), []
        for length, what in re.findall(r"^\| \d:\d\d \| (\d+) \| (.+?) \|", plan, re.MULTILINE):
            if lesson := re.match(r"(?:Lesson|الدرس) (\d)", what):
                given[lesson[1]] += int(length)
            places += [in_order.index(f'"{name}"') for name in re.findall("`(.+?)`", what)]
        assert given == {number: minutes(lessons[number]) for number in given}
        assert places == sorted(places)
        planned |= set(given)
    assert planned == set(lessons)


def test_the_plans_name_real_exercises(language):
    named = set(re.findall(r"`((?:\d|quiz)-[a-z-]+)`", read("guide", language)))
    assert named and named <= set(EXERCISES)


@pytest.mark.parametrize("page", ["guide", "exercises", "setup"])
def test_arabic_pages_keep_code_and_sums_left_to_right(page):
    text = (GUIDE / f"{page}.ar.md").read_text(encoding="utf-8")
    assert text.startswith('<div dir="rtl" lang="ar">\n\n')
    rest = re.sub(r'<(span|div) dir="ltr">.*?</\1>', "", text, flags=re.DOTALL)
    assert not re.search("[`÷×=≈]", rest.partition("\n")[2])
