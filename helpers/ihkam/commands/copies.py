"""Keep a learner's copy of the course up to date, without losing anything that they did."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ihkam.disk import digest, write_whole
from ihkam.wording import LANGUAGES, refusal

ASIDE = "set-aside"
_STAMP = "ihkam_copied"
Outcome = Literal["added", "updated", "kept", "outputs_aside", "newer_beside", "restored"]


class Copied(NamedTuple):
    """What became of one notebook. `other` is the newer lesson, or the file that was set aside."""

    path: Path
    outcome: Outcome
    other: Path | None = None


class Fingerprint(NamedTuple):
    """Hashes of what is written in a notebook's cells, and of that with all their outputs."""

    cells: str
    whole: str


class Notebook(NamedTuple):
    content: dict[str, Any]
    now: Fingerprint
    when_copied: Fingerprint | None


def course_folder() -> Path:
    """Inside the package when it came from a wheel; beside helpers/ in a checkout."""
    package = Path(__file__).parents[1]
    packed = package / "notebooks"
    return packed if packed.is_dir() else package.parents[1] / "notebooks"


def notebook_paths() -> list[Path]:
    """Every notebook, relative to the course's folder."""
    root = course_folder()
    folders = (root, *(root / language for language in LANGUAGES))
    return [path.relative_to(root) for folder in folders for path in sorted(folder.glob("*.ipynb"))]


def read_notebook(path: Path) -> Notebook | None:
    """None for a file that is not a notebook with something in it."""
    try:
        content = json.loads(path.read_bytes())
        cells, metadata = content["cells"], content["metadata"]
        texts = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in cells]
        # JupyterLab adds an empty cell when the last one is run.
        written = [(kind, text) for kind, text in texts if text]
        now = Fingerprint(_hash(written), _hash([cells, metadata.get("widgets")]))
        stamp = Fingerprint(**metadata[_STAMP]) if _STAMP in metadata else None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return Notebook(content, now, stamp) if written else None


def copy_course(course: Path, folder: Path) -> list[Copied]:
    copied = []
    for relative in notebook_paths():
        lesson = read_notebook(course / relative)
        if lesson is None:
            raise refusal("launch.damaged", path=course / relative)
        # A notebook with changed cells keeps its name, and the newer lesson takes the next one.
        offers = (_offer(lesson, folder, name) for name in _names(relative, "-new"))
        taken = next(filter(None, offers))
        if taken.path != relative:
            copied.append(Copied(relative, "newer_beside", taken.path))
        copied.append(taken)
    return copied


def _offer(lesson: Notebook, folder: Path, name: Path) -> Copied | None:
    """Have the lesson under this name, unless the learner has changed an older one there."""

    def write(outcome: Outcome, keep_old: bool = False) -> Copied:
        free = (one for one in _names(ASIDE / name, "-") if not (folder / one).exists())
        aside = next(free) if keep_old else None
        metadata = lesson.content["metadata"] | {_STAMP: lesson.now._asdict()}
        text = json.dumps(lesson.content | {"metadata": metadata}, ensure_ascii=False, indent=1)
        write_whole(folder / name, f"{text}\n".encode(), aside and folder / aside)
        return Copied(name, outcome, aside)

    if not (folder / name).exists():
        return write("added")
    if (copy := read_notebook(folder / name)) is None:
        return write("restored", keep_old=True)
    origin = copy.when_copied or _unstamped().get(name.as_posix(), Fingerprint("", ""))
    if origin.whole == copy.now.whole != lesson.now.whole:
        return write("updated")
    if lesson.now.cells in (copy.now.cells, origin.cells):
        return Copied(name, "kept")
    # Its outputs may be the only record of what was typed into a widget.
    return write("outputs_aside", keep_old=True) if origin.cells == copy.now.cells else None


def _names(first: Path, mark: str) -> Iterator[Path]:
    """With the mark `-new`: a, a-new1, a-new2…"""
    yield first
    yield from (first.with_stem(f"{first.stem}{mark}{number}") for number in count(1))


@cache
def _unstamped() -> dict[str, Fingerprint]:
    """The notebooks of version 0.1.0, which wrote no fingerprint into its copies."""
    listed = json.loads(Path(__file__).with_name("unstamped.json").read_bytes())
    return {name: Fingerprint(*hashes) for name, hashes in listed.items()}


def _hash(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True))
