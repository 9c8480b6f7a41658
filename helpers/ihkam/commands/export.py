"""`ihkam-export`: the course as pages that check answers, offline and on a phone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from posixpath import normpath

import nbformat
from pygments.formatters import HtmlFormatter

from ihkam.commands.copies import course_folder, notebook_paths
from ihkam.commands.documents import document, style_sheet, write_pages
from ihkam.commands.pages.cells import converted
from ihkam.commands.pages.parts import Part, fitted, packed, text_of, when
from ihkam.commands.pages.tasks import hand_in_part
from ihkam.commands.pages.verdicts import reading_rules
from ihkam.commands.terminal import explaining, in_languages, parser_for
from ihkam.views.markup import Html, html, tag
from ihkam.wording import LANGUAGES, say, speaking

FIRST_PAGE, START = Path("index.html"), "00-start"
Content = list[Html | Part]
_LINK = re.compile(r'<a href="([^":#]+)\.ipynb[^"]*"([^>]*)>(.*?)</a>', re.DOTALL)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("ihkam-export", "workshop.export", "ihkam-pages", "folder")
    options = parser.parse_args(arguments)
    with explaining(options.lang):
        write_pages(options.folder, dict(course_pages()))
    print(in_languages(options.lang, "workshop.export.done", page=options.folder / FIRST_PAGE))


def course_pages() -> Iterator[tuple[Path, str]]:
    """One for each notebook, and each language's whole course in one file."""
    addresses = {path: path.with_suffix(".html").as_posix() for path in notebook_paths()}
    from_inside = {path: f"../{address}" for path, address in addresses.items()}
    for code, other in (LANGUAGES, LANGUAGES[::-1]):
        ours = [path for path in addresses if path.parent.name == code]
        other_language, whole = speaking(other)(say)("pages.language"), Content()
        with speaking(code):
            one_file = tag("a", say("pages.one_file"), href=f"../ihkam-{code}.html", download="")
            for path in sorted(ours, key=lambda path: path.stem != START):
                content, links = _content(path), [one_file]
                if (twin := Path(other, path.name)) in addresses:
                    links.append(tag("a", other_language, href=f"../{twin.as_posix()}", lang=other))
                yield path.with_suffix(".html"), _page(content, links, code, from_inside)
                whole += [Html(f'<article id="{escape(path.stem)}">'), *content, Html("</article>")]
            anchors = {path: f"#{path.stem}" for path in ours}
            yield Path(f"ihkam-{code}.html"), _page(whole, [], code, anchors)
    with speaking("en"):
        yield FIRST_PAGE, _page(_content(Path("start.ipynb")), [], "", addresses)


def _content(path: Path) -> Content:
    """A page with anything to answer can be handed in by itself."""
    content = converted(nbformat.read(course_folder() / path, as_version=4).cells)
    kinds = {piece.kind for piece in content if isinstance(piece, Part)}
    return [*content, hand_in_part()] if kinds and "handIn" not in kinds else content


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

    top = [tag("nav", tag("a", say("pages.start"), href=f"{START}.ipynb"), *links)]
    if lookups:
        top.append(tag("p", say("pages.no_script"), class_="notice still"))
        top.append(when("unsaved", tag("p", say("pages.unsaved"), class_="notice")))
    header = tag("header", *top) if folder else Html()
    body = fitted(_LINK.sub(relinked, html(header, tag("main", *shown))))
    title = text_of(heading[1]) if (heading := re.search(r"<h1>(.*?)</h1>", body)) else "ihkam"
    if not lookups:
        return document(title, _style(), body)
    data = packed({"reading": reading_rules(), "lookups": lookups})
    tables = tag("script", data, type="application/json", id="lookups")
    return document(title, _style(), body, tables, script=style_sheet("pages/pages.js"))


@cache
def _style() -> str:
    style = style_sheet("pages/pages.css")
    for media, scheme, name in ("print,", "light", "xcode"), ("screen and", "dark", "github-dark"):
        rules = "\n".join(HtmlFormatter(style=name).get_token_style_defs(".code"))
        style += f"@media {media} (prefers-color-scheme: {scheme}) {{{rules}}}"
    return style
