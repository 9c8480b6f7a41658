"""Keep a learner's work, which a notebook file does not hold. The format is in docs/formats.md.

Each exercise has a small JSON file of its own, so two open notebooks never write over each other.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ihkam.disk import digest, write_whole
from ihkam.wording import LANGUAGES, Phrase, say

FOLDER = "my-answers"
SAVED_FORMAT = 2
DEEPEST = 10

# Each is called when an attempt has been saved.
watchers: list[Callable[[], object]] = []


class Attempt(NamedTuple):
    """A checked answer as it was given, with the help that had been seen before it."""

    answer: Any
    hints: int = 0
    solution: bool = False
    time: float = 0


class Progress(NamedTuple):
    """`draft` is what the form holds now, and `checked` whether its verdict is on show."""

    draft: Any = None
    checked: bool = False
    attempts: tuple[Attempt, ...] = ()
    hints: int = 0
    solution: bool = False
    solution_open: bool = False
    solved: bool = False
    from_start: bool = True  # False if there may have been attempts that were not kept.
    name: str = ""
    problem: Any = None


# Work that could not be written lasts as long as the kernel, so that it can still be handed in.
# Each is kept with what the file held then, since newer work in the file must not be written over.
_unsaved: dict[Path, tuple[Progress, Progress]] = {}


class LaterFormatError(OSError):
    """The file is a newer release's, which will want it back as it is."""


class Store:
    """The saved work under one key, beside the notebook. No method raises."""

    def __init__(self, key: str, **identity: Any) -> None:
        self.path = notebook_folder() / FOLDER / f"{key}.json"
        self.warning: Phrase | None = None
        self._copies = [folder / self.path.name for folder in _answer_folders()]
        self._identity = identity

    def load(self) -> Progress:
        saved = _read_or_blank(self.path)
        before, unsaved = _unsaved.get(self.path, (saved, saved))
        return unsaved if saved == before else saved

    def everywhere(self) -> Progress:
        """The attempts made and the help seen in both languages together."""
        found = [self.load(), *(_read_or_blank(path) for path in self._copies if path != self.path)]
        attempts = (attempt for one in found for attempt in one.attempts)
        return next((one for one in found if one != Progress()), Progress())._replace(
            attempts=tuple(sorted(attempts, key=lambda attempt: attempt.time)),
            hints=max(one.hints for one in found),
            solution=any(one.solution for one in found),
            solved=any(one.solved for one in found),
            from_start=all(one.from_start for one in found),
        )

    def update(self, **changes: Any) -> Progress:
        """Change some fields of what is saved now, which another panel may have written."""
        progress = self.load()._replace(**self._identity, **changes)
        try:
            self._write(progress)
            self.warning = None
            _unsaved.pop(self.path, None)
        except OSError as error:
            _unsaved[self.path] = _read_or_blank(self.path), progress
            cause = error.strerror or say("exercises.later_format")
            self.warning = say("exercises.not_saved", folder=FOLDER, cause=cause)
        return progress

    def attempt(self, answer: Any, right: bool = False, amend: bool = False) -> Progress:
        """Add an attempt, unless it only repeats the last. `amend` takes the last one back."""
        saved, seen = self.load(), self.everywhere()
        attempts = saved.attempts[:-1] if amend else saved.attempts
        if not attempts or attempts[-1].answer != answer:
            attempts += (Attempt(answer, seen.hints, seen.solution, time.time()),)
        progress = self.update(attempts=attempts, solved=saved.solved or right)
        for watcher in watchers:
            watcher()
        return progress

    def _write(self, progress: Progress) -> None:
        aside = None
        try:
            with suppress(FileNotFoundError):
                _read(self.path)
        except ValueError:
            names = (self.path.with_suffix(f".unreadable{number or ''}") for number in count())
            aside = next(name for name in names if not name.exists())
        attempts = [attempt._asdict() for attempt in progress.attempts]
        content = {"format": SAVED_FORMAT, **progress._asdict(), "attempts": attempts}
        write_whole(self.path, json.dumps(content).encode(), aside)


def in_a_notebook() -> bool:
    return hasattr(_shell(), "kernel")


def notebook_folder() -> Path:
    """A kernel starts beside its notebook, and IPython remembers where, whatever `chdir` does."""
    return Path(_shell().starting_dir) if in_a_notebook() else Path.cwd()


def saved_keys() -> set[str]:
    folders = _answer_folders()
    paths = [*_unsaved, *(path for folder in folders for path in folder.glob("*.json"))]
    return {path.stem for path in paths if path.parent in folders}


def _answer_folders() -> list[Path]:
    """Where a copy of the course keeps answers: at its top, and in each language's folder."""
    here = notebook_folder()
    top = here.parent if here.name in LANGUAGES else here
    return [folder / FOLDER for folder in (top, *(top / code for code in LANGUAGES))]


def key_for(kind: str, *facts: object) -> str:
    """A key that is the same in every session for the same facts."""
    return f"{kind}.{digest(repr(facts))}"


def plain_data(content: bytes) -> Any:
    """JSON that is safe to show and to write again; ValueError for anything else."""
    with suppress(RecursionError):
        data = json.loads(content)
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        if _depth(data) <= DEEPEST:
            return data
    raise ValueError("nested too deeply")


def _attempt_from(data: Any) -> Attempt:
    match data:
        case {"answer": answer, "hints": int(hints), "solution": bool(solution)} if hints >= 0:
            return Attempt(answer, hints, solution, float(str(data.get("time", 0))))
    raise ValueError("not an attempt")


def progress_from(fields: Any) -> Progress:
    """A field that is left out has its default, and one that is given must be of its type."""
    given = {name: fields[name] for name in Progress._fields if name in fields}
    if isinstance(given.get("attempts"), list):
        given["attempts"] = tuple(map(_attempt_from, given["attempts"]))
    progress = Progress(**given)
    pairs = zip(progress, Progress(), strict=True)
    if any(type(value) is not type(blank) for value, blank in pairs if blank is not None):
        raise ValueError("a field of the wrong type")
    return progress._replace(hints=max(0, progress.hints))


def _read(path: Path) -> Progress:
    match data := plain_data(path.read_bytes()):
        case {"format": 1, "progress": dict(fields)}:
            # It kept only the last answer, and the help on show, which may have come before that.
            old = progress_from(fields)._replace(draft=fields.get("answer"), from_start=False)
            attempts = (Attempt(old.draft, old.hints, old.solution),) if old.checked else ()
            return old._replace(attempts=attempts, solution_open=old.solution)
        case {"format": 2}:
            return progress_from(data)
        case {"format": int(later)} if later > SAVED_FORMAT:
            raise LaterFormatError
    raise ValueError("not saved work")


def _read_or_blank(path: Path) -> Progress:
    try:
        return _read(path)
    except (OSError, ValueError):
        return Progress()


def _depth(data: Any) -> int:
    parts = list(data.values()) if isinstance(data, dict) else data
    return 1 + max(map(_depth, parts), default=0) if isinstance(parts, list) else 0


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
