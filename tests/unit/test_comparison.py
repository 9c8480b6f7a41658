import math
import pickle

import numpy as np
import pytest
from sklearn.metrics import fbeta_score

import ihkam
from benchmarks.populations import designed, paired
from ihkam import InputError
from ihkam.intervals import interval
from ihkam.recipe import AVERAGES
from ihkam.wording import say

ACTUAL, OLD, NEW = list("aaaaaabbbc"), list("aaaaaaaaba"), list("aaabbbbbdc")


def compared(**options):
    return ihkam.compare(ACTUAL, {"old": OLD, "new": NEW}, **options)


@pytest.mark.parametrize("labels", [None, ["c", "b"]])
def test_all_models_are_scored_over_the_same_classes(labels):
    comparison = compared(beta=2, labels=labels, zero_division=1)
    options = {"beta": 2, "labels": labels or list("abcd"), "zero_division": 1}
    for average in AVERAGES:
        old, new, baseline = (
            fbeta_score(ACTUAL, one, average=average, **options) for one in (OLD, NEW, ["a"] * 10)
        )
        assert list(comparison.to_frame()[average]) == pytest.approx([old, new, baseline])
        assert comparison.difference(average) == pytest.approx(old - new)
    assert comparison.matrices["old"].labels == comparison.baseline.labels == tuple("abcd")


def test_swapping_the_models_only_changes_the_sign():
    comparison = compared()
    forward, backward = comparison.difference("macro"), comparison.difference("macro", "new")
    assert backward == -forward
    assert backward.interval() == pytest.approx(-np.array(forward.interval())[::-1])
    assert pickle.loads(pickle.dumps(forward)).interval() == forward.interval()


@pytest.mark.parametrize("copies", [1, 500])
def test_identical_models_do_not_look_different(copies, language):
    comparison = ihkam.compare(ACTUAL, {"x": NEW, "y": NEW}, count=[copies] * 10)
    for average in AVERAGES:
        low, high = comparison.difference(average).interval()
        assert low == pytest.approx(-high)
        assert 0 < high < 5 / copies
    assert repr(comparison).count(say("comparison.includes_zero")) == 3
    assert say("comparison.tie", models=ihkam.wording.listing("xy")) in repr(comparison)


def test_pairing_finds_a_small_steady_gain_that_separate_intervals_miss():
    models = {"x": [0, 1, 1, 1, 0], "y": [0, 1, 0, 1, 0]}
    comparison = ihkam.compare([0, 0, 0, 1, 1], models, count=[400, 100, 15, 400, 100])
    x, y = (matrix.f_score("micro").interval() for matrix in comparison.matrices.values())
    assert x.high > y.low
    assert comparison.difference("micro").interval().high < 0
    assert "y is ahead" in repr(comparison)


def test_coverage_of_a_difference_on_ten_items():
    made = designed(3)
    population = paired(made["rarely predicted"], made["skewed"], 0.5)
    actual, *predictions = np.indices(population.shape).reshape(3, -1)

    def difference(count):
        models = dict(enumerate(predictions))
        return ihkam.compare(actual, models, count=count).difference("macro")

    truth = difference((population.ravel() * 1e9).round())
    samples = map(difference, np.random.RandomState(3).multinomial(10, population.ravel(), 80))
    low, high = np.transpose([interval(one.workings, one.kinds, 0.95, 300) for one in samples])
    assert np.mean((low <= truth) & (truth <= high)) >= 0.85
    assert np.mean(high - low) < 1


def test_counted_rows_equal_the_rows_written_out():
    count = [3, 1, 1, 2, 1, 1, 4, 1, 0, 2]
    actual, old, new = (np.repeat(column, count) for column in (ACTUAL, OLD, NEW))
    assert repr(compared(count=count)) == repr(ihkam.compare(actual, {"old": old, "new": new}))


def test_the_level_is_the_default_of_every_interval():
    comparison = compared(level=0.8)
    assert comparison.difference("micro").interval() == compared().difference("micro").interval(0.8)
    assert "80% interval" in repr(comparison)
    assert "80% interval" in comparison.plot().alt


def test_undefined_and_ignored_classes_are_flagged():
    text = repr(compared(metric="precision", zero_division=math.nan))
    assert "old never predicts c." in text
    assert "old — c, d: undefined, left out." in text


def test_it_says_when_no_model_beats_the_baseline():
    comparison = ihkam.compare(ACTUAL, {"x": list("bbbbaaaaaa"), "y": list("aaabbbbbac")})
    assert "micro: no model beats" in repr(comparison)


def test_of_three_models_the_leader_meets_the_runner_up():
    comparison = ihkam.compare(ACTUAL, {"new": NEW, "old": OLD, "best": ACTUAL})
    assert "micro: best minus old" in comparison.plot().alt
    assert "macro: best minus new" in comparison.plot().alt


def test_names_stay_text(language):
    comparison = ihkam.compare(ACTUAL, {"<b>x</b>": OLD, "y_true": NEW})
    gap = comparison.difference("macro")
    for shown in (comparison, gap, gap.interval(), comparison.plot()):
        assert "<b>x" not in shown._repr_html_()
        assert "&lt;b&gt;x" in shown._repr_html_()


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: ihkam.compare(ACTUAL, {"old": OLD}), "compare"),
        (lambda: ihkam.compare(ACTUAL, [OLD, NEW]), "compare"),
        (lambda: ihkam.compare(ACTUAL, {"old": OLD, "short": NEW[1:]}), "short"),
        (lambda: compared(metric="f2"), "f_score"),
        (lambda: compared(level=95), "level"),
        (lambda: compared(labels=["z"]), "z"),
        (lambda: compared(count=[1] * 9 + [0.5]), "`count`"),
        (lambda: compared(count=[1] * 9 + [-1]), "`count`"),
        (lambda: compared(count=[1] * 9), "`count`"),
        (lambda: compared(count=[0] * 10), "`count`"),
        (lambda: compared().difference(None), "macro"),
        (lambda: compared().difference("macro", "olde"), "olde"),
        (lambda: compared().difference("macro", "old", "old"), "old"),
    ],
)
def test_bad_input_is_named(call, named, language):
    with pytest.raises(InputError, match=named):
        call()
