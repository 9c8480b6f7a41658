"""Where the built notebooks are."""

from pathlib import Path

from ihkam.wording import LANGUAGES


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
