"""One learner's judged answers, whether they came as a hand-in or as a row of a table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ihkam.course import quiz
from ihkam.course.hand_in import Work, read_hand_in
from ihkam.reading.cells import bare, clean
from ihkam.wording import InputError, Phrase, listing, say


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


class Notice(NamedTuple):
    """Something in a file or a row that the teacher should know of."""

    place: str
    text: Phrase


def from_hand_ins(folder: Path, files: list[Path], notices: list[Notice]) -> Iterator[Paper]:
    """The papers, in the order in which they were written."""
    handed_in, questions = [], quiz.questions()
    for path in files:
        place = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        try:
            handed_in.append((place, read_hand_in(path)))
        except InputError as error:
            notices.append(Notice(place, say("mark.not_marked", why=error.message)))
    for place, done in sorted(handed_in, key=lambda pair: pair[1].written):
        for name, fault in done.unusable:
            notices.append(Notice(place, say("mark.part_left", name=name, why=fault.message)))
        work = {one.exercise.key: one for one in done.work}
        rounds = (
            [questions[at].check(answer).correct for at, answer in enumerate(answers or ())]
            for answers in (done.entry, done.exit)
        )
        yield Paper(clean(done.name) or place, place, done.learner, work, *rounds)


def each_learner_once(papers: list[Paper], notices: list[Notice]) -> list[Paper]:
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
            notices.append(Notice(paper.place, say("mark.repeated", place=kept.place)))
    for (kind, _), group in alike.items():
        for paper in group if len(group) > 1 else ():
            others = listing([one.place for one in group if one is not paper])
            notices.append(Notice(paper.place, say(f"mark.{kind}", name=paper.name, others=others)))
    return list(last.values())
