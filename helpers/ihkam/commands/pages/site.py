"""Put the pages together: one for each notebook, and each language's whole course in one file."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from posixpath import normpath

import nbformat
from pygments.formatters import HtmlFormatter

from ihkam.commands.documents import document, style_sheet
from ihkam.commands.pages.cells import converted
from ihkam.commands.pages.parts import Part, fitted, text_of, when
from ihkam.commands.pages.pieces import packed
from ihkam.commands.pages.tasks import hand_in
from ihkam.commands.pages.verdicts import reading_rules
from ihkam.course.notebooks import course_folder, notebook_paths
from ihkam.views.markup import Html, html, tag
from ihkam.wording import LANGUAGES, say, speaking

FIRST_PAGE = Path("index.html")
START = "00-start"

Content = list[Html | Part]

_LINK = re.compile(r'<a href="([^":#]+)\.ipynb[^"]*"([^>]*)>(.*?)</a>', re.DOTALL)


def course_pages() -> dict[Path, str]:
    notebooks = {path: _content(path) for path in notebook_paths()}
    addresses = {path: f"../{path.with_suffix('.html').as_posix()}" for path in notebooks}
    pages = {}
    for code in LANGUAGES:
        ours = {path: content for path, content in notebooks.items() if path.parent.name == code}
        with speaking(code):
            one_file = tag("a", say("pages.one_file"), href=f"../ihkam-{code}.html", download="")
            for path, content in ours.items():
                links = [one_file, *_twin_links(path, notebooks)]
                pages[path.with_suffix(".html")] = _page(content, links, code, addresses)
            anchors = {path: f"#{path.stem}" for path in ours}
            pages[Path(f"ihkam-{code}.html")] = _page(_in_one_file(ours), [], code, anchors)
    (doorway,) = (content for path, content in notebooks.items() if not path.parent.name)
    with speaking("en"):
        below = {path: address.removeprefix("../") for path, address in addresses.items()}
        pages[FIRST_PAGE] = _page(doorway, [], "", below)
    return pages


def _content(path: Path) -> Content:
    """A page with anything to answer can be handed in by itself."""
    with speaking(path.parent.name or "en"):
        content = converted(nbformat.read(course_folder() / path, as_version=4).cells)
        kinds = {piece.kind for piece in content if isinstance(piece, Part)}
        return [*content, hand_in()] if kinds and "handIn" not in kinds else content


def _in_one_file(notebooks: Mapping[Path, Content]) -> Content:
    pieces: Content = []
    for path in sorted(notebooks, key=lambda path: path.stem != START):
        opening = Html(f'<article id="{escape(path.stem)}">')
        pieces += [opening, *notebooks[path], Html("</article>")]
    return pieces


def _twin_links(path: Path, notebooks: Mapping[Path, Content]) -> list[Html]:
    links = []
    for twin in notebooks:
        if twin.name == path.name and twin.parent.name not in ("", path.parent.name):
            with speaking(code := twin.parent.name):
                links.append(
                    tag("a", say("pages.language"), href=f"../{twin.as_posix()}", lang=code)
                )
    return links


def _page(content: Content, links: list[Html], folder: str, addresses: Mapping[Path, str]) -> str:
    """`addresses` says where each notebook is from here. A link to any other becomes plain text."""
    lookups: dict[str, object] = {}
    shown = []
    for piece in content:
        shown.append(piece.html(piece.name not in lookups) if isinstance(piece, Part) else piece)
        if isinstance(piece, Part):
            lookups[piece.name] = piece.lookup

    def relinked(link: re.Match[str]) -> str:
        address = addresses.get(Path(normpath(f"./{folder}/{link[1]}.ipynb")))
        return f'<a href="{address}"{link[2]}>{link[3]}</a>' if address else link[3]

    header = _header(links, bool(lookups)) if folder else Html()
    body = fitted(_LINK.sub(relinked, html(header, tag("main", *shown))))
    heading = re.search(r"<h1>(.*?)</h1>", body)
    title = text_of(heading[1]) if heading else "ihkam"
    if not lookups:
        return document(title, _style(), body)
    data = packed({"reading": reading_rules(), "lookups": lookups})
    tables = tag("script", data, type="application/json", id="lookups")
    return document(title, _style(), body, tables, script=style_sheet("pages/pages.js"))


def _header(links: list[Html], has_tasks: bool) -> Html:
    navigation = tag("nav", tag("a", say("pages.start"), href=f"{START}.ipynb"), *links)
    notices = html(
        tag("p", say("pages.no_script"), class_="notice still"),
        when("unsaved", tag("p", say("pages.unsaved"), class_="notice")),
    )
    return tag("header", navigation, notices if has_tasks else Html())


@cache
def _style() -> str:
    light, dark = (
        "\n".join(HtmlFormatter(style=name).get_token_style_defs(".code"))
        for name in ("xcode", "github-dark")
    )
    return (
        f"{style_sheet('pages/pages.css')}"
        f"@media print, (prefers-color-scheme: light) {{{light}}}"
        f"@media screen and (prefers-color-scheme: dark) {{{dark}}}"
    )
