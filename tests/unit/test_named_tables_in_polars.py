import re

import polars as pl
import pytest

import ihkam
from ihkam import ConfusionMatrix, InputError

TEN = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]
WORDS = pl.DataFrame({"actual": list("aaaaaabbbc"), "predicted": list("bbbaaabbcc")})
NUMBERS = WORDS.select(pl.all().replace_strict({"a": 0, "b": 1, "c": 2}))


@pytest.mark.parametrize("items", [WORDS, NUMBERS])
def test_a_pivot_is_matched_by_its_column_of_names(items):
    grouped = items.group_by("actual", "predicted", maintain_order=True).len()
    table = grouped.pivot("predicted", index="actual", values="len").fill_null(0)
    assert ConfusionMatrix(table) == ConfusionMatrix.from_labels(*items)


def test_a_table_without_names_is_read_by_position():
    assert ConfusionMatrix(pl.DataFrame(TEN, orient="row")) == ConfusionMatrix(TEN)


@pytest.mark.parametrize("table", [WORDS, NUMBERS.group_by("actual", "predicted").len()])
def test_a_list_is_given_a_line_that_works(table):
    with pytest.raises(InputError) as caught:
        ConfusionMatrix(table)
    line = re.search("`(.*)`", caught.value.remedy)[1]
    assert eval(line, {"ihkam": ihkam, "table": table}).counts.tolist() == TEN
