import pytest

from authoring.rtl import right_to_left


@pytest.mark.parametrize(
    ("prose", "kept_whole"),
    [
        ("الناتج 2 ÷ 5 = 0.4.", "2 ÷ 5 = 0.4"),
        ("الناتج (1 + 0.4) ÷ 2 ≈ 0.7، وهو قليل", "(1 + 0.4) ÷ 2 ≈ 0.7"),
        ("الناتج (أي 3 + 2) كبير", "3 + 2"),
        ("الفرق -0.17 صغير", "-0.17"),
        ("| أ | 19/30 |", "19/30"),
        ("المصفوفة `[[3,3],[0,2]]` هنا", "`[[3,3],[0,2]]`"),
        ("الكسر $a/b$ هنا", "$a/b$"),
        ("في الجدول TP = 6، وهو قليل", "TP = 6"),
        ("المقام TP + FP = 10.", "TP + FP = 10"),
        ("درجة Macro F1 ≈ 0.61 هنا", "Macro F1 ≈ 0.61"),
        ("قال Opitz & Burst ذلك", "Opitz & Burst"),
    ],
)
def test_left_to_right_pieces_are_isolated_whole(prose, kept_whole):
    assert f">{kept_whole}</span>" in right_to_left(prose)
    assert right_to_left(prose).count('dir="ltr"') == 1


def test_addresses_and_list_numbers_are_left_alone():
    assert "1. [الدرس](01-three-averages.ipynb)\n" in right_to_left(
        "1. [الدرس](01-three-averages.ipynb)"
    )


def test_a_loose_list_is_aligned_inside_its_markers():
    assert '- <span style="display:block;text-align:right">أ</span>' in right_to_left("- أ\n\n- ب")


@pytest.mark.parametrize("block", ["```\nx = 1 + 2\n```", "$$\nx = 1 + 2\n$$"])
def test_displayed_code_and_math_run_left_to_right_untouched(block):
    assert f'<div dir="ltr">\n\n{block}\n\n</div>' in right_to_left(f"نص\n\n{block}")
