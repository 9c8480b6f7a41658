"""Each learner's judged answers, from hand-ins or from the rows of a table of worksheet answers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from ihkam.course import worksheet
from ihkam.course.bank import the_quiz
from ihkam.course.hand_in import Work, read_hand_in
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, Verdict, unreadable
from ihkam.exercises.saved import Attempt, Progress
from ihkam.reading.cells import bare, clean, words_of
from ihkam.reading.delimited import FileRow, open_table
from ihkam.reading.options import Options, shown
from ihkam.wording import InputError, Phrase, in_every_language, listing, refusal, say, speaking
from ihkam.wording.typed import read_number
from ihkam.working import AVERAGES

MOST_ROWS = 5000
_TWO_SCRIPTS = re.compile("[A-Za-z][\u0600-\u06ff]|[\u0600-\u06ff][A-Za-z]")
_NUMBERED = re.compile(r"(\d\d?)[._ ]")
# What spreadsheets make of 3/7: 2027-03-07, 3/7/27, 07-Mar, Mar-07, or the day's serial number.
_DATE = re.compile(
    r"\d+([-/.]) ?\d+\1 ?\d+\b.*|\d\d?[-/. ]+[^\W\d]{3,9}\b[-/.\d ]*|[^\W\d]{3,9}[-/. ]+\d[\d, ]*"
    r"|[3-5]\d{4}"
)
_TITLES = {
    bare(text): one for one in worksheet.TITLES for text in in_every_language(f"mark.columns.{one}")
}
# What the teacher should know of a file or a row, under the name of that place.
Notices = list[tuple[str, Phrase]]


class Paper(NamedTuple):
    """`origin` tells one worksheet, or one copy of the course, from another."""

    name: str
    place: str
    origin: str
    work: dict[str, Work]
    # Whether each question of the quiz was answered rightly; empty if the round was not taken.
    entry: Sequence[bool] = ()
    exit: Sequence[bool] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.entry or self.exit or {*map(self.outcome, self.work)} - {"blank"})

    def outcome(self, exercise: str) -> str:
        return self.work[exercise].outcome if exercise in self.work else "blank"


def from_hand_ins(folder: Path, files: list[Path], notices: Notices) -> Iterator[Paper]:
    """The papers, in the order in which they were written."""
    handed_in = []
    for path in files:
        place = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        try:
            handed_in.append((place, read_hand_in(path)))
        except InputError as error:
            notices.append((place, say("mark.not_marked", why=error.message)))
    for place, done in sorted(handed_in, key=lambda pair: pair[1].written):
        for name, fault in done.unusable:
            notices.append((place, say("mark.part_left", name=name, why=fault.message)))
        work = {one.exercise.key: one for one in done.work}
        rounds = map(the_quiz().marked, (done.entry, done.exit))
        yield Paper(clean(done.name) or place, place, done.learner, work, *rounds)


def from_table(path: Path, notices: Notices) -> Iterator[Paper]:
    with open_table(path, Options()) as file:
        tabs = list(file.sheets or [None])
    for tab in tabs:
        # A few Arabic names among Latin codes are too little to tell the code page by.
        with speaking("ar"), open_table(path, Options(sheet=tab)) as file:
            rows = file.top(MOST_ROWS + 1)
        if len(rows) > MOST_ROWS:
            raise refusal("mark.too_long", most=f"{MOST_ROWS:,}")
        headers = {row.number: found for row in rows if "code" in (found := _columns(row))}
        if not headers:
            notices.append((tab or path.name, say("mark.no_header")))
            continue
        header = next(row for row in rows if row.number in headers)
        for row in rows:
            columns = headers[header.number]
            code = row.at(columns["code"][0]).lower()
            place = say("mark.row", number=row.number, tab=f" ({tab})" if len(tabs) > 1 else "")
            if row.number in headers:
                header = row
            elif not worksheet.is_code(code):
                if row.number > header.number or code:  # Above the header may stand a title.
                    notices.append((place, say("mark.bad_code", given=shown(code))))
            elif any(row.cells[len(header.cells) :]):
                notices.append((place, say("mark.long_row")))
            else:
                yield _paper(row, place, code, columns, notices)


def each_learner_once(papers: list[Paper], notices: Notices) -> list[Paper]:
    """Keep each learner's last paper that is not blank.

    Papers that only may be one learner's are all kept.
    """
    blank_first = sorted(papers, key=lambda paper: not paper.is_blank)
    last = {(paper.origin, bare(paper.name)): paper for paper in blank_first}
    alike = defaultdict(list)
    for paper in papers:
        kept = last[paper.origin, bare(paper.name)]
        if kept is paper:
            alike["one_name", bare(paper.name)].append(paper)
            alike["one_origin", paper.origin].append(paper)
        else:
            notices.append((paper.place, say("mark.repeated", place=kept.place)))
    for (kind, _), group in alike.items():
        for paper in group if len(group) > 1 else ():
            others = listing([one.place for one in group if one is not paper])
            notices.append((paper.place, say(f"mark.{kind}", name=paper.name, others=others)))
    return list(last.values())


def _columns(row: FileRow) -> dict[str, list[int]]:
    """If this row is the header: the places of our titles, and of each problem's number."""
    found = defaultdict(list)
    for at, cell in enumerate(row.cells):
        numbered = _NUMBERED.match(cell)
        title = str(int(numbered[1])) if numbered else _TITLES.get(" ".join(words_of(cell)), "")
        found[title].append(at)
    return found


def _paper(
    row: FileRow, place: str, code: str, columns: dict[str, list[int]], notices: Notices
) -> Paper:
    def cell(column: str, title: str) -> str:
        if len(columns.get(column, ())) != 1:
            raise refusal("mark.column", title=title)
        return row.at(columns[column][0])

    work = {}
    for number, (title, problem) in enumerate(worksheet.problems(code).items(), start=1):
        text = cell(str(number), title)
        verdict = _judged(problem, text)
        work[title] = Work(title, problem, Progress(attempts=(Attempt(text),)), [verdict])
        if verdict.status == "unreadable":
            why = say("mark.unread", title=title, given=shown(text), why=verdict.remarks[0])
            notices.append((place, why))
    name, sheet = (cell(title, say(f"mark.columns.{title}")) for title in ("name", "sheet"))
    if _TWO_SCRIPTS.search(name):
        notices.append((place, say("mark.garbled", name=name)))
    return Paper(name or say("mark.unnamed", number=sheet), place, code, work)


def _judged(problem: Exercise, text: str) -> Verdict:
    if _DATE.fullmatch(text):
        return unreadable(say("mark.date"))
    if text and isinstance(problem, Choice):
        named = [number for number, one in enumerate(AVERAGES, start=1) if _names(text, one)]
        return problem.check(*named) if len(named) == 1 else unreadable(say("mark.no_average"))
    typed = read_number(text)
    if typed and typed.places:
        # A spreadsheet pads with zeros that nobody typed: 63% comes back as 63.00%.
        return problem.check(Decimal(typed.value.numerator) / typed.value.denominator)
    return problem.check(text)


def _names(text: str, average: str) -> bool:
    spellings = bare("|".join(in_every_language(f"sentence.words.{average}")))
    return any(re.fullmatch(f"(ال)?({spellings})", word) for word in words_of(text))
