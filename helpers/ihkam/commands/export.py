"""`ihkam-export`: the course as pages that check answers, offline and on a phone."""

from collections.abc import Sequence

from ihkam.commands.documents import write_pages
from ihkam.commands.pages.site import FIRST_PAGE, course_pages
from ihkam.commands.terminal import explaining, in_languages, parser_for

DEFAULT_FOLDER = "ihkam-pages"


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser_for("export", DEFAULT_FOLDER).parse_args(arguments)
    with explaining(options.lang):
        write_pages(options.folder, course_pages())
    print(in_languages(options.lang, "workshop.export.done", page=options.folder / FIRST_PAGE))
