"""Each true sentence passes, and each false edit of it is refused."""

import pytest

from authoring.build import build, faults
from authoring.feedback import unchecked_models
from authoring.source import SourceError
from notebooks.small_sources import TEN_ITEMS, TWO_MODELS, lesson

WITH_SCIKIT_LEARN = f"""{TEN_ITEMS}
from sklearn.metrics import classification_report, precision_score

theirs = precision_score(actual, predicted, average="weighted")
report = classification_report(actual, predicted, output_dict=True)
tp = hits[B]
"""
MACRO_PRECISION = '[0.63333]{m.precision("macro")}'


def assert_only_the_edit_fails(code, language, true, old, new, complaint):
    assert faults(lesson(code, **{language: true}), language) == []
    assert old in true
    found = faults(lesson(code, **{language: true.replace(old, new, 1)}), language)
    assert any(complaint in fault for fault in found), found


@pytest.mark.parametrize(
    ("code", "true", "old", "new", "complaint"),
    [
        ("en", "It is [50%]{1 / 2}, or 1 ÷ 2 = [1/2]{1 / 2}.", "50", "51", "says 51%"),
        ("en", "1 ÷ 3 ≈ [0.33]{1 / 3}", "≈", "=", "is not true"),
        ("en", "It is [0.33]{1 / 3}.", "0.33", "0.3", "says 0.3,"),
        ("en", "It is [0.33]{1 / 3}.", "1 / 3", "unknown", "NameError"),
        ("en", "See lesson 2 (2019) on 0/0.", "0/0", "0/01", "nothing checks"),
        ("en", "There are [2]{hits[B]}.", "[2]{hits[B]}", "2", "nothing checks 2"),
        ("ar", "هو [0.4]{precision[B]}.", "[0.4]{precision[B]}", "٠٫٤", "nothing checks"),
        ("en", "It is [0.4]{precision[B]}.", "[0.4]{precision[B]}", "`0.5`", "nothing checks"),
        ("ar", "هو [0.4]{precision[B]}.", "[0.4]{precision[B]}", "`٥٠٪`", "nothing checks"),
        ("en", "It is [0.4]{precision[B]}.", "[0.4]{precision[B]}", "$0.5$", "nothing checks"),
        ("en", "Type [`0,25`]{given} or `beta=2`.", "beta=2", "2 ÷ 5 = 0.5", "nothing checks"),
        ("en", "Each class has a 2×2 table.", "2×2", "2×2 = 5", "nothing checks"),
        ("ar", "لكل فئة جدول 2×2.", "2×2", "2×3", "nothing checks"),
        ("en", "[A paper](https://a.org/1911.03347), <https://a.org/2>", "A paper", "0.7", "0.7"),
        ("en", r"$$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$", "FN}", "FN} = 1", "nothing checks"),
        ("ar", r"$$P = \frac{TP}{TP + FP}$$", "{TP}{TP + FP}", "{2}{6}", "nothing checks"),
        ("en", "$$\n\\frac{1}{K} \\sum_{k=1}^{K} P_k\n$$", "P_k", "0.63 P", "nothing checks"),
        ("en", r"$F_\beta = (1 + \beta^2) PR$, $TP = [2]{hits[B]}$", "[2]", "[3]", "says 3"),
    ],
)
def test_a_wrong_or_unchecked_number(code, true, old, new, complaint):
    assert_only_the_edit_fails(TEN_ITEMS, code, true, old, new, complaint)


@pytest.mark.parametrize(
    ("code", "true", "old", "new"),
    [
        # Metrics
        ("en", f"Macro precision is {MACRO_PRECISION}.", "precision is", "recall is"),
        ("en", "Macro precision is [0.63333]{macro}.", "precision", "F1"),
        ("en", "Macro precision is\n[0.63333]{macro}.", "precision", "recall"),
        ("en", f"{MACRO_PRECISION} is the precision.", "the precision", "the accuracy"),
        ("en", 'The accuracy is [0.6]{m.recall("weighted")}.', "accuracy", "F-score"),
        ("en", '$F_1$ is [0.61]{m.f_score("macro")}.', "F_1", "F_2"),
        ("en", "F2 is [0.56]{m.f_score(beta=2)[A]}.", "F2", "F1"),
        (
            "en",
            "The precisions are [1]{precision[A]} and [0.4]{precision[B]}.",
            "precisions",
            "recalls",
        ),
        ("en", "Weighted precision is [0.77]{theirs}.", "precision", "recall"),
        ("en", 'Macro recall is [0.72]{report["macro avg"]["recall"]}.', "recall", "precision"),
        ("ar", f"الإحكام بمتوسط Macro هو {MACRO_PRECISION}.", "الإحكام", "الاسترجاع"),
        ("ar", "فإحكامه 2 ÷ 5 = [0.4]{precision[B]}.", "فإحكامه", "فاسترجاعُه"),
        ("ar", "للإحكام [0.63333]{macro}.", "للإحكام", "لنسبة الصواب"),
        ("ar", 'درجة F1 هي [0.61]{m.f_score("macro")}.', "درجة F1", "قيمة recall"),
        # Averages
        ("en", "Micro is lower. Macro is [0.63333]{macro}, above micro.", "Macro", "Weighted"),
        (
            "en",
            f"It is {MACRO_PRECISION} by macro and [0.77]{{theirs}} by weighted.",
            "by macro",
            "by micro",
        ),
        ("ar", "وبمتوسط Weighted نجد [0.77]{theirs}.", "Weighted", "Micro"),
        # Classes
        ("en", "Team B received [5]{inbox[B]} messages.", "Team B", "Team C"),
        (
            "en",
            "Team B got [5]{inbox[B]}, and [2]{hits[B]} were its own.",
            "[2]{hits[B]}",
            "[1]{hits[C]}",
        ),
        ("en", "B's precision is [0.4]{m.precision()[B]}.", "B's", "A's"),
        ("en", "For B, TP is [2]{tp}.", "For B", "For C"),
        ("en", 'The recall of A is [0.5]{report[A]["recall"]}.', "of A", "of B"),
        ("ar", "وصلت [5]{inbox[B]} رسائل إلى الفريق ب، وهذا كثير.", "الفريق ب", "الفريق ج"),
        ("ar", "أُحيلت إلى أ [3]{inbox[A]} وب [5]{inbox[B]}.", "وب", "وج"),
        # A class's score as an average, and the reverse
        ("en", f"Macro precision is {MACRO_PRECISION}.", "Macro", "Team C's"),
        ("en", "C's precision is [0.5]{precision[C]}.", "C's", "Macro"),
        (
            "en",
            'Without A, micro is [3/7]{m.precision("micro", labels=[B, C])}.',
            "micro is",
            "macro is",
        ),
        # Tables
        ("en", "| macro | how likely? | [0.63333]{macro} |", "| macro", "| micro"),
        (
            "en",
            "| | recall | precision |\n|---|---|---|\n| B | | [0.4]{precision[B]} |",
            "| precision",
            "| F1",
        ),
        ("ar", "نص\n\n| | الإحكام |\n|---|---|\n| ب | [0.4]{precision[B]} |", "| ب", "| ج"),
        (
            "ar",
            "نص\n\n| | الإحكام |\n|---|---|\n| ب | [0.4]{precision[B]} |",
            "الإحكام",
            "الاسترجاع",
        ),
    ],
)
def test_a_right_number_under_a_wrong_name(code, true, old, new):
    assert_only_the_edit_fails(WITH_SCIKIT_LEARN, code, true, old, new, "the prose gives")


@pytest.mark.parametrize(
    ("code", "true", "old", "new", "complaint"),
    [
        ("en", "The [balanced]{leader(gap)} model is ahead.", "balanced", "plain", "says plain"),
        ("ar", "يتقدم [المتوازن]{leader(gap)}.", "المتوازن", "العادي", "says العادي"),
        ("en", "By F1 [balanced]{leader(gap)} leads.", "F1", "precision", "as precision"),
        ("en", 'F1 is [0.04]{comparison.difference("micro")} apart.', "F1", "F2", "as F2"),
        (
            "ar",
            'في F1 يتقدم [العادي]{leader(comparison.difference("micro"))}.',
            "F1",
            "الاسترجاع",
            "as recall",
        ),
        ("en", "By macro [balanced]{leader(gap)} leads.", "macro", "micro", "as micro"),
        (
            "en",
            "[Balanced]{leader(gap)} leads.",
            "[Balanced]{leader(gap)}",
            "Plain",
            "nothing checks",
        ),
        (
            "ar",
            "الفوز [للمتوازن]{leader(gap)}.",
            "[للمتوازن]{leader(gap)}",
            "للعادي",
            "nothing checks",
        ),
        (
            "en",
            "[Balanced]{leader(gap)} leads.",
            "[Balanced]{leader(gap)}",
            "[Plain]{given}",
            "only a number",
        ),
        (
            "en",
            'The plain model has [0.757]{first.f_score("micro")}.',
            "plain",
            "balanced",
            "as balanced",
        ),
        (
            "ar",
            'للمتوازن [0.718]{second.f_score("micro")}.',
            "للمتوازن",
            "لخط الأساس",
            "as baseline",
        ),
        (
            "en",
            'The baseline has [0.668]{comparison.baseline.recall("micro")}.',
            "The baseline",
            "Plain",
            "as plain",
        ),
        (
            "en",
            "Plain made [2,110]{len(tweets.plain)} predictions.",
            "Plain",
            "Balanced",
            "as balanced",
        ),
        ("en", "Plain finds [97%]{first.recall()[MSA]} of MSA.", "of MSA", "of Gulf", "as Gulf"),
        (
            "ar",
            "يعثر على [97%]{first.recall()[MSA]} من الفصحى.",
            "من الفصحى",
            "بالشامية",
            "as الشامية",
        ),
    ],
)
def test_the_wrong_model_or_variety(code, true, old, new, complaint):
    assert_only_the_edit_fails(TWO_MODELS, code, true, old, new, complaint)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[0.63333]{macro}", "[0.7]{given}"),
        ("[0.63333]{macro}", "[0.63333]{given}"),
        ("[0.63333]{macro}", "`0.7`"),
        ("[0.63333]{macro}", "`macro = 0.7`"),
        ("[0.63333]{macro}", "[0.7]{0.7}"),
        ("[0.63333]{macro}", "[0.4]{precision[B]}"),
        ("[0.63333]{macro}", "…"),
        ("[0.63333]{macro} … [0.9]{given}", "[0.9]{given} … [0.63333]{macro}"),
        ("[0.9]", "[0.8]"),
        ("beta=2", "beta=3"),
        ("TP + FP", "TP + FN"),
        (" {optional}", ""),
    ],
)
def test_an_edit_to_one_language_stops_both(old, new, language, tmp_path):
    true = "# … {optional}\n\n[0.63333]{macro} … [0.9]{given} `beta=2`\n\n$$TP / (TP + FP)$$"
    prose = {"ar": true, "en": true}
    assert faults(lesson(**prose), language) == []
    prose[language] = true.replace(old, new)
    for code in prose:
        with pytest.raises(SourceError, match="the languages differ"):
            build(lesson(**prose), code, tmp_path / "lesson.ipynb")
    assert list(tmp_path.iterdir()) == []


def test_a_comparison_cannot_hide_its_models_from_the_guards():
    code = TWO_MODELS.partition("comparison = ")[0] + "ihkam.compare(tweets.actual, models)"
    (fault,) = faults(lesson(code, en="The plain model leads."), "en")
    assert "keep this comparison in a variable" in fault


def test_a_fault_gives_the_file_and_the_line():
    prose = "…\n\n…\n[0.5]{macro}\n\n… 7"
    source = lesson(ar=prose, en=prose)
    places = [fault.split(": ")[0] for code in ("ar", "en") for fault in faults(source, code)]
    assert places == [f"notebooks/source/small.md:{line}" for line in (5, 7, 14, 16)]


FEEDBACK = {
    "en": (
        "plain",
        '["Macro recall", "Unlike precision, it picks the {macro_recall_leader} model."]',
    ),
    "ar": ("العادي", '["الاسترجاع بمتوسط Macro", "بخلاف الإحكام، يفوز {macro_recall_leader}."]'),
}


@pytest.mark.parametrize(
    ("slot", "complaint"),
    [
        ("{macro_recall_leader}", None),
        ("MODEL", "nothing checks"),
        ("{macro_precision_leader}", "about recall"),
        ("{micro_recall_leader}", "about macro"),
    ],
)
def test_feedback_takes_its_leader_from_code(slot, complaint, language):
    model, option = FEEDBACK[language]
    option = option.replace("{macro_recall_leader}", slot.replace("MODEL", model))
    catalogue = f'[models]\nplain = "{model}"\n\n[choose]\noptions = [\n  {option},\n]\n'
    found = list(unchecked_models(catalogue, "choose", {model}))
    assert [(line, complaint in text) for line, text in found] == [(6, True)] * bool(complaint)


def test_the_build_reads_the_wording_of_the_exercises_that_a_lesson_sets():
    # Models named after words that this exercise cannot do without.
    code = TWO_MODELS.replace('"plain"', '"the"') + 'ihkam.exercise("5-archive")'
    found = faults(lesson(code, en="…"), "en")
    assert found
    assert all(fault.startswith("helpers/ihkam/wording/en/lesson5.toml:") for fault in found)
