import re
from collections import Counter
from pathlib import Path

import pytest

from ihkam.commands import export, worksheets
from ihkam.commands.documents import write_pages
from ihkam.course.bank import the_quiz
from ihkam.course.worksheet import scores_to_work_out, which_average
from ihkam.views.markup import html
from ihkam.wording import InputError
from ihkam.working import METRICS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tables(names, seed="1"):
    made = worksheets.sheets(names, seed, ["precision"])
    return [
        str([problem.matrix.counts.tolist() for problem in scores_to_work_out(one.code)])
        for one in made
    ]


def printed(name, language="en"):
    return Path("ihkam-worksheets", language, f"{name}.html").read_text(encoding="utf-8")


def test_each_learner_has_problems_of_their_own():
    assert len({*tables(["", "", "", "Nur", "Nur"]), *tables(["", "Nur"], seed="2")}) == 7


def test_a_latecomer_or_another_language_changes_no_problems(language):
    first, _, last = tables(["Nur", "late", "Sami"])
    worksheets.main(["--learners", "1"])
    assert [first, last] == tables(["Nur", "Sami"])
    counts = [
        re.findall(r">(\d+)</bdi></td>", printed("worksheets", code)) for code in ("ar", "en")
    ]
    assert counts[0] == counts[1] != []


def test_the_key_works_each_problem_and_its_wrong_numbers_are_those_mistakes(language):
    worksheets.main(["--learners", "١", "--lang", language, *(f"--metric={m}" for m in METRICS)])
    problems = scores_to_work_out(worksheets.sheets([""], "1", METRICS)[0].code)
    keys, blanks = (
        printed(name, language).split("<section>")[2:] for name in ("answer-key", "worksheets")
    )
    for problem, key, blank in zip(problems, keys, blanks, strict=True):
        assert problem.table_view().markup in key and problem.table_view().markup in blank
        assert problem.worked().markup in key and "÷" not in blank
        numbers = re.findall(r"<li><b><span[^>]*>([\d.]+)<", key)
        named = {name for number in numbers for name in problem.check(number).mistakes}
        assert all(problem.check(number).mistakes for number in numbers)
        assert named == {
            slip.name for slip in problem.slips if abs(slip.value - problem.asked) > 1e-9
        }


def test_micro_answers_seldom_repeat_in_a_class():
    sheets = worksheets.sheets([""] * 60, "1", ["precision"])
    answers = Counter(round(scores_to_work_out(sheet.code)[2].asked, 2) for sheet in sheets)
    assert len(answers) >= 25 and max(answers.values()) <= 6


def test_each_sheet_asks_for_a_choice_of_average_and_the_key_says_why(language):
    worksheets.main(["--learners", "12", "--lang", language])
    chosen = set()
    for sheet in worksheets.sheets([""] * 12, "1", ["precision"]):
        choice = which_average(sheet.code)
        (right,) = (option for option in choice.options if choice.check(option))
        why = html(*choice.check(right).remarks)
        assert html(choice.prompt) in printed("worksheets", language)
        assert why in printed("answer-key", language) and why not in printed("worksheets", language)
        chosen.add(right.lower())
    assert chosen == {"macro", "weighted", "micro"}


def test_each_learner_has_a_file_with_only_their_sheet_and_none_is_left_over():
    worksheets.main(["--learners", "3", "--lang", "en"])
    Path("names.txt").write_text("ليلى\n../Nur: 2\n", encoding="utf-8")
    worksheets.main(["--names", "names.txt", "--lang", "en", "--metric=recall", "--metric=f_score"])
    own = sorted(Path("ihkam-worksheets/en/sheets").iterdir())
    assert [path.name for path in own] == ["001-ليلى.html", "002-Nur-2.html"]
    pages = re.findall("<article.*?</article>", own[0].read_text("utf-8"))
    assert len(pages) == 2 and all(
        "ليلى" in page and page in printed("worksheets") for page in pages
    )


def test_a_table_with_answers_in_it_is_never_overwritten():
    for seed in "12":
        worksheets.main(["--learners", "1", "--lang", "en", "--seed", seed])
    table = Path("ihkam-worksheets/en/answers.csv")
    filled = table.read_bytes().replace(b",,,,", b",macro,0.5,,")
    table.write_bytes(filled)
    with pytest.raises(SystemExit, match=r"Nothing was written.*answers\.csv"):
        worksheets.main(["--learners", "2", "--lang", "en"])
    assert table.read_bytes() == filled


def test_the_printed_quiz_has_the_questions_and_no_answers():
    worksheets.main(["--learners", "1", "--lang", "en"])
    assert all(html(question.prompt) in printed("quiz") for question in the_quiz())
    assert (printed("quiz").count("✓"), printed("quiz-key").count("✓")) == (0, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_names_are_read_as_saved_and_stay_text(encoding):
    Path("names.txt").write_bytes(" ليلى عبد الرحمن \r\n\r\n<b>{seed}</b> `x`".encode(encoding))
    worksheets.main(["--names", "names.txt", "--lang", "en"])
    assert printed("worksheets").count("<article") == 2
    for name in ("worksheets", "answer-key"):
        assert "<bdi>ليلى عبد الرحمن</bdi>" in printed(name)
        assert "&lt;b&gt;{seed}&lt;/b&gt; `x`" in printed(name)


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("--learners=0", b"", "from 1 to 500"),
        ("--learners=1000000000", b"", "from 1 to 500"),
        ("--learners=Nur", b"", "--names FILE"),
        ("--names=absent.txt", b"", "absent.txt"),
        ("--names=names.txt", b"\n \n", "no names"),
        ("--names=names.txt", b"Nur\n" * 501, "500 names"),
        ("--names=names.txt", b"Nur\n" + b"Sami, " * 20, "Line 2"),
        ("--names=names.txt", b"PK\x03\x04", "workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_explained_in_both_languages_and_writes_nothing(option, content, cause):
    Path("names.txt").write_bytes(content)
    with pytest.raises(SystemExit, match=f"(?s)[ا-ي].*\n.*{cause}"):
        worksheets.main([option])
    assert not Path("ihkam-worksheets").exists()


def test_only_our_own_unedited_pages_are_replaced(tmp_path):
    first, second = tmp_path / "a.html", tmp_path / "b.html"
    for text in ("old\n", "new\n"):
        write_pages(tmp_path, {Path("a.html"): text, Path("b.html"): text})
    for theirs in (second.read_bytes().replace(b"new", b"edited"), b"mine", b""):
        second.write_bytes(theirs)
        with pytest.raises(InputError, match=r"b\.html"):
            write_pages(tmp_path, {Path("a.html"): "newer\n", Path("b.html"): "newer\n"})
        assert first.read_bytes().startswith(b"new\n") and second.read_bytes() == theirs


def test_neither_command_destroys_a_file(monkeypatch):
    monkeypatch.setattr(export, "course_pages", lambda: {Path("index.html"): "ours\n"})
    Path("site/en").mkdir(parents=True)
    for command, name, options in (
        (export, "site/index.html", []),
        (worksheets, "site/en/quiz.html", ["--learners=1"]),
    ):
        Path(name).write_bytes(b"mine")
        with pytest.raises(SystemExit, match="Nothing was written"):
            command.main(["site", *options])
        with pytest.raises(SystemExit, match="cannot be written"):
            command.main([name, *options])
        assert Path(name).read_bytes() == b"mine"
