"""Pages that stand alone, and writing them without harming anyone's files."""

from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path

from ihkam.views.markup import Html, tag
from ihkam.wording import direction, language, refusal

_HEAD = Html(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
    '<link rel="icon" href="data:,">'
)


def document(title: str, style: str, *body: object) -> str:
    """A whole page in the current language, which loads nothing from anywhere."""
    head = tag("head", _HEAD, tag("title", Html(escape(title))), tag("style", Html(style)))
    root = tag("html", head, tag("body", *body), lang=language(), dir=direction())
    return f"<!doctype html>\n{root}\n"


def style_sheet(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def write_pages(folder: Path, pages: Mapping[Path, str]) -> None:
    """Write every page, or none if one would replace a file that is not as we left it."""
    try:
        for relative in pages:
            path = folder / relative
            if path.exists() and not _is_ours(path.read_bytes()):
                raise refusal("workshop.not_ours", path=path)
        for relative, text in pages.items():
            path = folder / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode() + _seal(text.encode()))
    except OSError as error:
        raise refusal("workshop.cannot_write", folder=folder, cause=error.strerror) from None


def _seal(content: bytes) -> bytes:
    """A last line by which we know a page of ours that nobody has edited."""
    return f"<!-- ihkam {sha256(content).hexdigest()} -->\n".encode()


def _is_ours(saved: bytes) -> bool:
    # Git on Windows may have changed the line ends of pages that are published from a repository.
    saved = saved.replace(b"\r\n", b"\n")
    content = saved[: -len(_seal(b""))]
    return saved == content + _seal(content)
