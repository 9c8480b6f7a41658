"""Derive the course's dialect table: python -m authoring.dialects FOLDER

FOLDER holds ArSarcasm_train.csv and ArSarcasm_test.csv from github.com/iabufarha/ArSarcasm.
Only counts are written; no tweet leaves the folder.
"""

import argparse
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from ihkam.course.dialects import TABLE

FILES = ("ArSarcasm_train.csv", "ArSarcasm_test.csv")
CLASS_WEIGHTS = {"plain": None, "balanced": "balanced"}
# Handles, links and long numbers identify people, not dialects.
PERSONAL = r"\S*@\S+|https?://\S+|\d{7,}"


def count_table(folder: Path) -> pd.DataFrame:
    """How many test tweets have each combination of actual dialect and two predictions."""
    train, test = (_tweets(folder / name) for name in FILES)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=3, sublinear_tf=True)
    known, unseen = letters.fit_transform(train["tweet"]), letters.transform(test["tweet"])
    columns = {"actual": test["dialect"]}
    for name, class_weight in CLASS_WEIGHTS.items():
        model = LogisticRegression(class_weight=class_weight, max_iter=1000)
        columns[name] = model.fit(known, train["dialect"]).predict(unseen)
    return pd.DataFrame(columns).value_counts().sort_index().reset_index()


def _tweets(file: Path) -> pd.DataFrame:
    tweets = pd.read_csv(file, usecols=["dialect", "tweet"], dtype=object, keep_default_na=False)
    return tweets.assign(tweet=tweets["tweet"].str.replace(PERSONAL, " ", regex=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name in FILES:
        if not (folder / name).is_file():
            parser.error(f"{folder} has no {name}")
    table = count_table(folder)
    table.to_csv(TABLE, index=False, lineterminator="\n")
    print(f"{TABLE}: {len(table)} rows for {table['count'].sum():,} tweets")


if __name__ == "__main__":
    main()
