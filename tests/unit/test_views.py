import re
import warnings
from fractions import Fraction

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text

import ihkam
from ihkam.views.values import decimal, equals

AWKWARD = ["<b>x</b>", "$5$", "`{x}`"]


def awkward():
    return ihkam.ConfusionMatrix(ihkam.ten_items().counts, AWKWARD)


def pictures(m):
    scores = {m.labels[0]: m.precision(), "_hidden": m.recall()}
    return [
        m.plot(column=m.labels[1]),
        m.plot_weights(),
        ihkam.plot_bars(scores),
        ihkam.plot_lines(scores),
    ]


@pytest.mark.parametrize(
    ("number", "text"),
    [(0.1 + 0.2, "= 0.3"), (Fraction(2, 3), "≈ 0.66667"), (100, "= 100"), (0.000005, "≈ 0.00001")],
)
def test_rounding_is_marked(number, text):
    assert equals(number) == text


def test_a_half_rounds_up_as_on_paper():
    assert (decimal(0.625, 2), decimal(-0.125, 2), decimal(2.5, 0)) == ("0.63", "-0.13", "3")


def test_class_names_stay_text_in_html(language):
    m = awkward()
    verdict = ihkam.question(m, "precision", "micro", labels=AWKWARD[:2]).check(0.6)
    views = [m, m.report(), m.precision(), m.precision("macro"), verdict, *pictures(m)[:2]]
    for view in (*views, ihkam.table({"a": m.precision()}), m.recall("macro").sentence()):
        markup = view._repr_html_()
        assert "<b>x" not in markup
        assert "&lt;b&gt;x&lt;/b&gt;" in markup
        assert "<code>" not in markup


def test_figures_draw_names_as_text_with_every_glyph(language):
    with warnings.catch_warnings(), plt.rc_context({"font.family": "serif"}):
        warnings.simplefilter("error")
        for picture in (*pictures(awkward()), *pictures(ihkam.ten_items())):
            assert picture.png.startswith(b"\x89PNG")
            assert not any(text.get_parse_math() for text in picture.figure.findobj(Text))
    assert plt.get_fignums() == []


def test_the_first_class_is_where_reading_starts(language):
    m = ihkam.ten_items()
    for picture in (m.plot(), m.plot_weights()):
        assert picture.figure.axes[0].xaxis_inverted() == (language == "ar")


def test_alternative_text_carries_the_argument():
    alt = ihkam.ten_items().plot_weights().alt
    assert re.findall(r"\(([\d, ]+)\)", alt) == ["1, 1, 1", "6, 3, 1", "3, 5, 2"]
    assert "Column B: hits 2, predictions 5." in ihkam.ten_items().plot(column="B").alt


def test_a_table_of_ones_own_values():
    shown = ihkam.table({"score": {"a": 2 / 3, "b": Fraction(1, 3)}, "set": {"b": {"y", "x"}}})
    assert repr(shown).splitlines() == [
        "           score   set",
        "a        0.66667",
        "b  1/3 ≈ 0.33333  x, y",
    ]


@pytest.mark.parametrize("show", [ihkam.table, ihkam.plot_bars, ihkam.plot_lines])
def test_a_list_in_place_of_a_dict_is_explained(show):
    with pytest.raises(ihkam.InputError, match="dict"):
        show([1, 2])


def test_long_names_stand_once_and_their_columns_are_numbered():
    names = [f"a rather long name for class {letter}" for letter in "wxyz"]
    markup = ihkam.ConfusionMatrix([[1] * 4] * 4, names)._repr_html_()
    head, body = (re.sub("<[^>]*>", "", part) for part in markup.split("<tbody>"))
    assert "(1)(2)(3)(4)" in head and "long" not in head
    assert f"(4) {names[3]}" in body


def test_the_four_regions_of_a_class_are_marked_and_added_up(language):
    matrix = ihkam.ten_items()
    picture = matrix.plot(regions=matrix.labels[1])
    assert "TP = 2, FN = 1, FP = 3, TN = 4" in picture.alt
    marks = [text.get_text() for text in picture.figure.axes[0].texts]
    assert " ".join(filter(str.isupper, marks)).startswith("TN FP TN FN TP FN TN FP TN")
