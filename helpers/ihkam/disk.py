"""Write files so that nothing is lost, and name things by their content."""

import os
import re
import unicodedata
from hashlib import sha256
from pathlib import Path


def write_whole(path: Path, content: bytes, old_to: Path | None = None) -> None:
    """Nothing is replaced, or moved to `old_to`, until all of the new file is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        if old_to:
            old_to.parent.mkdir(parents=True, exist_ok=True)
            path.rename(old_to)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def file_name_part(name: str) -> str:
    """A person's name, safe on any system. A vowel mark would otherwise cut a word in two."""
    letters = (one for one in unicodedata.normalize("NFC", name) if not unicodedata.combining(one))
    return "-".join(re.findall(r"\w+", "".join(letters)))[:40]


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
