"""The file that a learner hands in: raw answers, to be judged again. See docs/formats.md."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ihkam.course import bank
from ihkam.exercises.choice import Picks, choice
from ihkam.exercises.exercise import Exercise, Verdict, name_of
from ihkam.exercises.practice import key_of_problem, practice
from ihkam.exercises.question import question_from
from ihkam.exercises.saved import Attempt, Progress, Store, plain_data, progress_from, saved_keys
from ihkam.wording import InputError, language, refusal

FORMAT, VERSION = "ihkam-hand-in", 1
LARGEST = 1_000_000  # Bytes.
LONGEST_NAME = 100
ROUNDS = ("entry", "exit")
RIGHT = ("first", "hinted", "later", "shown", "undated")
OUTCOMES = (*RIGHT, "wrong", "unreadable", "blank")
SKIPPED = 5  # Drill problems that a learner may have passed over.
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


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
    """A round is None unless it was handed in. `unusable` names each part that cannot be read."""

    name: str
    learner: str
    written: datetime
    work: list[Work]
    entry: Picks | None
    exit: Picks | None
    unusable: list[tuple[str, InputError]]


def heading(exercise: Exercise) -> dict[str, Any]:
    """An exercise's record in the file, apart from what the learner did."""
    return {"name": exercise.name, "problem": exercise.problem}


def gathered(name: str, learner: str) -> dict[str, Any]:
    """The content of the file, from the answers that are saved now in both languages."""
    written = datetime.now(UTC).isoformat(timespec="seconds")
    head = {"format": FORMAT, "version": VERSION, "name": name, "learner": learner}
    rounds = {part: bank.the_quiz().handed_in(f"quiz.{part}") for part in ROUNDS}
    return head | {"written": written, "exercises": list(_saved_records()), "quiz": rounds}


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
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise refusal("hand_in.later", version=version)
    kinds = {"name": str, "learner": str, "exercises": list, "quiz": dict}
    try:
        written = datetime.fromisoformat(data["written"]).astimezone()
    except _MALFORMED as error:
        raise refusal("hand_in.damaged") from error
    if version != VERSION or not all(isinstance(data.get(key), kinds[key]) for key in kinds):
        raise refusal("hand_in.damaged")
    found: dict[str, Work] = {}
    unusable, rounds = [], []
    for number, record in enumerate(data["exercises"], start=1):
        name = str(record.get("name", number) if isinstance(record, dict) else number)
        try:
            work = _work(name, progress_from(record))
            if found.setdefault(work.exercise.key, work) is not work:
                raise refusal("hand_in.repeated_record")
        except InputError as error:
            unusable.append((name, error))
        except _MALFORMED:
            unusable.append((name, refusal("hand_in.bad_record")))
    for part in ROUNDS:
        answers = bank.the_quiz().as_round(given := data["quiz"].get(part))
        rounds.append(None if None in answers else answers)
        if given is not None and None in answers:
            unusable.append((f"quiz-{part}", refusal("hand_in.bad_record")))
    entry, exit = rounds
    return HandIn(data["name"], data["learner"], written, [*found.values()], entry, exit, unusable)


def _saved_records() -> Iterator[dict[str, Any]]:
    keys = saved_keys()
    for key in sorted(keys):
        if name_of(key) not in bank.EXERCISES and not key.startswith(("question.", "choice.")):
            continue
        saved = Store(key).everywhere()
        if key.startswith("question.") and not saved.problem:
            # Format 1 did not say what was asked. Its drills' problems can be found by their key.
            seeds = range(1, 1 + SKIPPED + sum(one.startswith("question.") for one in keys))
            for seed, metric in product(seeds, (None, "precision")):
                if key_of_problem(seed, metric) == key:
                    saved = saved._replace(**heading(practice(seed, metric=metric)))
                    break
        if saved.attempts or saved.hints or saved.solution or saved.solved:
            kept = ("problem", "hints", "solution", "from_start")
            attempts = [dict(zip(Attempt._fields, one[:3], strict=False)) for one in saved.attempts]
            record = {"name": saved.name or name_of(key), "attempts": attempts}
            yield record | {field: getattr(saved, field) for field in kept}


def _work(name: str, progress: Progress) -> Work:
    problem = progress.problem
    exercise = bank.exercise(name) if problem is None else _rebuilt(json.dumps(problem), language())
    verdicts = [_judged(exercise, json.dumps(one.answer)) for one in progress.attempts]
    # A problem of one's own making cannot pass under the name of a lesson's exercise.
    name = name if name.startswith("practice-") else exercise.name
    return Work(name, exercise, progress, verdicts)


@lru_cache(maxsize=4096)
def _rebuilt(problem: str, language: str) -> Exercise:
    data = json.loads(problem)
    if data["kind"] == "choice":
        return choice(data["prompt"], dict(data["options"]), right=data["right"])
    return question_from(data)


@lru_cache(maxsize=4096)
def _judged(exercise: Exercise, answer: str) -> Verdict:
    return exercise.recheck(json.loads(answer))
