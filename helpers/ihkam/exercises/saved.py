"""Keep what a learner enters in a widget, which a notebook file does not hold.

Each exercise has a small JSON file of its own, so two open notebooks never write over each other.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

FOLDER = "my-answers"
FORMAT = 1


@dataclass
class Progress:
    answer: Any = None
    checked: bool = False
    hints: int = 0
    solution: bool = False
    solved: bool = False


class Store:
    """The saved progress of one exercise, beside the notebook."""

    def __init__(self, key: str) -> None:
        self.path = Path.cwd() / FOLDER / f"{key}.json"

    def load(self) -> Progress:
        try:
            saved = json.loads(self.path.read_text(encoding="utf-8"))
            return Progress(**saved["progress"])
        except OSError:
            return Progress()
        except (ValueError, KeyError, TypeError):
            # Not ours to read, so it is set aside rather than written over.
            self.path.replace(self.path.with_suffix(".unreadable"))
            return Progress()

    def save(self, progress: Progress) -> None:
        text = json.dumps({"format": FORMAT, "progress": asdict(progress)}, ensure_ascii=False)
        self.path.parent.mkdir(exist_ok=True)
        draft = self.path.with_suffix(".new")
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.path)
