"""Whatever is written is read back, wherever the blocks happen to end."""

import csv
import io
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from ihkam import ConfusionMatrix, InputError, read_matrix, read_predictions

CLASSES = ["NA", "a,b", 'say "x"', "x;y", "رياضة", "رياضي"]
labels = st.sampled_from(CLASSES)
separators = st.sampled_from(",;\t")
items = st.lists(st.tuples(st.text("xy \n\"'", max_size=5), labels, labels), min_size=1)


def written(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def outcome(text, smallest_fast_block, **options):
    with (
        patch.multiple("ihkam.reading.delimited", FIRST_BLOCK=30, BLOCK=40),
        patch("ihkam.reading.predictions.HEAD_ROWS", 2),
        patch("ihkam.reading.plain.SMALLEST_BLOCK", smallest_fast_block),
    ):
        try:
            matrix = read_predictions(text, **options)
        except InputError as error:
            return str(error)
    return matrix.labels, matrix.counts.tolist(), matrix.origin


@given(items, separators)
def test_predictions_come_back(rows, separator):
    text = written([("text", "actual", "predicted"), *rows], separator)
    _, actual, predicted = zip(*rows, strict=True)
    expected = ConfusionMatrix.from_labels(actual, predicted, CLASSES)
    assert read_predictions(text, labels=CLASSES) == expected
    assert outcome(text, 0, labels=CLASSES, separator=separator)[1] == expected.counts.tolist()


@given(st.lists(st.tuples(st.integers(60, 250), st.sampled_from(',"\n -1a')), max_size=3))
def test_the_fast_way_agrees_with_the_careful_way_on_damaged_files(typos):
    text = "id,actual,predicted,w\n" + '1,a,a,0.5\n"2, 3",b,a,2\n4,"b",b,1.25\n' * 7
    for place, character in typos:
        text = text[:place] + character + text[place:]
    assert outcome(text, 0, weight="w") == outcome(text, 10**9, weight="w")


@given(st.lists(st.integers(1, 5000), min_size=36, max_size=36), st.permutations(range(6)))
def test_a_matrix_comes_back_in_any_column_order(numbers, order):
    counts = [numbers[at : at + 6] for at in range(0, 36, 6)]
    rows = [["", *(CLASSES[at] for at in order)]]
    rows += [[name, *(row[at] for at in order)] for name, row in zip(CLASSES, counts, strict=True)]
    assert read_matrix(written(rows, ","), totals=False) == ConfusionMatrix(counts, CLASSES)
