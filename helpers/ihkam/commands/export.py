"""`ihkam-export`: the course as static pages, to read offline and on a phone."""

from collections.abc import Sequence
from pathlib import Path

from ihkam.commands.arguments import explaining, parser_for
from ihkam.commands.documents import write_pages
from ihkam.commands.pages import notebook_page
from ihkam.commands.terminal import in_languages
from ihkam.course.notebooks import notebook_paths

DEFAULT_FOLDER = "ihkam-pages"
FIRST_PAGE = Path("index.html")


def course_pages() -> dict[Path, str]:
    """Both languages, since each page links to its twin."""
    return {
        path.with_suffix(".html") if path.parent.name else FIRST_PAGE: notebook_page(path)
        for path in notebook_paths()
    }


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser_for("export", DEFAULT_FOLDER).parse_args(arguments)
    with explaining(options.lang):
        write_pages(options.folder, course_pages())
    print(in_languages(options.lang, "workshop.export.done", page=options.folder / FIRST_PAGE))
