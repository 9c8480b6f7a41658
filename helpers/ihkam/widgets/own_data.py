"""The learner's own predictions, explained as the ten items were."""

from typing import Any

import ipywidgets

from ihkam.matrix import ConfusionMatrix
from ihkam.reading.readers import FileMatrix
from ihkam.report import Report
from ihkam.score import Score
from ihkam.views import markup
from ihkam.views.markup import Html, View, callout, code_block, html, line, note, page, tag
from ihkam.views.matrix import MOST_COLUMNS
from ihkam.views.working import average_name, metric_name
from ihkam.widgets.display import Live, button, row, styled
from ihkam.widgets.own_data_reading import Picker, ReadingForm
from ihkam.widgets.own_data_source import Given, SourceForm, example, named
from ihkam.wording import InputError, Phrase, refusal, say
from ihkam.working import AVERAGES, METRICS, Recipe, checked_recipe


class OwnData(Live):
    """`matrix`, `report` and `score` are always those of the result on screen."""

    def __init__(self, start: Given, metric: str, average: str) -> None:
        self._given = self._scored = start  # What was last chosen, and what the result is of.
        self._matrix: ConfusionMatrix | None = None
        self._counts, self._call = Html(), ""
        self._about: list[Phrase] = []
        self._sentence = View(Html(), "")
        self.source = SourceForm(self.load, self._warn, lambda: self._progress(0))
        self.reading = ReadingForm(self._read)
        self.metric, self.average = Picker("metric", self._show), Picker("average", self._show)
        self.metric.offer([(metric_name(Recipe(name)), name) for name in METRICS], metric)
        self.average.offer([(average_name(name), name) for name in AVERAGES], average)
        self.message, self.saved, self.result = (ipywidgets.HTML() for _ in range(3))
        export = button(say("own_data.export"), self.export)
        controls = [
            self.source.widget,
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
        self.reading.start_over()
        self._read()

    def export(self) -> None:
        try:
            exported = self.report.export(sentence=self._sentence, notes=self._about)
        except InputError as error:
            self.saved.value = _alert(error.message)
        else:
            source = say("own_data.exported_of", title=self._scored.title)
            self.saved.value = _alert(exported.markup, source, ok=True)

    def static_view(self) -> View:
        text = (
            "" if self._matrix is None else f"{self._scored.title}\n{self._sentence}\n{self.report}"
        )
        return View(Html(self.result.value), text)

    def _read(self) -> None:
        given = self._given
        if isinstance(given.source, ConfusionMatrix):
            self._accept(given.source)
            return
        try:
            matrix = self.reading.read(given.source, self._progress)
        except InputError as error:
            unread = say("own_data.unread", title=given.title)
            self._warn(unread, *self.reading.ask(error, given.source))
        else:
            self._accept(matrix)

    def _accept(self, matrix: ConfusionMatrix) -> None:
        self._matrix, self._scored = matrix, self._given
        notes = matrix.origin.notes() if isinstance(matrix, FileMatrix) else []
        self._about = [say("own_data.of", title=self._given.title), *notes]
        options = (f"{name}={value!r}" for name, value in self.reading.arguments().items())
        arguments = ", ".join([repr(self._given.path), *options])
        self._call = f"ihkam.{self.reading.kind.value.__name__}({arguments})"
        fits = len(matrix.labels) <= MOST_COLUMNS
        counts = ConfusionMatrix.view(matrix).markup if fits else _inner(matrix.plot())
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

    def _warn(self, *remarks: Phrase | None) -> None:
        kept = None if self._matrix is None else say("own_data.kept", title=self._scored.title)
        self.message.value = _alert(*filter(None, (*remarks, kept)))


def own_data(source: Any = None, metric: str = "precision", average: str = "macro") -> OwnData:
    """Upload, name or paste your own results, and have them explained.

    It opens on `source`, which is a matrix or anything that `read_predictions` takes, or else on
    a made-up example.
    """
    checked = checked_recipe(metric, str(average))
    return OwnData(example() if source is None else named(source), checked.metric, average)


def _alert(first: object, *rest: object, ok: bool = False) -> Html:
    lines = (line(*(() if ok else (Html("⚠ "),)), first), *map(line, rest))
    box = callout(*lines, colour=markup.GREEN if ok else markup.ORANGE)
    return page(tag("div", box, role="alert"))


def _heading(name: str) -> Html:
    look = f"font-size:1.1em;font-weight:bold;margin-top:1em;border-bottom:{markup.RULE}"
    return line(say(f"own_data.heading.{name}"), style=look)


def _inner(view: Any) -> Html:
    return Html(view._repr_html_())
