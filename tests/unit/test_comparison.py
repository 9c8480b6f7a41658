import math
import pickle
from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import fbeta_score

import ihkam
from ihkam import InputError
from ihkam.wording import say
from ihkam.working import AVERAGES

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
        assert list(comparison.to_frame()[average])[:3] == pytest.approx([old, new, baseline])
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


def split(wins, losses, **options):
    """Only x is right on `wins` items and only y on `losses`; both are wrong on thirty more."""
    models = {"x": list("abcabc"), "y": list("abcbaa")}
    return ihkam.compare(list("abcaab"), models, count=[50, 50, 50, wins, losses, 30], **options)


@pytest.mark.parametrize("metric", ["precision", "recall", "f1"])
@pytest.mark.parametrize(("wins", "losses"), [(4, 0), (5, 0), (0, 4)])
def test_too_few_disagreements_name_no_winner_under_any_average(wins, losses, metric):
    comparison = split(wins, losses, metric=metric)
    for average in AVERAGES:
        low, high = comparison.difference(average).interval()
        assert low <= 0 <= high
        assert comparison.to_frame().loc[("low", "x - y"), average] == low
    assert "ahead" not in repr(comparison)


@pytest.mark.parametrize("level", [0.8, 0.95])
@pytest.mark.parametrize("sides", [(4, 0), (6, 0), (7, 1), (8, 1), (2, 9), (60, 40), (61, 39)])
def test_micro_names_a_winner_just_when_the_exact_sign_test_does(sides, level):
    low, high = split(*sides, level=level).difference("micro").interval()
    assert (low > 0 or high < 0) == (binomtest(sides[0], sum(sides)).pvalue < 1 - level)


def test_errors_that_the_score_does_not_count_settle_nothing():
    models = {"x": list("aabb"), "y": list("abab")}
    options = {"count": [50, 4, 40, 50], "labels": ["a"]}
    recall = ihkam.compare(list("aabb"), models, metric="recall", **options)
    precision = ihkam.compare(list("aabb"), models, metric="precision", **options)
    assert (
        recall.difference("macro").interval().low <= 0 < precision.difference("macro").interval()[0]
    )


def test_macro_can_have_a_winner_when_the_disagreements_are_even():
    models = {"x": list("abbb"), "y": list("aaab")}
    comparison = ihkam.compare(list("aabb"), models, count=[5000, 30, 30, 10], metric="recall")
    assert comparison.difference("micro") == 0
    assert comparison.difference("macro").interval().low > 0


def test_the_frame_has_each_pair_that_the_table_shows():
    comparison = ihkam.compare(ACTUAL, {"new": NEW, "old": OLD, "best": ACTUAL})
    frame = comparison.to_frame()
    assert list(frame.loc["difference"].index) == ["best - new", "best - old"]
    for average, rival in product(AVERAGES, ("new", "old")):
        gap = comparison.difference(average, "best", rival)
        found = [
            frame.loc[(kind, f"best - {rival}"), average] for kind in ("difference", "low", "high")
        ]
        assert found == [gap, *gap.interval()]


def test_every_view_goes_without_an_interval_that_is_refused(language):
    actual = [0] * 60 + list(range(1, 41))
    comparison = ihkam.compare(actual, {"x": actual, "y": [1] * 100})
    with pytest.raises(InputError) as refusal:
        comparison.difference("macro").interval()
    assert refusal.value.cause in repr(comparison)
    assert repr(comparison).count(say("comparison.excludes_zero", model="x")) == 2
    for view in (comparison._repr_html_(), comparison.plot().alt):
        assert say("intervals.none") in view
    missing = comparison.to_frame().isna()
    assert list(missing["macro"]) == [False] * 4 + [True] * 2
    assert missing.to_numpy().sum() == 2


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
