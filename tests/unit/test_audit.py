"""The audit, repaired as a learner would: by editing the code that the notebook shows."""

import re

import pytest

import ihkam
from authoring.source import Source

pytestmark = [
    pytest.mark.usefixtures("language"),
    pytest.mark.filterwarnings("ignore:.*ill-defined"),
]

AUDIT = Source.named("07-audit")
FAULTS = {"hotel": 3, "clinic": 2, "voice": 4, "farm": 1, "factory": 3}
FILTER = "a in wanted and p in wanted"
SCORE = 'matrix.f_score("macro")'
MEAN = "sum(scores) / len(scores)"
LOOP = "for run in runs:"
ROOT = "/ n) **"
EACH_RUN = "if runs[1:]: return fmean(voice_score([run]) for run in runs)"
# The evaluation, the edits, and the number that its cell then shows.
REPAIRS = [
    ("hotel", {FILTER: "True"}, 0.617),
    ("hotel", {FILTER: "a in wanted or p in wanted"}, 0.617),
    ("clinic", {"recall_score(by_model, by_doctor": "recall_score(by_doctor, by_model"}, 0.662),
    ("clinic", {"recall_score(": "precision_score("}, 0.662),
    ("voice", {ROOT: "/ (n / len(runs))) **"}, 0.836),
    ("farm", {"set(predicted)": "set(actual)"}, 0.589),
    ("farm", {"labels=classes, ": ""}, 0.589),
    ("factory", {SCORE: "matrix", MEAN: 'sum(scores).f_score("macro")'}, 0.903),
]
HALF_REPAIRS = [
    ("hotel", {FILTER: "a in wanted"}, "actual-only"),
    ("hotel", {FILTER: "p in wanted"}, "predicted-only"),
    ("hotel", {FILTER: "True", "labels=wanted, ": ""}, "all-classes"),
    ("clinic", {'"macro"': '"weighted"'}, "average-changed"),
    ("clinic", {"recall_score(": "f1_score("}, "other-metric"),
    ("voice", {LOOP: "for run in runs[:1]:"}, "first-run"),
    ("voice", {"right +=": "right =", "n +=": "n ="}, "last-run"),
    ("voice", {LOOP: "for run in [max(runs, key=lambda run: run['right'])]:"}, "best-run"),
    ("voice", {ROOT: "/ len(runs)) **"}, "runs-as-items"),
    ("voice", {ROOT: "/ 400) **"}, "fixed-items"),
    ("voice", {ROOT: "/ (n / 5)) **"}, "fixed-runs"),
    ("voice", {"n +=": "n ="}, "no-number"),
    ("voice", {"right, n = 0, 0": f"{EACH_RUN}\n    right, n = 0, 0"}, "each-run"),
    ("farm", {"labels=classes, ": "", "division=0": "division=1"}, "zero-division"),
    ("farm", {'"macro"': '"weighted"'}, "average-changed"),
    ("factory", {MEAN: "fmean(scores, [sum(map(sum, rows)) for rows in crates])"}, "by-size"),
    ("factory", {'"macro"': '"macro", zero_division=float("nan")'}, "absent-left-out"),
    ("factory", {'"macro"': '"macro", zero_division=1'}, "absent-as-one"),
    ("factory", {MEAN: "scores[-1]"}, "last-crate"),
]


def edited(name, edits):
    """The verdict on an evaluation's cell after these edits, and its last line's value."""
    opening, *cells = (cell.code("en") for cell in AUDIT.cells("code"))
    (code,) = (cell for cell in cells if f"def {name}_score" in cell)
    for old, new in edits.items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    names = {}
    exec("from statistics import fmean\n" + re.sub(".*set_language.*", "", opening), names)
    body, _, last = code.rpartition("\n")
    exec(body, names)
    verdict = ihkam.exercise(f"7-{name}-repair").check(names[f"{name}_score"])
    return verdict, lambda: eval(last, names)


@pytest.mark.parametrize("name", FAULTS)
def test_one_option_names_the_fault(name):
    verdicts = [ihkam.exercise(f"7-{name}").check(number) for number in (1, 2, 3, 4)]
    assert [number for number, one in enumerate(verdicts, 1) if one.correct] == [FAULTS[name]]
    assert len({one.remarks for one in verdicts}) == 4


@pytest.mark.parametrize("name", FAULTS)
def test_the_unrepaired_code_is_no_attempt(name):
    assert edited(name, {})[0].status == "unattempted"


@pytest.mark.parametrize(("name", "edits", "after"), REPAIRS)
def test_a_repair_passes_and_is_told_how_far_the_number_moved(name, edits, after):
    verdict, shown = edited(name, edits)
    assert verdict.correct
    assert shown() == after
    before = edited(name, {})[1]()
    for told in (verdict.message, repr(ihkam.exercise(f"7-{name}-repair").solution())):
        assert re.findall(r"0\.\d{3}", told) == [str(before), str(after)]


@pytest.mark.parametrize(("name", "edits", "mistake"), HALF_REPAIRS)
def test_a_half_repair_is_diagnosed(name, edits, mistake):
    verdict, _ = edited(name, edits)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)


def test_dividing_all_the_hits_by_one_runs_items_is_explained():
    assert "`j`" in edited("voice", {"n +=": "n ="})[0].message


@pytest.mark.parametrize("name", FAULTS)
def test_the_reported_number_alone_does_not_pass(name):
    after = next(after for one, _, after in REPAIRS if one == name)
    assert ihkam.exercise(f"7-{name}-repair").check(lambda *arguments: after).status == "wrong"


def test_the_notebook_names_no_fault():
    assert not re.search(r"swap|crop|batch|seed|pool|0/0|# (en|ar):", AUDIT.text, re.IGNORECASE)
