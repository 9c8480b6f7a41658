"""Whatever is written is read back, from a short file (by csv) and a long one (by pandas)."""

import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ihkam import ConfusionMatrix, InputError, read_matrix, read_predictions

CLASSES = ["NA", "a,b", 'say "x"', "x;y", "رياضة", "رياضي"]
labels = st.sampled_from(CLASSES)
items = st.lists(st.tuples(st.text("xy \n\"'", max_size=5), labels, labels), min_size=1)
HEADER = "id,actual,predicted,w\n"
ROWS = '1,a,a,0.5\n"2, 3",b,a,2\n4,"b",b,1.25\n"5\n6",a,b,1\n'
# These rows weigh nothing. They fill the top of a file, which is always read row by row.
TOP = "0,a,b,0.0\n0,b,a,0\n" * 70


def written(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def outcome(text):
    try:
        matrix = read_predictions(text, weight="w")
    except InputError as error:
        return error.argument, error.rows
    return matrix.labels, matrix.counts.tolist()


@given(items, st.sampled_from(",;\t،"), st.sampled_from([1, 1500]))
def test_predictions_come_back(rows, separator, length):
    rows = rows * (length // len(rows) + 1)
    text = written([("text", "actual", "predicted"), *rows], separator)
    _, actual, predicted = zip(*rows, strict=True)
    expected = ConfusionMatrix.from_labels(actual, predicted, CLASSES)
    assert read_predictions(text, labels=CLASSES) == expected


@given(st.lists(st.tuples(st.integers(0, 3 * len(ROWS)), st.sampled_from(',"\n -1a')), max_size=3))
def test_damage_has_the_same_effect_on_a_long_file_as_on_a_short_one(typos):
    damaged = ROWS * 3
    for place, character in typos:
        damaged = damaged[:place] + character + damaged[place:]
    short = HEADER + TOP + damaged + ROWS + TOP
    assert outcome(short + TOP * 8) == outcome(short)


def test_blocks_may_end_inside_a_cell():
    random = np.random.default_rng(0)
    actual, predicted = random.choice(CLASSES, (2, 12_000)).tolist()
    texts = ("سطر\n\n" * lines for lines in random.integers(0, 60, 12_000))
    rows = [("actual", "text", "predicted"), *zip(actual, texts, predicted, strict=True)]
    assert read_predictions(written(rows, ","), quotes=True) == ConfusionMatrix.from_labels(
        actual, predicted
    )


@given(st.lists(st.integers(1, 5000), min_size=36, max_size=36), st.permutations(range(6)))
def test_a_matrix_comes_back_in_any_column_order(numbers, order):
    counts = [numbers[at : at + 6] for at in range(0, 36, 6)]
    rows = [["", *(CLASSES[at] for at in order)]]
    rows += [[name, *(row[at] for at in order)] for name, row in zip(CLASSES, counts, strict=True)]
    assert read_matrix(written(rows, ","), totals=False) == ConfusionMatrix(counts, CLASSES)
