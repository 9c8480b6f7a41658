import copy
import math
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.stats import binomtest

import ihkam
from benchmarks.populations import answering, population, shares
from ihkam import ConfusionMatrix, InputError
from ihkam.arithmetic import counts_of, f_score, macro, micro, precision
from ihkam.wording import say
from ihkam.working import METRICS


@pytest.mark.parametrize(("hits", "errors"), [(3, 0), (0, 4), (2, 3), (700, 300)])
@pytest.mark.parametrize("level", [0.8, 0.95])
def test_a_single_ratio_gets_the_clopper_pearson_interval(hits, errors, level):
    exact = binomtest(hits, hits + errors).proportion_ci(level)
    score = ConfusionMatrix([[hits, 7], [errors, 5]]).precision()[0]
    assert score.interval(level) == pytest.approx(tuple(exact), abs=0.01)


def test_the_ends_are_plain_floats_that_never_change():
    score = ihkam.ten_items().precision("macro")
    ends = score.interval()
    assert [type(end) for end in ends] == [float, float]
    assert ends == score.interval() == (ends.low, ends.high)
    assert ends == pytest.approx((0.32, 0.88), abs=0.005)
    assert repr(pickle.loads(pickle.dumps(ends))) == repr(copy.deepcopy(ends)) == repr(ends)


def test_equal_scores_share_an_interval():
    matrix = ihkam.ten_items()
    micros = {matrix.score(metric, "micro").interval() for metric in METRICS}
    assert micros == {matrix.recall("weighted").interval()}


def test_errors_involving_a_class_left_out_still_count():
    ends = ihkam.ten_items().precision("micro", labels=["B", "C"]).interval()
    assert ends == pytest.approx(tuple(binomtest(3, 7).proportion_ci()), abs=0.01)


@pytest.mark.parametrize("zero_division", [0, 1, math.nan])
@pytest.mark.parametrize("cells", [[[3, 0], [2, 0]], [[3, 0], [0, 0]]])
def test_nothing_is_known_about_an_undefined_score(cells, zero_division):
    ends = ConfusionMatrix(cells).precision(zero_division=zero_division)[1].interval()
    assert ends == (0, 1)


def test_ten_times_the_items_narrow_it_by_the_root_of_ten():
    scores = (ConfusionMatrix(ihkam.ten_items().counts * n).f_score("macro") for n in (100, 1000))
    wide, narrow = (np.ptp(score.interval()) for score in scores)
    assert wide / narrow == pytest.approx(10**0.5, rel=0.05)


def test_many_small_classes_are_covered_although_their_mean_is_biased():
    cells = population(shares(1, 100), 0.8, "evenly")
    truth, random = macro(f_score, counts_of(cells)), np.random.default_rng(0)
    ends = []
    for _ in range(20):
        actual = random.choice(100, 500, p=cells.sum(axis=1))
        matrix = ConfusionMatrix.from_labels(actual, answering(cells)(actual, random))
        ends.append(matrix.f_score("macro").interval())
    low, high = np.transpose(ends)
    assert np.mean((low <= truth) & (truth <= high)) >= 0.9
    assert np.mean(high - low) < 0.5


@pytest.mark.parametrize(
    ("shape", "per_class", "metric", "average"),
    [("giant", 8, "precision", "weighted"), ("giant", 30, "f1", "macro"), (1, 30, "f1", "macro")],
)
def test_a_thousand_classes_are_covered(shape, per_class, metric, average):
    cells = population(shares(shape, 1000), 0.8, "evenly")
    truth = ConfusionMatrix((cells * 1e13).round()).score(metric, average)
    for seed in range(2):
        sample = np.random.default_rng(seed).multinomial(1000 * per_class, cells.ravel())
        low, high = ConfusionMatrix(sample.reshape(cells.shape)).score(metric, average).interval()
        assert low < truth < high < low + 0.35


@pytest.mark.parametrize("classes", [5, 20])
def test_one_rare_class_without_errors_is_still_doubted(classes):
    low, _ = ConfusionMatrix(np.diag([15] + [10_000] * (classes - 1))).recall("macro").interval()
    # A recall of 0.85 gives 15 of 15 about one time in eleven.
    assert low < 1 - 0.15 / classes


def test_keeping_only_the_actual_classes_allows_for_those_that_it_drops():
    cells = population(shares(2, 100), 0.8, "evenly")
    for seed in range(8):
        sample = np.random.default_rng(seed).multinomial(3000, cells.ravel()).reshape(cells.shape)
        kept = np.flatnonzero(sample.sum(axis=1))
        low, high = ConfusionMatrix(sample).precision("macro", labels=kept).interval()
        assert low < macro(precision, counts_of(cells).of(kept)) < high


def test_micro_over_only_the_actual_classes_allows_for_the_items_of_the_others():
    cells = population(shares(1.5, 1000), 0.5, "by size")
    for seed in range(6):
        sample = np.random.default_rng(seed).multinomial(3000, cells.ravel()).reshape(cells.shape)
        kept = np.flatnonzero(sample.sum(axis=1))
        low, high = ConfusionMatrix(sample).precision("micro", labels=kept).interval()
        assert low + 0.005 < micro(precision, counts_of(cells).of(kept)) < high


def mostly_singles(common=60):
    """One common class, and forty that turn up once."""
    actual = [0] * common + list(range(1, 41))
    return ConfusionMatrix.from_labels(actual, actual)


def test_a_sample_that_missed_most_classes_has_no_macro_interval(language):
    score = mostly_singles().f_score("macro")
    with pytest.raises(InputError) as refusal:
        score.interval()
    assert "41" in refusal.value.cause
    assert "labels=" in refusal.value.remedy
    assert "100" in repr(score.sentence())
    assert "95%" not in repr(score.sentence())
    picture = ihkam.plot_intervals({"thin": score, "ten": ihkam.ten_items().precision("macro")})
    assert f"thin: 1.00 ({say('intervals.none')})" in picture.alt
    assert say("intervals.plot.no_bar") in picture.alt


def test_the_remedies_of_that_refusal_work():
    matrix = mostly_singles()
    for score in (
        matrix.f_score("weighted"),
        matrix.f_score("micro"),
        matrix.f_score()[1],
        matrix.f_score("macro", labels=range(30)),
        mostly_singles(common=30 * 41 - 40).f_score("macro"),
    ):
        assert 0 < score.interval().low < 1
        assert "95%" in repr(score.sentence())


def test_a_sentence_does_not_pass_over_a_bad_level():
    with pytest.raises(InputError, match="level"):
        mostly_singles().f_score("macro").sentence(95)


def test_a_full_table_of_many_classes_needs_little_memory():
    score = ConfusionMatrix(1 + 900 * np.eye(400)).f_score("macro")
    tracemalloc.start()
    low, high = score.interval()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert low < score < high < low + 0.01
    assert peak < 60e6


@pytest.mark.parametrize("level", [95, 0.05, 0, 1, -1, math.nan, "0.95", None, True])
def test_a_bad_level_is_refused(level, language):
    with pytest.raises(InputError, match=r"level=0\.95"):
        ihkam.ten_items().recall("macro").interval(level)


def test_item_weights_are_refused_even_when_whole(language):
    matrix = ConfusionMatrix.from_labels([0, 1, 1], [0, 1, 0], sample_weight=[2, 1, 1])
    for score in (matrix.precision("macro"), matrix.precision()[0]):
        with pytest.raises(InputError) as refusal:
            score.interval()
        assert refusal.value.cause.key.removesuffix(".cause") == "intervals.item_weights"


def test_multilabel_has_intervals_for_classes_only(language):
    tags = ihkam.Multilabel([{"a", "b"}, {"a"}, {"b"}, {"a"}], [{"a"}, {"a", "b"}, {"a"}, set()])
    assert (
        tags.f_score()["a"].interval() == ConfusionMatrix([[2, 1], [1, 0]]).f_score()[0].interval()
    )
    assert "95%" in repr(tags.f_score()["a"].sentence())
    for average in tags.averages:
        with pytest.raises(InputError) as refusal:
            tags.f_score(average).interval()
        assert refusal.value.cause.key.removesuffix(".cause") == "intervals.multilabel"


def test_it_shows_the_score_and_the_level(language):
    ends = ConfusionMatrix([[3, 0], [0, 1]], ["<b>x</b>", "y"]).precision()["<b>x</b>"].interval()
    for part in ("&lt;b&gt;x&lt;/b&gt;", "95%", "0.29", "1.00"):
        assert f"<bdi>{part}</bdi>" in ends._repr_html_()
    assert ("إحكام" if language == "ar" else "precision of") in repr(ends)


def test_the_figure_writes_its_values_and_keeps_its_scale_growing_rightwards(language):
    matrix = ihkam.ten_items()
    rows = {"$5$": matrix.precision("macro"), "all": matrix.precision("micro")}
    picture = ihkam.plot_intervals(rows, title="ten")
    assert all(part in picture.alt for part in ("ten", "95%", "$5$: 0.63", "0.32", "all: 0.60"))
    assert picture.png.startswith(b"\x89PNG")
    [axes] = picture.figure.axes
    assert axes.get_xlim() == (0, 1)
    bars = [tuple(bar.get_segments()[0][:, 0]) for bar in axes.collections]
    assert bars == [score.interval() for score in rows.values()]


@pytest.mark.parametrize("rows", [{}, [0.5], {"a": 0.5}, dict.fromkeys(range(41))])
def test_the_figure_refuses_what_has_no_interval(rows, language):
    with pytest.raises(InputError) as refusal:
        ihkam.plot_intervals(rows)
    assert refusal.value.cause.key.removesuffix(".cause").startswith("intervals.plot.")
