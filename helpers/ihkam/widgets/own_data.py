"""The learner's own predictions, explained as the ten items were."""

from typing import Any, NamedTuple

import ipywidgets
import traitlets

from ihkam.matrix import ConfusionMatrix
from ihkam.reading.readers import FileMatrix
from ihkam.report import Report
from ihkam.score import Score
from ihkam.views import markup
from ihkam.views.markup import Html, View, callout, code_block, html, line, note, page, tag
from ihkam.views.matrix import MOST_COLUMNS
from ihkam.views.working import average_name, metric_name
from ihkam.widgets.display import Live, button, on_change, on_enter, passage, row, styled
from ihkam.widgets.own_data_reading import Picker, ReadingForm
from ihkam.wording import InputError, Phrase, entry, language, refusal, say, speaking
from ihkam.wording.phrases import as_written
from ihkam.working import AVERAGES, METRICS, Recipe, checked_recipe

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


class _Notice(ipywidgets.Valid):  # type: ignore[misc]
    """A copy of an upload's value, which the browser sends first and without the contents."""

    files = traitlets.List[Any]().tag(sync=True)


class OwnData(Live):
    """`matrix`, `report` and `score` are always those of the result on screen."""

    def __init__(self, start: Given, metric: str, average: str) -> None:
        self._given = self._scored = start  # What was last chosen, and what the result is of.
        self._matrix: ConfusionMatrix | None = None
        self.path = styled(ipywidgets.Text(description=say("own_data.source.path")), "path")
        on_enter(self.path, self.read_path)
        self.cells = styled(ipywidgets.Textarea(description=say("own_data.source.cells")), "cells")
        self.cells.rows = 2
        self._upload = ipywidgets.HBox()
        self._new_upload()
        self.reading = ReadingForm(self._read)
        self.metric, self.average = Picker("metric", self._show), Picker("average", self._show)
        self.metric.offer([(metric_name(Recipe(name)), name) for name in METRICS], metric)
        self.average.offer([(average_name(name), name) for name in AVERAGES], average)
        self.message, self.saved, self.result = (ipywidgets.HTML() for _ in range(3))
        export = button(say("own_data.export"), self.export)
        controls = [
            row(self._upload, self.path, button(say("own_data.source.open"), self.read_path)),
            row(self.cells, button(say("own_data.source.read"), self.read_cells)),
            passage(note(say("own_data.source.limit"))),
            self.reading.widget,
            row(self.metric.widget, self.average.widget, export),
            self.message,
            self.reading.questions,
            self.saved,
        ]
        self.widget = ipywidgets.VBox([styled(ipywidgets.VBox(controls), "own-data"), self.result])
        self.load(start)

    @property
    def matrix(self) -> ConfusionMatrix:
        if self._matrix is None:
            raise refusal("own_data.nothing_yet")
        return self._matrix

    @property
    def report(self) -> Report:
        return self.matrix.report(self.metric.value)

    @property
    def score(self) -> Score:
        score: Score = self.matrix.score(self.metric.value, self.average.value)
        return score

    def load(self, given: Given) -> None:
        self._given = given
        self.reading.start_over(given.source)
        self._read()

    def read_path(self) -> None:
        # Windows copies a path with quotation marks around it.
        if path := self.path.value.strip().strip("\"'"):
            self.load(named(path))
        else:
            self._warn(say("own_data.source.no_path"))

    def read_cells(self) -> None:
        if self.cells.value.strip():
            self.load(Given(self.cells.value + "\n", say("own_data.source.pasted"), is_pasted=True))
        else:
            self._warn(say("own_data.source.no_cells"))

    def export(self) -> None:
        try:
            exported = self.report.export(sentence=self._sentence, notes=self._about)
        except InputError as error:
            self.saved.value = _alert(error.message)
        else:
            source = say("own_data.exported_of", title=self._scored.title)
            self.saved.value = _alert(exported.markup, source, ok=True)

    def static_view(self) -> View:
        lines = () if self._matrix is None else (self._scored.title, self._sentence, self.report)
        return View(Html(self.result.value), "\n".join(map(format, lines)))

    def _new_upload(self) -> None:
        """A button serves once: it ignores the same file again, and hangs after one too large."""
        upload = ipywidgets.FileUpload(description=say("own_data.source.upload"))
        ipywidgets.jsdlink((upload, "value"), (notice := _Notice(), "files"))
        announced = speaking(language())(self._announced)
        notice.observe(lambda change: announced(change.new), "files")
        self._upload.children = [on_change(upload, lambda: self._arrived(upload.value))]

    def _announced(self, files: list[dict[str, Any]]) -> None:
        if files and files[0]["size"] > LARGEST_UPLOAD:
            size = f"{files[0]['size'] / 10**6:,.1f}"
            self._warn(say("own_data.source.too_large", name=files[0]["name"], size=size))
            self._new_upload()
        elif files:
            self._progress(0)

    def _arrived(self, files: tuple[Any, ...]) -> None:
        if files:
            self._new_upload()
            self.load(named(files[0]["name"])._replace(source=files[0]))

    def _read(self) -> None:
        matrix = self._given.source
        if not isinstance(matrix, ConfusionMatrix):
            try:
                matrix = self.reading.read(self._progress)
            except InputError as error:
                unread = say("own_data.unread", title=self._given.title)
                self._warn(unread, *self.reading.ask(error))
                return
        self._matrix, self._scored = matrix, self._given
        notes = matrix.origin.notes() if isinstance(matrix, FileMatrix) else []
        self._about = [say("own_data.of", title=self._given.title), *notes]
        options = (f"{name}={value!r}" for name, value in self.reading.arguments().items())
        arguments = ", ".join([repr(self._given.path), *options])
        self._call = f"ihkam.{self.reading.kind.value.__name__}({arguments})"
        fits = len(matrix.labels) <= MOST_COLUMNS
        counts = matrix.view().markup if fits else _inner(matrix.plot())
        self._counts = html(_heading("matrix"), counts)
        self._show()
        self.message.value = ""

    def _show(self) -> None:
        if self._matrix is None:
            return
        report, self._sentence = self.report, self.score.sentence()
        # Macro is where the gap starts, so the other end is the chosen average or the next one.
        gap = report.gap("macro", "micro" if self.average.value == "micro" else "weighted")
        self.result.value = page(
            line(tag("b", self._about[0])),
            *map(note, self._about[1:]),
            callout(self._sentence.markup, colour=markup.BLUE),
            _heading("scores"),
            _inner(report),
            _heading("gap"),
            _inner(gap),
            _inner(self.matrix.plot_weights(self.metric.value)),
            self._counts,
            self._as_code(),
            class_="ihkam-result",
        )
        self.saved.value = ""
        self.refresh_static_view()

    def _as_code(self) -> Html:
        """The call that repeats this reading, since the controls do not outlive the kernel."""
        if self._scored.path is None:
            return note(say("own_data.not_kept")) if self._scored.is_pasted else Html()
        chosen = f"metric={self.metric.value!r}, average={self.average.value!r}"
        code = f"mine = ihkam.own_data(\n    {self._call},\n    {chosen},\n)\nmine"
        return html(note(say("own_data.as_code")), code_block(code))

    def _progress(self, fraction: float) -> None:
        text = say("files.progress", percent=f"{fraction:.0%}")
        self.message.value = page(line(tag("meter", value=f"{fraction:.2f}"), Html(" "), text))

    def _warn(self, *remarks: Phrase) -> None:
        kept = None if self._matrix is None else say("own_data.kept", title=self._scored.title)
        self.message.value = _alert(*filter(None, (*remarks, kept)))


def own_data(source: Any = None, metric: str = "precision", average: str = "macro") -> OwnData:
    """Upload, name or paste your own results, and have them explained.

    It opens on `source`, which is a matrix or anything that `read_predictions` takes, or else on
    a made-up example.
    """
    checked = checked_recipe(metric, str(average))
    return OwnData(example() if source is None else named(source), checked.metric, average)


def example() -> Given:
    """Made-up messages to a shop, as the cells of a spreadsheet."""
    teams = entry("own_data.example.teams")
    lines = ["\t".join(entry("own_data.example.columns"))]
    for actual, counts in zip(teams, EXAMPLE, strict=True):
        for predicted, count in zip(teams, counts, strict=True):
            lines += [f"{len(lines) + at}\t{actual}\t{predicted}" for at in range(count)]
    return Given("\n".join(lines), say("own_data.example.title"))


def named(source: Any) -> Given:
    """Anything that the readers take."""
    is_path = hasattr(source, "__fspath__") or (isinstance(source, str) and "\n" not in source)
    if is_path:
        return Given(source, as_written(str(source)), str(source))
    if isinstance(source, FileMatrix) and source.origin.name:
        return Given(source, as_written(source.origin.name))
    return Given(source, say("own_data.source.passed"))


def _alert(first: object, *rest: object, ok: bool = False) -> Html:
    lines = (line(*(() if ok else (Html("⚠ "),)), first), *map(line, rest))
    box = callout(*lines, colour=markup.GREEN if ok else markup.ORANGE)
    return page(tag("div", box, role="alert"))


def _heading(name: str) -> Html:
    look = f"font-size:1.1em;font-weight:bold;margin-top:1em;border-bottom:{markup.RULE}"
    return line(say(f"own_data.heading.{name}"), style=look)


def _inner(view: Any) -> Html:
    return Html(view._repr_html_())
