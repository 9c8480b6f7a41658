"""The file that a learner hands in: raw answers, to be judged again. See docs/formats.md."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ihkam.course import bank, quiz
from ihkam.exercises.choice import choice
from ihkam.exercises.exercise import Exercise, name_of
from ihkam.exercises.practice import practice
from ihkam.exercises.question import question
from ihkam.exercises.quiz import Picks, as_round, handed_in
from ihkam.exercises.saved import Progress, Store, plain_data, progress_from, saved_keys
from ihkam.exercises.score_data import score_from
from ihkam.exercises.verdict import Verdict
from ihkam.wording import InputError, language, refusal

FORMAT, VERSION = "ihkam-hand-in", 1
LARGEST = 1_000_000  # Bytes.
LONGEST_NAME = 100
ROUNDS = ("entry", "exit")
RIGHT = ("first", "hinted", "later", "shown", "undated")
OUTCOMES = (*RIGHT, "wrong", "unreadable", "blank")
SKIPPED = 5  # Drill problems that a learner may have passed over.
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_practice = cache(practice)

# The name of each part of a hand-in that could not be read, and why.
Unusable = list[tuple[str, InputError]]


class Work(NamedTuple):
    """One learner's attempts at one exercise, with a verdict on each in the reader's language."""

    name: str
    exercise: Exercise
    progress: Progress
    verdicts: list[Verdict]

    @property
    def outcome(self) -> str:
        """One of `OUTCOMES`. An answer that could not be read is no try, and no mistake."""
        progress, tried = self.progress, False
        for attempt, verdict in zip(progress.attempts, self.verdicts, strict=True):
            if verdict.correct and (attempt.solution or tried):
                return "shown" if attempt.solution else "later"
            if verdict.correct:
                return "hinted" if attempt.hints else "first" if progress.from_start else "undated"
            tried = tried or verdict.status == "wrong"
        is_unread = any(verdict.status == "unreadable" for verdict in self.verdicts)
        return "wrong" if tried else "unreadable" if is_unread else "blank"


class HandIn(NamedTuple):
    """A round is None unless it was handed in."""

    name: str
    learner: str
    written: datetime
    work: list[Work]
    entry: Picks | None
    exit: Picks | None
    unusable: Unusable


def heading(exercise: Exercise) -> dict[str, Any]:
    """An exercise's record in the file, apart from what the learner did."""
    return {"name": exercise.name, "problem": exercise.problem}


def gathered(name: str, learner: str) -> dict[str, Any]:
    """The content of the file, from the answers that are saved now in both languages."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "learner": learner,
        "written": datetime.now(UTC).isoformat(timespec="seconds"),
        "exercises": list(_saved_records()),
        "quiz": {part: handed_in(f"quiz.{part}", quiz.questions()) for part in ROUNDS},
    }


def read_hand_in(path: str | Path) -> HandIn:
    """Read a file that came from anywhere. Nothing in it is run."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise refusal("hand_in.unopened", reason=error.strerror) from error
    if len(content) > LARGEST:
        raise refusal("hand_in.too_large", limit=f"{LARGEST:,}")
    try:
        data = plain_data(content)
    except ValueError as error:
        is_ours = FORMAT.encode() in content or not content
        raise refusal("hand_in.damaged" if is_ours else "hand_in.foreign") from error
    return hand_in_from(data)


def hand_in_from(data: Any) -> HandIn:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise refusal("hand_in.foreign")
    match data:
        case {"version": int(version)} if version > VERSION:
            raise refusal("hand_in.later", version=version)
        case {
            "version": 1,
            "name": str(name),
            "learner": str(learner),
            "written": str(written),
            "exercises": list(records),
            "quiz": dict(rounds),
        }:
            unusable: Unusable = []
            work = _all_work(records, unusable)
            entry, exit = (_round(rounds.get(part), f"quiz-{part}", unusable) for part in ROUNDS)
            return HandIn(name, learner, _moment(written), work, entry, exit, unusable)
    raise refusal("hand_in.damaged")


def _saved_records() -> Iterator[dict[str, Any]]:
    keys = saved_keys()
    for key in sorted(keys):
        if name_of(key) not in bank.BUILDERS and not key.startswith(("question.", "choice.")):
            continue
        saved = Store(key).everywhere()
        if key.startswith("question.") and not saved.problem:
            asked = sum(one.startswith("question.") for one in keys)
            saved = saved._replace(**_drill_heading(key, reach=asked + SKIPPED))
        if saved.attempts or saved.hints or saved.solution or saved.solved:
            yield {
                "name": saved.name or name_of(key),
                "problem": saved.problem,
                "attempts": [
                    {"answer": one.answer, "hints": one.hints, "solution": one.solution}
                    for one in saved.attempts
                ],
                "hints": saved.hints,
                "solution": saved.solution,
                "from_start": saved.from_start,
            }


def _drill_heading(key: str, reach: int) -> dict[str, Any]:
    """Format 1 did not say what was asked. Its drills' problems can be found again by their key."""
    drilled = (_practice(n + 1, metric=one) for n in range(reach) for one in (None, "precision"))
    return next((heading(problem) for problem in drilled if problem.key == key), {})


def _all_work(records: list[Any], unusable: Unusable) -> list[Work]:
    found: dict[str, Work] = {}
    for number, record in enumerate(records, start=1):
        name = str(record.get("name", number) if isinstance(record, dict) else number)
        try:
            work = _work(name, record)
        except InputError as error:
            unusable.append((name, error))
        except _MALFORMED:
            unusable.append((name, refusal("hand_in.bad_record")))
        else:
            if found.setdefault(work.exercise.key, work) is not work:
                unusable.append((name, refusal("hand_in.repeated_record")))
    return list(found.values())


def _work(name: str, record: dict[str, Any]) -> Work:
    progress = progress_from(record)
    if progress.problem is None:
        exercise = bank.exercise(name)
    else:
        exercise = _rebuilt(json.dumps(progress.problem), language())
    verdicts = [_judged(exercise, json.dumps(one.answer)) for one in progress.attempts]
    # A problem of one's own making cannot pass under the name of a lesson's exercise.
    name = name if name.startswith("practice-") else exercise.name
    return Work(name, exercise, progress, verdicts)


@lru_cache(maxsize=4096)
def _rebuilt(problem: str, language: str) -> Exercise:
    data = json.loads(problem)
    if data["kind"] == "choice":
        return choice(data["prompt"], dict(data["options"]), right=data["right"])
    return question(score_from(data), prompt=data["prompt"])


@lru_cache(maxsize=4096)
def _judged(exercise: Exercise, answer: str) -> Verdict:
    return exercise.recheck(json.loads(answer))


def _round(given: Any, name: str, unusable: Unusable) -> Picks | None:
    answers = as_round(given, quiz.questions())
    if given is not None and None in answers:
        unusable.append((name, refusal("hand_in.bad_record")))
    return None if None in answers else answers


def _moment(written: str) -> datetime:
    try:
        return datetime.fromisoformat(written).astimezone()
    except _MALFORMED as error:
        raise refusal("hand_in.damaged") from error
