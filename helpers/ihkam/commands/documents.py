"""Pages that stand alone, and writing them without harming anyone's files."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path

from ihkam.disk import write_whole
from ihkam.views.markup import Html, tag
from ihkam.wording import direction, language, refusal


def document(title: str, style: str, *body: object, script: str = "") -> str:
    """A whole page in the current language, which loads nothing and runs only `script`."""
    policy = "default-src 'none'; base-uri 'none'; form-action 'none'; "
    policy += "img-src data:; style-src 'unsafe-inline'"
    if script:
        policy += f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
        body = (*body, tag("script", Html(script), type="module"))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("link", rel="icon", href="data:,"),
        tag("title", Html(escape(title))),
        tag("style", Html(style)),
    )
    root = tag("html", head, tag("body", *body), lang=language(), dir=direction())
    return f"<!doctype html>\n{root}\n"


def folded(title: object, *content: object, **attributes: object) -> Html:
    return tag("details", tag("summary", title), tag("div", *content), **attributes)


def style_sheet(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def write_pages(folder: Path, pages: Mapping[Path, str]) -> None:
    """Write every page, or none if one would replace a file that is not as we left it."""
    try:
        for relative in pages:
            path = folder / relative
            if path.exists() and not _is_ours(path):
                raise refusal("workshop.not_ours", path=path)
        for relative, text in pages.items():
            path, content = folder / relative, text.encode()
            if path.suffix == ".csv":
                write_whole(path, content)
                write_whole(_seal_beside(path), _seal(content))
            else:
                write_whole(path, content + _seal(content))
    except OSError as error:
        raise refusal("workshop.cannot_write", folder=folder, cause=error.strerror) from None


def remove_other_pages(folder: Path, pages: Mapping[Path, str], within: str) -> None:
    """From the subfolders called `within`, remove our unedited pages that are not among these."""
    for inner in {page.parent for page in pages if page.parent.name == within}:
        for path in (folder / inner).glob("*.html"):
            if path.relative_to(folder) not in pages and _is_ours(path):
                path.unlink()


def _seal(content: bytes) -> bytes:
    """A last line by which we know a page of ours that nobody has edited."""
    return f"<!-- ihkam {sha256(content).hexdigest()} -->\n".encode()


def _seal_beside(table: Path) -> Path:
    """A CSV file has no comments, so its seal is in a hidden file."""
    return table.with_name(f".{table.name}.seal")


def _is_ours(path: Path) -> bool:
    saved = path.read_bytes()
    if path.suffix == ".csv":
        return _seal_beside(path).exists() and _seal_beside(path).read_bytes() == _seal(saved)
    # Git on Windows may have changed the line ends of pages that are published from a repository.
    saved = saved.replace(b"\r\n", b"\n")
    content = saved[: -len(_seal(b""))]
    return saved == content + _seal(content)
