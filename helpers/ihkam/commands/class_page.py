"""The class's results on one page, for a projector. Every name is folded away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from ihkam.commands.documents import document, folded, style_sheet
from ihkam.commands.papers import Notices, Paper
from ihkam.course.bank import the_quiz
from ihkam.course.hand_in import OUTCOMES, Work
from ihkam.exercises.exercise import Explanation, Verdict
from ihkam.exercises.function import FunctionExercise
from ihkam.views.markup import Html, html, tag
from ihkam.wording import Phrase, entry, joined, listing, say

MOST_MISTAKES = 5
_FIRST_TRY_KNOWN = ("first", "hinted", "later", "shown", "wrong")


def class_page(papers: Sequence[Paper], exercises: dict[str, Work], notices: Notices) -> str:
    body = [tag("h1", title := say("mark.page.title", learners=len(papers)))]
    if items := [tag("li", tag("b", place), Html(": "), text) for place, text in notices]:
        body.append(folded(say("mark.page.notices", number=len(items)), tag("ul", *items)))
    body += [*_commonest_mistakes(papers), *_quiz(papers), *_first_tries(papers, exercises)]
    return document(title, style_sheet("class.css"), *body)


def _commonest_mistakes(papers: Sequence[Paper]) -> Iterator[Html]:
    """A learner counts once for a mistake, however often they made it."""
    makers: dict[Explanation | None, dict[str, str]] = defaultdict(dict)
    places: dict[Explanation | None, dict[str, Work]] = defaultdict(dict)
    for paper in papers:
        for work in paper.work.values():
            for mistake in (_for_a_class(one) for one in work.verdicts if one.status == "wrong"):
                makers[mistake][paper.place] = paper.name
                places[mistake][work.exercise.key] = work
    cards = [
        _card(mistake, list(makers[mistake].values()), list(places[mistake].values()), len(papers))
        for mistake in sorted(filter(None, makers), key=lambda mistake: -len(makers[mistake]))
    ]
    yield tag("h2", say("mark.page.mistakes" if cards else "mark.page.no_mistakes"))
    yield from cards[:MOST_MISTAKES]
    if rarer := cards[MOST_MISTAKES:]:
        yield folded(say("mark.page.rarer", number=len(rarer)), *rarer)
    if unknown := makers[None]:
        yield folded(say("mark.page.unknown", number=len(unknown)), _listed(unknown.values()))


def _for_a_class(verdict: Verdict) -> Explanation | None:
    """A mistake that recurs from table to table is explained without any table's numbers."""
    if verdict.mistake in entry("mark.mistakes"):
        key = f"mark.mistakes.{verdict.mistake}"
        return Explanation(say(f"{key}.title"), say(f"{key}.advice"))
    is_known = verdict.explanation.title != say("mistakes.titles.unrecognised")
    return verdict.explanation if is_known else None


def _card(mistake: Explanation, names: list[str], places: list[Work], learners: int) -> Html:
    where = listing(sorted({work.name for work in places}))
    asked = places[0].exercise.prompt if len(places) == 1 else ""
    return tag(
        "article",
        tag("h3", mistake.title),
        _share(len(names), learners),
        tag("p", mistake.advice),
        tag("small", say("mark.page.where", exercises=where), Html(" "), asked),
        folded(say("mark.page.who"), _listed(names)),
    )


def _quiz(papers: Sequence[Paper]) -> Iterator[Html]:
    rounds = [[one.entry for one in papers if one.entry], [one.exit for one in papers if one.exit]]
    if not any(rounds):
        return
    rows = [
        [say(f"{question.key}.topic")]
        + [_share(sum(answers[at] for answers in taken), len(taken)) for taken in rounds]
        for at, question in enumerate(the_quiz())
    ]
    yield tag("h2", say("mark.page.quiz"))
    yield _table(["", say("quiz.before"), say("quiz.after")], rows)
    if both := [(sum(one.entry), sum(one.exit)) for one in papers if one.entry and one.exit]:
        before, after = (f"{fmean(scores):.1f}" for scores in zip(*both, strict=True))
        yield tag("p", say("mark.page.both", number=len(both), before=before, after=after))


def _first_tries(papers: Sequence[Paper], exercises: dict[str, Work]) -> Iterator[Html]:
    counts = {key: Counter(paper.outcome(key) for paper in papers) for key in exercises}
    others = [one for one in OUTCOMES[1:] if any(number[one] for number in counts.values())]
    rows = []
    for key, number in counts.items():
        work = exercises[key]
        # A column of a worksheet holds a different problem for each learner.
        asked = tag("small", work.exercise.prompt if key == work.exercise.key else "")
        share = _share(number["first"], sum(number[one] for one in _FIRST_TRY_KNOWN))
        rows.append([html(title_of(work), asked), share, *(number[one] for one in others)])
    yield tag("h2", say("mark.page.exercises"))
    yield _table(["", *(say(f"mark.outcomes.{one}") for one in ("first", *others))], rows)
    yield tag("small", say("mark.page.first_try"))
    if any(isinstance(work.exercise, FunctionExercise) for work in exercises.values()):
        yield tag("small", say("mark.page.recorded"))


def title_of(work: Work) -> str:
    is_code = isinstance(work.exercise, FunctionExercise)
    return say("mark.recorded", name=work.name) if is_code else work.name


def _share(part: int, whole: int) -> Html:
    if not whole:
        return Html("–")
    bar = tag("span", class_="bar", style=f"--share:{part / whole:.0%}")
    return tag("span", bar, say("mark.page.share", part=part, whole=whole), class_="share")


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    head = tag("tr", *(tag("th", title, scope="col") for title in header))
    body = (
        tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells))
        for name, *cells in rows
    )
    return tag("table", tag("thead", head), tag("tbody", *body))


def _listed(names: Iterable[str]) -> Phrase:
    return joined(names, entry("common.comma"))
