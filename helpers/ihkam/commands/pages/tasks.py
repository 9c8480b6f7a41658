"""Exercises, drills, the quiz and the hand-in, as parts of a page."""

from typing import Any

from ihkam.commands.pages.parts import Part, button, folded, radio_buttons, text_box, when
from ihkam.commands.pages.verdicts import verdicts
from ihkam.course.hand_in import FORMAT, LONGEST_NAME, ROUNDS, VERSION, heading
from ihkam.exercises import quiz
from ihkam.exercises.choice import Choice
from ihkam.exercises.exercise import Exercise, name_of
from ihkam.exercises.question import Question
from ihkam.views.markup import Html, callout, html, line, note, tag
from ihkam.widgets.drill import Drill
from ihkam.widgets.hand_in import HandInForm
from ihkam.widgets.rounds import ExitRound, Round
from ihkam.wording import say
from ihkam.wording.typed import LONGEST_NUMBER

PROBLEMS_IN_A_DRILL = 60


def part_for(shown: Any) -> Part | None:
    match shown:
        case Exercise():
            return exercise_part(shown)
        case Drill():
            return _drill(shown)
        case Round():
            return _round(shown)
    return hand_in() if isinstance(shown, HandInForm) else None


def exercise_part(exercise: Exercise) -> Part:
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
    options, box = Html(), text_box(say("widgets.your_answer"), LONGEST_NUMBER, "ltr")
    if isinstance(exercise, Choice):
        options, box = radio_buttons(exercise.prompt, list(exercise.options)), Html()
    form = tag("form", options, _row(box, button("submit", say("exercises.check"))))
    feedback = _status(tag("div", class_="verdict"), when("solved", note(say("exercises.solved"))))
    lookup = {"key": exercise.key, "heading": heading(exercise), **verdicts(exercise)}
    return Part("exercise", exercise.name, html(task, form, feedback, *hints, solution), lookup)


def hand_in() -> Part:
    rounds = (
        when(f"{part} {state}", say(f"hand_in.{part}.{state}"))
        for part in ROUNDS
        for state in ("taken", "open")
    )
    name = text_box(say("hand_in.your_name"), LONGEST_NAME, "auto")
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
        tag("form", _row(name, button("submit", say("hand_in.write")))),
        outcome,
        when("written", folded(say("pages.hand_in.no_file"), say("pages.hand_in.copy"), text)),
        _row(button("forget", say("pages.hand_in.forget"))),
    )
    file = {"format": FORMAT, "version": VERSION}
    return Part("handIn", "hand-in", content, {"file": file, "sure": say("pages.hand_in.sure")})


def _drill(drill: Drill) -> Part:
    problems = []
    for _ in range(PROBLEMS_IN_A_DRILL):
        problems.append(exercise_part(drill.route.problem()))
        drill.route.step(1)
    steps = _row(*(button(way, say(f"exercises.{way}")) for way in ("previous", "next")))
    first = tag("div", problems[0].content, id=problems[0].name, tabindex=-1)
    lookup = [[problem.name, problem.content, problem.lookup] for problem in problems]
    return Part("drill", f"drill-{problems[0].name}", html(first, steps), lookup)


def _round(shown: Round) -> Part:
    fields, notices = [], []
    for number, question in enumerate(shown.questions, start=1):
        options = radio_buttons(question.prompt, list(quiz.options(question)), f"q{number}")
        fields += [quiz.prompt_html(number, question), options]
        notices.append(when(f"blank {number}", callout(say("quiz.unanswered", number=number))))
    form = tag("form", *fields, when("open", _row(button("submit", say("quiz.hand_in")))))
    if not isinstance(shown, ExitRound):
        endings = (when(end, callout(say(f"quiz.{end}"))) for end in ("kept", "shown", "too_late"))
        return Part("entryRound", name_of(shown.key), html(form, _status(*notices, *endings)))
    content = html(
        tag("div", callout(say("quiz.later")), button("begin", say("quiz.open")), data_when="shut"),
        when("begun", form),
        _status(*notices, tag("div", class_="results")),
        folded(say("pages.quiz_answers"), quiz.answers_html(shown.questions), class_="still"),
    )
    return Part("exitRound", name_of(shown.key), content, _results(list(shown.questions)))


def _results(questions: list[Choice]) -> dict[str, object]:
    """The results of every pair of rounds at once; the script shows the lines that apply."""
    marks, reasons, right = [], [], []
    for number, question in enumerate(questions, start=1):
        answers = [None, *range(1, len(quiz.options(question)) + 1)]
        each = {f"{number} {one or 0}": quiz.mark_html(question, one) for one in answers}
        marks.append([_variants(part, each) for part in ROUNDS])
        why = {f"{number} {one}": quiz.reasons_html(question, one) for one in answers[1:]}
        reasons.append(_variants("exit", why))
        right.append(next(filter(question.check, answers)))
    total = len(questions)
    totals = {f"right {n}": html(say("quiz.score", right=n, total=total)) for n in range(total + 1)}
    totals["right none"] = html(say("quiz.marks.unattempted"))
    marks.append([_variants(part, totals) for part in ROUNDS])
    return {"results": quiz.results_layout(questions, marks, reasons), "right": right}


def _variants(part: str, variants: dict[str, Html]) -> Html:
    return html(*(when(f"{part} {fact}", content) for fact, content in variants.items()))


def _row(*controls: Html) -> Html:
    return tag("div", *controls, class_="row live")


def _status(*content: Html) -> Html:
    """What a screen reader announces when it changes."""
    unsaved = when("unsaved", note(say("pages.unsaved")))
    return tag("div", *content, unsaved, role="status", tabindex=-1)
