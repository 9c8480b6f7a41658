"""Exercises, drills, the quiz, the hand-in and lesson 1's inboxes, as parts of a page."""

from collections.abc import Mapping, Sequence
from itertools import chain, combinations_with_replacement, product
from typing import Any

from ihkam.commands.documents import folded
from ihkam.commands.pages.parts import Part, when
from ihkam.commands.pages.verdicts import verdicts
from ihkam.course.hand_in import FORMAT, LONGEST_NAME, ROUNDS, VERSION, heading
from ihkam.exercises.choice import Choice, Quiz
from ihkam.exercises.exercise import Exercise, name_of
from ihkam.exercises.question import Question
from ihkam.matrix import ConfusionMatrix
from ihkam.views.markup import Html, callout, html, line, note, tag
from ihkam.views.matrix import balance_html
from ihkam.views.values import decimal
from ihkam.views.working import average_name
from ihkam.widgets.hand_in import HandInForm
from ihkam.widgets.panel import Drill
from ihkam.widgets.rounds import ExitRound, Round
from ihkam.wording import say
from ihkam.wording.typed import LONGEST_NUMBER

PROBLEMS_IN_A_DRILL = 60


def part_for(shown: Any) -> Part | None:
    match shown:
        case Exercise():
            return _exercise(shown)
        case Drill():
            return _drill(shown)
        case Round():
            return _round(shown)
    return hand_in_part() if isinstance(shown, HandInForm) else None


def hand_in_part() -> Part:
    states = product(ROUNDS, ("taken", "open"))
    rounds = (when(f"{part} {state}", say(f"hand_in.{part}.{state}")) for part, state in states)
    name = _text_box(say("hand_in.your_name"), LONGEST_NAME, "auto")
    text = tag("textarea", readonly="", dir="ltr", aria_label=say("pages.hand_in.no_file"))
    progress = tag("div", class_="progress"), note(say("hand_in.key")), *rounds
    outcome = _status(
        when("nameless", callout(say("hand_in.name_first", most=LONGEST_NAME))),
        when("outdated", callout(say("hand_in.outdated"))),
        when("written", callout(say("pages.hand_in.written"), line(tag("a", dir="auto")))),
    )
    content = html(
        line(tag("b", say("hand_in.title"))),
        note(say("pages.hand_in.needs_script"), class_="still"),
        tag("div", *progress, line(say("pages.hand_in.holds")), class_="live"),
        tag("form", _row(name, _button("submit", "hand_in.write"))),
        outcome,
        when("written", folded(say("pages.hand_in.no_file"), say("pages.hand_in.copy"), text)),
        _row(_button("forget", "pages.hand_in.forget")),
    )
    file = {"format": FORMAT, "version": VERSION}
    return Part("handIn", "hand-in", content, {"file": file, "sure": say("pages.hand_in.sure")})


def inboxes(lesson: Mapping[str, Any]) -> Part:
    """The messages among a `lesson`'s variables, with every table that moving them can make."""
    teams, boxes = lesson["classes"], []
    start = ConfusionMatrix.from_labels(lesson["actual"], lesson["predicted"], labels=teams)
    cards: dict[object, list[Html]] = {team: [] for team in teams}
    items = zip(lesson["messages"], lesson["actual"], lesson["predicted"], strict=True)
    for text, actual, predicted in items:
        card = tag("b", say("pages.inboxes.belongs", team=actual)), tag("span", text)
        cards[predicted].append(tag("button", *card, data_row=teams.index(actual), disabled=""))
    for team in teams:
        title = say("pages.inboxes.inbox", team=team)
        boxes.append(tag("div", tag("b", title), *cards[team], role="group", aria_label=title))
    results, working = _results_and_working(start)
    markup = html(
        tag("p", say("pages.inboxes.tap"), class_="live"),
        tag("div", results, class_="averages", role="status"),
        tag("div", *boxes, class_="boxes"),
        _button("reset", "widgets.reset"),
        tag("div", working, class_="working"),
    )
    # Every way to share each team's messages among the inboxes.
    sendings = (combinations_with_replacement(teams, size) for size in start.class_counts.actual)
    tables = product(*([list(map(sent.count, teams)) for sent in ways] for ways in sendings))
    lookup = {
        ",".join(map(str, chain(*rows))): _results_and_working(ConfusionMatrix(rows, teams))
        for rows in tables
    }
    return Part("inboxes", "inboxes", markup, lookup)


def _results_and_working(matrix: ConfusionMatrix) -> list[Html]:
    averages = matrix.report("precision").first_metric
    results = [tag("div", say("pages.inboxes.averages"))]
    for one in averages:
        results += [
            tag("span", average_name(one.recipe.average), " ", tag("b", decimal(one.value)))
        ]
    return [html(*results), html(matrix.view().markup, balance_html(averages))]


def _exercise(exercise: Exercise) -> Part:
    name = tag("a", exercise.name, href=f"#{exercise.name}", dir="ltr", class_="name")
    task, total = html(name, exercise.task().markup), len(exercise.hints)
    hints = (
        folded(say("exercises.hint_number", number=number, total=total), hint, class_="hint")
        for number, hint in enumerate(exercise.hints, start=1)
    )
    solution = folded(say("exercises.show_solution"), exercise.worked().markup, class_="solution")
    if not isinstance(exercise, Choice | Question):
        needs = html(exercise.still_form().markup, callout(say("pages.needs_python")))
        return Part("still", exercise.name, html(task, needs, *hints, solution))
    options, box = Html(), _text_box(say("widgets.your_answer"), LONGEST_NUMBER, "ltr")
    if isinstance(exercise, Choice):
        options = _radio_buttons(exercise.prompt, exercise.options, "answer")
        box = Html()
    form = tag("form", options, _row(box, _button("submit", "exercises.check")))
    feedback = _status(tag("div", class_="verdict"), when("solved", note(say("exercises.solved"))))
    lookup = {"key": exercise.key, "heading": heading(exercise), **verdicts(exercise)}
    return Part("exercise", exercise.name, html(task, form, feedback, *hints, solution), lookup)


def _drill(drill: Drill) -> Part:
    problems = []
    for _ in range(PROBLEMS_IN_A_DRILL):
        problems.append(_exercise(drill.route.problem()))
        drill.route.step(1)
    steps = _row(*(_button(way, f"exercises.{way}") for way in ("previous", "next")))
    first = tag("div", problems[0].content, id=problems[0].name, tabindex=-1)
    lookup = [[problem.name, problem.content, problem.lookup] for problem in problems]
    return Part("drill", f"drill-{problems[0].name}", html(first, steps), lookup)


def _round(shown: Round) -> Part:
    quiz, fields, notices = shown.quiz, [], []
    for number, question in enumerate(quiz, start=1):
        fields.append(_radio_buttons(question.prompt, question.quiz_options, f"q{number}"))
        notices.append(when(f"blank {number}", callout(say("quiz.unanswered", number=number))))
    form = tag("form", quiz.prompted(fields), when("open", _row(_button("submit", "quiz.hand_in"))))
    if not isinstance(shown, ExitRound):
        endings = (when(end, callout(say(f"quiz.{end}"))) for end in ("kept", "shown", "too_late"))
        return Part("entryRound", name_of(shown.key), html(form, _status(*notices, *endings)))
    content = html(
        tag("div", callout(say("quiz.later")), _button("begin", "quiz.open"), data_when="shut"),
        when("begun", form),
        _status(*notices, tag("div", class_="results")),
        folded(say("pages.quiz_answers"), quiz.answers_html(), class_="still"),
    )
    lookup = {"results": _every_result(quiz), "right": [question.right for question in quiz]}
    return Part("exitRound", name_of(shown.key), content, lookup)


def _every_result(quiz: Quiz) -> Html:
    """The results of every pair of rounds at once; the script shows the lines that apply."""

    def variants(part: str, facts: Mapping[str, str]) -> Html:
        return html(*(when(f"{part} {fact}", content) for fact, content in facts.items()))

    marks: list[Mapping[str, str]] = []
    reasons = []
    for number, question in enumerate(quiz, start=1):
        answers = range(1, len(question.quiz_options) + 1)
        marks.append({f"{number} {one or 0}": question.mark_html(one) for one in (None, *answers)})
        why = {f"{number} {one}": question.reasons_html(one) for one in answers}
        reasons.append(variants("exit", why))
    totals = {f"right {number}": quiz.total(number) for number in range(len(quiz) + 1)}
    marks.append(totals | {"right none": quiz.total(None)})
    columns = [[variants(part, facts) for facts in marks] for part in ROUNDS]
    return quiz.results_layout(columns, reasons)


def _button(action: str, label_key: str) -> Html:
    """Whatever has the class `live` is hidden where no script runs."""
    kind = "submit" if action == "submit" else "button"
    return tag("button", say(label_key), type=kind, class_=f"live {action}")


def _text_box(label: object, longest: int, side: str) -> Html:
    # A phone's keypad for numbers has no slash and no percent sign, so it is not asked for.
    box = tag("input", type="text", name="answer", dir=side, maxlength=longest, autocomplete="off")
    return tag("label", label, box, class_="live")


def _radio_buttons(prompt: str, options: Sequence[str], field: str) -> Html:
    labels = []
    for number, text in enumerate(options, start=1):
        dot = tag("input", type="radio", name=field, value=number)
        labels.append(tag("label", dot, tag("span", text)))
    return tag("fieldset", *labels, aria_label=prompt)


def _row(*controls: Html) -> Html:
    return tag("div", *controls, class_="row live")


def _status(*content: Html) -> Html:
    """What a screen reader announces when it changes."""
    unsaved = when("unsaved", note(say("pages.unsaved")))
    return tag("div", *content, unsaved, role="status", tabindex=-1)
