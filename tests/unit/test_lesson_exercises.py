"""Each exercise of lessons 1 to 5: its solution passes, and typical wrong answers are diagnosed."""

import re
from statistics import mode

import pytest
from sklearn.metrics import f1_score, fbeta_score

import ihkam
from ihkam.course.bank import EXERCISES
from ihkam.exercises.function import FunctionExercise


def precisions(rows):
    return [row[i] / sum(other[i] for other in rows) for i, row in enumerate(rows)]


def weighted_sum(rows, weights):
    return sum(weight * score for weight, score in zip(weights, precisions(rows), strict=True))


def items(rows):
    return sum(map(sum, rows))


def accuracy(rows):
    return sum(row[i] for i, row in enumerate(rows)) / items(rows)


def macro_of_defined(rows):
    columns = [sum(column) for column in zip(*rows, strict=True)]
    scores = [rows[i][i] / total for i, total in enumerate(columns) if total]
    return sum(scores) / len(scores)


def always(label, actual, average="macro", **options):
    return f1_score(actual, [label] * len(actual), average=average, **options)


CHOICES = {
    "1-which-cell": 2,
    "1-cleanest-inbox": 1,
    "1-rare-vote": 3,
    "1-up-or-down": 3,
    "1-pile-size": 2,
    "1-purpose": 1,
    "2-most-missed": 1,
    "2-beta": 3,
    "2-what-stays": 2,
    "3-still-count": 3,
    "3-drop-undefined": 3,
    "4-one-item": 3,
    "4-read-it": 2,
    "4-how-narrow": 2,
    "4-add-or-not": 2,
    "5-baseline": 2,
    "5-who-wins": 3,
    "5-archive": 2,
    "5-every-dialect": 4,
}
SENTENCE = "On 2,110 tweets, macro F1 over all five classes is 0.44 (95% interval {} to {})."
LOW, HIGH = (f"{end:.2f}" for end in ihkam.exercise("5-sentence").reported.interval())
# The right answer, then wrong ones with the mistake that each should be told.
OTHERS = {
    "1-one-class": (
        "9/10",
        [("9/14", "other-metric"), ("9/15", "errors-twice"), (9, "not-divided")],
    ),
    "1-macro": (
        "17/30",
        [("0.75", "other-average"), ("1.7", "not-divided"), ("5/7", "other-metric")],
    ),
    "1-weighted": (
        "0.75",
        [("0.65", "column-weights"), (15, "not-divided"), (5, "divided-by-classes")],
    ),
    "1-micro": ("9/20", [("9/31", "errors-twice"), ("0.5", "other-average")]),
    "1-macro-on-top": (
        [[9, 0, 0], [3, 1, 0], [3, 0, 1]],
        [([[4, 3, 0], [0, 2, 1], [0, 0, 1]], "not_above")],
    ),
    "1-write-weighted": (
        lambda rows: weighted_sum(rows, map(sum, rows)) / items(rows),
        [
            (
                lambda rows: weighted_sum(rows, map(sum, zip(*rows, strict=True))) / items(rows),
                "column-weights",
            ),
            (lambda rows: weighted_sum(rows, map(sum, rows)), "not-divided"),
            (lambda rows: weighted_sum(rows, map(sum, rows)) / len(rows), "divided-by-classes"),
            (lambda rows: sum(precisions(rows)) / len(rows), "other-average"),
            (lambda rows: 0.5, None),
        ],
    ),
    "1-all-equal": (
        [[2, 1, 1], [1, 2, 1], [1, 1, 2]],
        [
            ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], "no_error"),
            ([[3, 2, 0], [0, 2, 1], [0, 0, 1]], "not_equal"),
            ([[1, 1, 0], [1, 1, 0], [0, 0, 0]], "empty-class"),
        ],
    ),
    "1-hidden-failure": (
        [[99, 0, 0], [1, 0, 0], [1, 0, 0]],
        [
            ([[9, 0, 0], [1, 0, 0], [1, 0, 0]], "micro_too_low"),
            ([[99, 0, 0], [1, 1, 0], [1, 0, 1]], "macro_too_high"),
        ],
    ),
    "2-macro-recall": (
        "0.7",
        [("23/36", "other-metric"), ("0.6", "other-average"), ("2.1", "not-divided")],
    ),
    "2-macro-f1": ("0.48", [("0.67", "f-of-averages"), ("0.5", "other-average")]),
    "2-write-f-beta": (
        lambda t, p: fbeta_score(t, p, beta=2, average="macro"),
        [
            (lambda t, p: fbeta_score(t, p, beta=4, average="macro"), "beta-four"),
            (lambda t, p: fbeta_score(p, t, beta=2, average="macro"), "swapped"),
            (lambda t, p: fbeta_score(t, p, beta=0.5, average="macro"), "swapped"),
            (lambda t, p: f1_score(t, p, average="macro"), "other-metric"),
            (lambda t, p: fbeta_score(t, p, beta=2, average="weighted"), "other-average"),
            (lambda t, p: fbeta_score(t, p, beta=2, average="micro"), "other-average"),
            (lambda t, p: fbeta_score(t, p, beta=2, average=None), "no-number"),
            (lambda t, p: fbeta_score(t, p, beta=2), "raised"),
        ],
    ),
    "2-equal-sizes": (
        [[3, 1], [2, 2]],
        [([[3, 1], [1, 3]], "still_equal"), ([[9, 0], [4, 1]], "sizes_differ")],
    ),
    "2-other-way-round": ("0.53", [("7/12", "other-metric")]),
    "3-leave-out": (
        "1/2",
        [
            ("5/6", "cropped"),
            ("11/17", "all-classes"),
            ("5/7", "other-metric"),
            ("5/17", "divided-by-all-items"),
        ],
    ),
    "3-item-weights": ("0.7", [("0.6", "unweighted")]),
    "3-samples": ("17/24", [("4/7", "other-average"), ("7/12", "other-metric")]),
    "3-write-macro": (
        lambda rows: ihkam.ConfusionMatrix(rows).precision("macro"),
        [(macro_of_defined, "zero-division"), (accuracy, "other-average")],
    ),
    "4-narrow-it": (
        [[56, 14], [14, 56]],
        [
            ([[100, 25], [2, 8]], "too_wide"),
            ([[400, 100], [100, 400]], "too_many"),
            ([[70, 0], [0, 70]], "recalls_moved"),
        ],
    ),
    "4-pool": ("0.65", [("0.69", "mean-of-batches")]),
    "4-write-pooled": (
        lambda batches: sum(map(ihkam.ConfusionMatrix, batches)).accuracy(),
        [(lambda batches: sum(map(accuracy, batches)) / len(batches), "mean-of-batches")],
    ),
    "5-write-baseline": (
        lambda actual: always(mode(actual), actual),
        [
            (lambda actual: always(actual[0], actual), "first-class"),
            (lambda actual: always(max(actual), actual), "last-name"),
            (lambda actual: always(mode(actual), actual, labels=[mode(actual)]), "one-class"),
            (lambda actual: always(mode(actual), actual, "micro"), "other-average"),
            (lambda actual: always(mode(actual), actual, "binary"), "raised"),
        ],
    ),
    "5-sentence": (
        SENTENCE.format(LOW, HIGH),
        [
            ("The average is 0.44.", "metric"),
            (SENTENCE.format(LOW, HIGH).replace("macro", "micro"), "average"),
            (SENTENCE.format(LOW, HIGH).replace("over all five classes", ""), "classes"),
            (SENTENCE.format(LOW, HIGH).replace("0.44", "0.33"), "value"),
            (SENTENCE.format(LOW, HIGH).replace("2,110", "some"), "items"),
            (SENTENCE.format(LOW, "?"), "interval"),
        ],
    ),
}


def test_no_exercise_is_left_out():
    assert {*CHOICES, *OTHERS} == {name for name in EXERCISES if name[0] in "12345"}


@pytest.mark.parametrize("name", CHOICES)
def test_one_option_is_right_and_each_has_its_own_reason(name, language):
    exercise = ihkam.exercise(name)
    verdicts = [exercise.check(number) for number in range(1, len(exercise.options) + 1)]
    assert [number for number, one in enumerate(verdicts, 1) if one.correct] == [CHOICES[name]]
    assert len({one.remarks for one in verdicts}) == len(verdicts)
    assert all(one.remarks[0] in repr(exercise.solution()) for one in verdicts)
    assert exercise.check(9).status == "unreadable"


@pytest.mark.parametrize("name", OTHERS)
def test_the_solution_passes_and_wrong_answers_are_diagnosed(name, language):
    exercise, (right, wrong) = ihkam.exercise(name), OTHERS[name]
    assert exercise.check(right).correct
    verdicts = [exercise.check(answer) for answer, _ in wrong]
    assert [(one.status, one.mistake) for one in verdicts] == [("wrong", name) for _, name in wrong]


@pytest.mark.parametrize("name", [*CHOICES, *OTHERS])
def test_it_starts_unattempted_with_help_on_request(name, language):
    exercise = ihkam.exercise(name)
    assert exercise.check(None).status == "unattempted"
    assert repr(exercise.hint()) not in repr(exercise)
    assert repr(exercise.solution()) not in repr(exercise)
    if hasattr(exercise, "start"):
        assert exercise.check(exercise.start).status == "unattempted"
        assert exercise.check(exercise.example).correct


@pytest.mark.parametrize(
    "name", [name for name in EXERCISES if hasattr(ihkam.exercise(name), "slips")]
)
def test_no_wrong_method_lands_on_the_right_answer(name):
    exercise = ihkam.exercise(name)
    accepted = [slip for slip in exercise.slips if exercise.check(f"{slip.value:.2f}").correct]
    asks_accuracy = getattr(exercise, "average", None) == "micro"
    assert [slip.title for slip in accepted if not (asks_accuracy and slip.is_accuracy)] == []


@pytest.mark.parametrize(
    ("classes", "figures", "passes"),
    [
        ("each dialect", "43.8% (95% CI 41.3–49.8%)", True),
        ("the five dialects", "43.8% (95% CI 41.3-49.8)", True),
        (
            "Egyptian, Gulf, Levantine, Modern Standard Arabic and Maghrebi",
            "0.44, from 0.41 to 0.50",
            True,
        ),
        ("بلهجاتها الخمس", "0.44، من 0.41 إلى 0.50", True),
        ("all dialects except Maghrebi", "0.44, from 0.41 to 0.50", False),
        ("the overall dialect set", "0.44, from 0.41 to 0.50", False),
        ("all dialects", "0.498, from 0.413 to 0.438", False),
    ],
)
def test_sentences_as_people_write_them(classes, figures, passes):
    assert (
        ihkam.exercise("5-sentence")
        .check(f"On 2110 tweets, macro F over {classes} is {figures}")
        .correct
        == passes
    )


@pytest.mark.parametrize(
    "name", [name for name in EXERCISES if isinstance(ihkam.exercise(name), FunctionExercise)]
)
def test_a_shown_function_passes_when_pasted(name, language):
    exercise, names = ihkam.exercise(name), {}
    shown = repr(exercise.solution())
    exec(shown, names)
    function = re.search(r"def (\w+)", shown)[1]
    assert function in exercise.prompt
    assert exercise.check(names[function]).correct


def test_the_model_sentence_and_an_arabic_one_both_pass(language):
    exercise = ihkam.exercise("5-sentence")
    assert exercise.check(repr(exercise.solution())).correct
    arabic = (
        f"على ٢١١٠ تغريدة بلغت درجة ماكرو F1 في اللهجات الخمس ٠٫٤٣٨، والفترة من {LOW} إلى {HIGH}"
    )
    assert exercise.check(arabic).correct


def test_a_failing_function_is_shown_the_smallest_table_that_fails():
    exercise = ihkam.exercise("3-write-macro")
    verdict = exercise.check(lambda rows: sum(precisions(rows)) / len(rows))
    assert "ZeroDivisionError" in verdict.message
    assert (
        verdict.draw()
        == ihkam.question(ihkam.ConfusionMatrix([[3, 0], [1, 0]], "AB")).table_view().markup
    )
    assert exercise.check(lambda rows: None).status == "unattempted"
    assert exercise.check(0.5).status == "unreadable"
    assert "should return one number" in exercise.check(precisions).message


def test_the_purposes_pick_the_models_that_the_feedback_names():
    tweets = ihkam.dialects()
    plain, balanced = (ihkam.ConfusionMatrix.from_labels(tweets.actual, one) for one in tweets[1:])
    assert plain.f_score("micro") > balanced.f_score("micro")
    assert plain.precision("macro") > balanced.precision("macro")
    assert balanced.f_score("macro") > plain.f_score("macro")
    assert balanced.recall("macro") > plain.recall("macro")


def test_a_mistyped_name_suggests_the_right_one():
    with pytest.raises(ihkam.InputError, match="1-macro"):
        ihkam.exercise("1-marco")


def test_a_printed_verdict_has_the_table_that_it_speaks_of():
    printed = str(ihkam.exercise("5-write-baseline").check(lambda actual: 0.99))
    assert "actual \\ predicted" in printed
    assert printed.endswith(f"actual = {list('abbcbbc')}")


def test_a_function_that_stops_is_told_the_likely_cause():
    no_average = ihkam.exercise("5-write-baseline").check(lambda actual: f1_score(actual, actual))
    assert 'needs `average="macro"`' in no_average.message
    lists_added = ihkam.exercise("4-write-pooled").check(lambda batches: sum(batches).accuracy())
    assert "ihkam.ConfusionMatrix(rows)" in lists_added.message


def test_an_empty_column_is_named_when_it_stops_a_function():
    def last_precision(rows):
        return rows[-1][-1] / sum(row[-1] for row in rows)

    assert "empty column" in ihkam.exercise("3-write-macro").check(last_precision).message


def test_lesson_1_explains_mistakes_without_the_terms_of_lesson_2():
    def by_column_sums(rows):
        return sum(rows[i][i] for i in range(len(rows))) / sum(map(sum, rows))

    for name, answer, mistake in [
        ("1-one-class", "9/14", "other-metric"),
        ("1-micro", "9/31", "errors-twice"),
        ("1-write-weighted", by_column_sums, "column-weights"),
    ]:
        verdict = ihkam.exercise(name).check(answer)
        assert verdict.mistake == mistake
        assert not re.search("recall|false negative", verdict.message)


def test_micro_given_for_macro_is_told_only_that():
    verdict = ihkam.exercise("4-pool").check("0.733")
    assert len(verdict.remarks) == 1
    assert "micro precision" in verdict.message


def test_the_width_to_improve_on_is_stated():
    exercise = ihkam.exercise("4-narrow-it")
    low, high = exercise.start.recall("macro").interval()
    assert f"about {high - low:.2f} wide" in exercise.prompt


def test_every_exercise_in_the_catalogue_is_made_and_listed_with_its_lesson(language):
    assert [ihkam.exercise(name).name for name in EXERCISES] == list(EXERCISES)
    assert list(EXERCISES)[:3] == ["1-which-cell", "1-cleanest-inbox", "1-one-class"]
    assert list(EXERCISES) == sorted(EXERCISES, key=lambda name: name.partition("-")[0])
