"""Run `ihkam-mark`, and read what it wrote as a teacher would see it."""

import csv
import re
from html import unescape
from pathlib import Path

from ihkam.commands import mark


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def words_of(markup):
    return " ".join(unescape(re.sub("<[^>]+>", " ", re.sub("</?bdi>", "", markup))).split())


class Marked:
    def __init__(self, source, language="en"):
        out = Path(f"{source}-marks-{language}")
        mark.main([str(source), "--out", str(out), "--lang", language])
        header, *rows = read_csv(out / "marks.csv")
        self.rows = [dict(zip(header, row, strict=True)) for row in rows]
        self.csv = (out / "marks.csv").read_bytes()
        self.markup = (out / "class.html").read_text(encoding="utf-8").partition("<body>")[2]
        self.page = words_of(self.markup)

    def column(self, title):
        return {row["name"].lstrip("\u200e"): row[title] for row in self.rows}

    def counts(self, title):
        return {name: int(number) for name, number in self.column(title).items()}

    @property
    def in_sight(self):
        """The page before anything is unfolded."""
        markup = self.markup
        while "<details>" in markup:
            markup = re.sub(r"<details>(?:(?!<details>).)*?</details>", "", markup)
        return words_of(markup)
