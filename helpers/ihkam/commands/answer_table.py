"""The table of worksheet answers: written blank and as a key, and read back once filled in."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path

from ihkam.commands.papers import Notice, Paper
from ihkam.commands.sheets import Sheet
from ihkam.course import worksheet
from ihkam.course.hand_in import Work
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.saved import Attempt, Progress
from ihkam.exercises.verdict import Verdict, unreadable
from ihkam.reading.cells import FileRow, bare, shown, words_of
from ihkam.reading.source import open_table
from ihkam.reading.table import Options
from ihkam.recipe import AVERAGES
from ihkam.views.exports import spreadsheet, spreadsheet_text
from ihkam.wording import in_every_language, refusal, say, speaking
from ihkam.wording.typed import read_number

MOST_ROWS = 5000
_TITLES = ("sheet", "name", "code")
_TWO_SCRIPTS = re.compile("[A-Za-z][\u0600-\u06ff]|[\u0600-\u06ff][A-Za-z]")
_NUMBERED = re.compile(r"(\d\d?)[._ ]")
# What spreadsheets make of 3/7: 2027-03-07, 3/7/27, 07-Mar, Mar-07, or the day's serial number.
_DATE = re.compile(
    r"\d+([-/.]) ?\d+\1 ?\d+\b.*|\d\d?[-/. ]+[^\W\d]{3,9}\b[-/.\d ]*|[^\W\d]{3,9}[-/. ]+\d[\d, ]*"
    r"|[3-5]\d{4}"
)


def tables(sheets: Sequence[Sheet]) -> dict[str, str]:
    titles = [say(f"mark.columns.{title}") for title in _TITLES]
    header = [*titles, *worksheet.problems(sheets[0].code)]
    blank, key = [header], [header]
    for sheet in sheets:
        start = [str(sheet.number), spreadsheet_text(sheet.name), sheet.code]
        answers = worksheet.right_answers(sheet.code)
        blank.append(start + [""] * len(answers))
        key.append(start + answers)
    return {"answers.csv": spreadsheet(blank), "key.csv": spreadsheet(key)}


def from_table(path: Path, notices: list[Notice]) -> Iterator[Paper]:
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
            notices.append(Notice(tab or path.name, say("mark.no_header")))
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
                    notices.append(Notice(place, say("mark.bad_code", given=shown(code))))
            elif any(row.cells[len(header.cells) :]):
                notices.append(Notice(place, say("mark.long_row")))
            else:
                yield _paper(row, place, code, columns, notices)


def _columns(row: FileRow) -> dict[str, list[int]]:
    """If this row is the header: the places of our titles, and of each problem's number."""
    found: dict[str, list[int]] = {}
    for at, cell in enumerate(row.cells):
        numbered = _NUMBERED.match(cell)
        title = str(int(numbered[1])) if numbered else _known_titles().get(" ".join(words_of(cell)))
        found.setdefault(title or "", []).append(at)
    return found


@cache
def _known_titles() -> dict[str, str]:
    return {bare(text): one for one in _TITLES for text in in_every_language(f"mark.columns.{one}")}


def _paper(
    row: FileRow, place: str, code: str, columns: dict[str, list[int]], notices: list[Notice]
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
            notices.append(Notice(place, why))
    name, sheet = (cell(title, say(f"mark.columns.{title}")) for title in ("name", "sheet"))
    if _TWO_SCRIPTS.search(name):
        notices.append(Notice(place, say("mark.garbled", name=name)))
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
