"""`ihkam-mark`: judge a class's raw answers again, and write its marks and a page to project."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ihkam.commands.class_page import class_page, title_of
from ihkam.commands.documents import write_pages
from ihkam.commands.papers import Notices, Paper, each_learner_once, from_hand_ins, from_table
from ihkam.commands.terminal import explaining, full_path, in_languages, parser_for
from ihkam.course.bank import EXERCISES
from ihkam.course.hand_in import OUTCOMES, RIGHT, Work
from ihkam.reading.options import shown
from ihkam.views.tables import spreadsheet, spreadsheet_text
from ihkam.wording import entry, refusal, say, speaking

MARKS, PAGE = Path("marks.csv"), Path("class.html")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("ihkam-mark", "workshop.mark", "ihkam-marks", "--out")
    parser.add_argument("source", type=full_path, metavar="SOURCE")
    options = parser.parse_args(arguments)
    source, notices = options.source, Notices()
    with explaining(options.lang), speaking(options.lang or "en"):
        papers = each_learner_once(list(_papers(source, options.folder, notices)), notices)
        papers.sort(key=lambda paper: _in_reading_order(paper.name))
        for notice in notices:
            print(*notice, sep=": ")
        if not papers:
            raise refusal("mark.nothing", source=source)
        exercises = _exercises(papers)
        marks = spreadsheet(_rows(papers, exercises, notices))
        write_pages(options.folder, {MARKS: marks, PAGE: class_page(papers, exercises, notices)})
    print(in_languages(options.lang, "mark.done", learners=len(papers), notices=len(notices)))
    print(options.folder / MARKS, options.folder / PAGE, sep="\n")


def _papers(source: Path, out: Path, notices: Notices) -> Iterator[Paper]:
    if source.is_dir():
        found = set(source.rglob("*")) - {out / MARKS, out / PAGE}
        files = sorted(path for path in found if _may_be_handed_in(path, source))
        return from_hand_ins(source, files, notices)
    if source.suffix.lower() == ".json":
        return from_hand_ins(source.parent, [source], notices)
    return from_table(source, notices)


def _may_be_handed_in(path: Path, folder: Path) -> bool:
    """Systems and editors leave hidden files and folders of their own."""
    *folders, name = path.relative_to(folder).parts
    is_hidden = any(part.startswith(".") for part in folders)
    is_hidden |= name.startswith(".") and path.suffix != ".json"
    return not is_hidden and (path.is_file() or not path.exists())


def _exercises(papers: Sequence[Paper]) -> dict[str, Work]:
    """Everything that anyone tried: the lessons' exercises in their order, then the others."""
    tried = {key: work for paper in papers for key, work in paper.work.items()}
    others = sorted({work.name for work in tried.values()} - set(EXERCISES), key=_in_reading_order)
    places = {name: at for at, name in enumerate([*EXERCISES, *others])}
    return dict(sorted(tried.items(), key=lambda pair: places[pair[1].name]))


def _in_reading_order(name: str) -> str:
    """So that practice-2 comes before practice-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())


def _rows(papers: list[Paper], exercises: dict[str, Work], notices: Notices) -> Iterator[list[Any]]:
    """The header, and a row for each learner."""
    noticed, titles = defaultdict(list), entry("mark.columns")
    for place, text in notices:
        noticed[place].append(text)
    counted = [say(f"mark.outcomes.{outcome}") for outcome in OUTCOMES]
    others = (titles[one] for one in ("entry", "exit", "place", "notices"))
    yield [
        titles["name"],
        titles["right"],
        *counted,
        *others,
        *map(_column_title, exercises.values()),
    ]
    for paper in papers:
        number = Counter(map(paper.outcome, exercises))
        yield [
            spreadsheet_text(paper.name),
            sum(number[outcome] for outcome in RIGHT),
            *(number[outcome] for outcome in OUTCOMES),
            *(sum(taken) if taken else "" for taken in (paper.entry, paper.exit)),
            *map(spreadsheet_text, (paper.place, " ".join(noticed[paper.place]))),
            *(_story(paper.work[key]) if key in paper.work else counted[-1] for key in exercises),
        ]


def _column_title(work: Work) -> str:
    """A teacher knows their own exercise by its words, not by the digest in its name."""
    prompt = (work.exercise.problem or {}).get("prompt")
    return spreadsheet_text(f"{work.name}: {shown(prompt)}") if prompt else title_of(work)


def _story(work: Work) -> str:
    """The outcome, then each answer with its mistake."""
    steps = []
    for attempt, verdict in zip(work.progress.attempts, work.verdicts, strict=True):
        answer, options = attempt.answer, getattr(work.exercise, "options", ())
        if type(answer) is int and 0 < answer <= len(options):
            answer = options[answer - 1]
        typed = "" if isinstance(answer, dict) else shown(str(answer))
        mistake = f"({verdict.explanation.title})" if verdict.status == "wrong" else ""
        steps.append(f"{typed} {mistake}".strip())
    if work.progress.solution:
        steps.append(say("mark.saw_solution"))
    outcome, story = say(f"mark.outcomes.{work.outcome}"), " | ".join(filter(None, steps))
    return f"{outcome}: {story}" if story else outcome
