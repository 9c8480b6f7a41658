from collections import Counter

import pandas as pd
import pytest

import ihkam
from authoring.dialects import FILES, count_table


def test_the_table_gives_the_stated_figures(language):
    actual, plain, balanced = tweets = ihkam.dialects()
    sizes = Counter(actual).most_common()
    assert [size for _, size in sizes] == [1410, 479, 112, 105, 4]
    assert sizes[0][0] == {"ar": "الفصحى", "en": "MSA"}[language]
    assert sizes[-1][0] not in plain
    assert len(repr(tweets)) < 200
    comparison = ihkam.compare(actual, {"plain": plain, "balanced": balanced})
    scores = comparison.to_frame().loc["model"].round(3).to_numpy().tolist()
    assert scores == [[0.329, 0.710, 0.757], [0.438, 0.730, 0.718]]
    # The names sort differently in the two languages; the intervals must not notice.
    assert comparison.difference("macro").interval() == pytest.approx((-0.1581, -0.0088), abs=1e-4)


def test_only_counts_are_derived_and_handles_are_ignored(tmp_path):
    known = [("msa", "ماذا تريد @aaaaaaaa"), ("egypt", "عايز ايه @zzzzzzzz")] * 4
    unseen = [("msa", "ماذا @zzzzzzzz @zzzzzzzz")] * 2 + [("egypt", "عايز @aaaaaaaa")]
    for name, rows in zip(FILES, (known, unseen), strict=True):
        pd.DataFrame(rows, columns=["dialect", "tweet"]).to_csv(tmp_path / name, index=False)
    table = count_table(tmp_path)
    assert list(table) == ["actual", "plain", "balanced", "count"]
    assert table.to_numpy().tolist() == [["egypt"] * 3 + [1], ["msa"] * 3 + [2]]
