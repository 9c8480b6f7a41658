"""Where the learner's table comes from: an upload, a file's name, or pasted cells."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets
import traitlets

from ihkam.reading.readers import FileMatrix
from ihkam.views.markup import note, page
from ihkam.widgets.display import button, on_change, on_enter, row, styled
from ihkam.wording import Phrase, entry, language, phrase, say, speaking

# Jupyter's server closes the connection on a message of over 10 MiB, envelope included.
LARGEST_UPLOAD = 10 * 2**20 - 2**13
EXAMPLE = [
    [104, 9, 4, 2, 1],
    [6, 36, 5, 1, 0],
    [2, 5, 13, 0, 0],
    [4, 1, 0, 3, 0],
    [1, 1, 1, 0, 1],
]


class Given(NamedTuple):
    """What to read, what to call it, and how code would name it; None if it cannot."""

    source: Any
    title: Phrase
    path: str | None = None
    is_pasted: bool = False


def example() -> Given:
    """Made-up messages to a shop, as the cells of a spreadsheet."""
    teams = entry("own_data.example.teams")
    pairs = [
        (actual, predicted)
        for actual, counts in zip(teams, EXAMPLE, strict=True)
        for predicted, count in zip(teams, counts, strict=True)
        for _ in range(count)
    ]
    rows = [
        entry("own_data.example.columns"),
        *((str(at), *two) for at, two in enumerate(pairs, 1)),
    ]
    return Given("\n".join(map("\t".join, rows)), say("own_data.example.title"))


def named(source: Any) -> Given:
    """Anything that the readers take."""
    is_path = hasattr(source, "__fspath__") or (isinstance(source, str) and "\n" not in source)
    if is_path:
        return Given(source, phrase("{name}", name=source), str(source))
    if isinstance(source, FileMatrix) and source.origin.name:
        return Given(source, phrase("{name}", name=source.origin.name))
    return Given(source, say("own_data.source.passed"))


class _Notice(ipywidgets.Valid):  # type: ignore[misc]
    """A copy of an upload's value, which the browser sends first and without the contents."""

    files = traitlets.List[Any]().tag(sync=True)


class SourceForm:
    """Calls `chosen` with what to read, `warn` if nothing can be, and `started` on an upload."""

    def __init__(
        self,
        chosen: Callable[[Given], object],
        warn: Callable[[Phrase], object],
        started: Callable[[], object],
    ) -> None:
        self._chosen, self._warn, self._started = chosen, warn, started
        self.path = styled(ipywidgets.Text(description=say("own_data.source.path")), "path")
        on_enter(self.path, self.read_path)
        self.cells = styled(ipywidgets.Textarea(description=say("own_data.source.cells")), "cells")
        self.cells.rows = 2
        self._slot = ipywidgets.HBox()
        self._new_upload()
        self.widget = ipywidgets.VBox(
            [
                row(self._slot, self.path, button(say("own_data.source.open"), self.read_path)),
                row(self.cells, button(say("own_data.source.read"), self.read_cells)),
                ipywidgets.HTML(page(note(say("own_data.source.limit")))),
            ]
        )

    def read_path(self) -> None:
        # Windows copies a path with quotation marks around it.
        if path := self.path.value.strip().strip("\"'"):
            self._chosen(named(path))
        else:
            self._warn(say("own_data.source.no_path"))

    def read_cells(self) -> None:
        if self.cells.value.strip():
            self._chosen(
                Given(self.cells.value + "\n", say("own_data.source.pasted"), is_pasted=True)
            )
        else:
            self._warn(say("own_data.source.no_cells"))

    def _new_upload(self) -> None:
        """A button serves once: it ignores the same file again, and hangs after one too large."""
        upload = self.upload = ipywidgets.FileUpload(description=say("own_data.source.upload"))
        notice = self.notice = _Notice()
        ipywidgets.jsdlink((upload, "value"), (notice, "files"))
        announced = speaking(language())(self._announced)
        notice.observe(lambda change: announced(change.new), "files")
        on_change(upload, lambda: self._arrived(upload.value))
        self._slot.children = [upload]

    def _announced(self, files: list[dict[str, Any]]) -> None:
        if files and files[0]["size"] > LARGEST_UPLOAD:
            size = f"{files[0]['size'] / 10**6:,.1f}"
            self._warn(say("own_data.source.too_large", name=files[0]["name"], size=size))
            self._new_upload()
        elif files:
            self._started()

    def _arrived(self, files: tuple[Any, ...]) -> None:
        if files:
            self._new_upload()
            self._chosen(named(files[0]["name"])._replace(source=files[0]))
