import json
from pathlib import Path

import pytest

import ihkam
from ihkam.course.hand_in import heading
from marked import Marked, read_csv

RIGHT_ROUND, UNSURE = [3, 2, 1, 2, 3], [4] * 5


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()


def tried(*answers, name="1-weighted", hints=0, solution=False, **more):
    attempts = [{"answer": one, "hints": hints, "solution": solution} for one in answers]
    return {"name": name, "attempts": attempts, "solution": solution, **more}


def hand_in(name, *records, file=None, learner=None, hour=12, **quiz):
    content = {
        "format": "ihkam-hand-in",
        "version": 1,
        "name": name,
        "learner": learner or name,
        "written": f"2027-01-04T{hour}:00:00Z",
        "exercises": records,
        "quiz": quiz,
    }
    path = Path("class", file or f"{name}.json")
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


def test_each_way_to_an_answer_is_told_apart():
    ways = {
        "right at the first try": tried("what?", "٠٫٧٥"),
        "right after a hint": tried("0.75", hints=1),
        "right at a later try": tried("0.65", "0.75"),
        "right after the solution": tried("0.75", solution=True),
        "right, first try unknown": tried("0.75", from_start=False),
        "wrong": tried("0.65", "13/20", "0.123", solved=True),
        "unreadable": tried("what?"),
        "blank": tried(solution=True),
    }
    for number, record in enumerate(ways.values()):
        hand_in(f"learner{number}", record)
    marked = Marked("class")
    assert [text.split(":")[0] for text in marked.column("1-weighted").values()] == list(ways)
    assert list(marked.counts("right").values()) == [1] * 5 + [0] * 3
    assert marked.column("1-weighted")["learner7"] == "blank: saw the solution"
    assert "0.65 (weighting by the column sums) | 0.75" in marked.column("1-weighted")["learner2"]
    assert "weighting by the column sums 2 of 8" in marked.in_sight
    assert "1 of 5 1 1 1 1 1 1 1" in marked.in_sight
    assert "fits no known mistake: 1" in marked.page


def test_mistakes_come_commonest_first_and_a_learner_counts_once():
    practice = ihkam.practice(1, metric="precision", average="weighted")
    same_mistake = tried(f"{practice.slips[0].value:.3f}", **heading(practice))
    hand_in("Nur", tried("0.65", "15"), same_mistake)
    hand_in("Sami", tried("15"))
    page = Marked("class").in_sight
    assert page.index("before the division 2 of 2") < page.index("column sums 1 of 2")


def test_the_quiz_counts_only_rounds_that_were_handed_in():
    hand_in("Nur", entry=UNSURE, exit=RIGHT_ROUND)
    hand_in("Sami", entry=[3, 4, 4, 4, 4])
    marked = Marked("class")
    assert marked.column("quiz before") == {"Nur": "0", "Sami": "1"}
    assert marked.column("quiz after") == {"Nur": "5", "Sami": ""}
    assert "Where weighted lies 1 of 2 1 of 1" in marked.page
    assert "both rounds: 1. Their mean score went from 0.0 to 5.0" in marked.page


def test_code_is_reported_as_recorded_and_never_run():
    hand_in("Nur", tried({"status": "right"}, name="1-write-weighted"))
    hand_in("Sami", tried("open('ran', 'w')", name="1-write-weighted"), tried({"status": "right"}))
    marked = Marked("class")
    assert marked.counts("right") == {"Nur": 1, "Sami": 0} and not Path("ran").exists()
    assert "1-write-weighted (as the learner’s run recorded)" in marked.rows[0]
    assert "No learner’s code is run here" in marked.in_sight


def test_a_teachers_own_exercises_are_marked_under_their_own_words():
    choice = ihkam.choice(
        "Which <b>one</b>?", {"macro": "It is not.", "micro": "So."}, right="micro"
    )
    question = ihkam.question(ihkam.ten_items().recall()["B"], prompt="How many were found?")
    hand_in("Nur", tried(1, 2, **heading(choice)), tried("2/3", **heading(question)))
    marked = Marked("class")
    assert marked.counts("right") == {"Nur": 2}
    assert "choosing “macro” 1 of 1 It is not." in marked.in_sight
    assert "Which <b>one</b>? 0 of 1" in marked.page and "were found? 1 of 1" in marked.page


def test_bad_and_repeated_files_are_named_and_the_rest_are_marked(capsys):
    whole = hand_in("Nur", tried("0.75"), tried("1", name="9-none"), hour=13).read_bytes()
    hand_in("Nur", tried("0.1"), file="z-earlier.json")
    hand_in("Nur", tried("0.2"), file="from mail/namesake.json", learner="another")
    files = {
        "cut.json": (whole[:60], "damaged"),
        "essay.docx": (b"PK\x03\x04", "not a hand-in"),
        "huge.json": (whole + b" " * 1_000_000, "1,000,000 bytes"),
        "Nur (1).json": (whole, "repeats Nur.json"),
    }
    for name, (content, _) in files.items():
        Path("class", name).write_bytes(content)
    causes = {name: cause for name, (_, cause) in files.items()} | {
        "z-earlier.json": "repeats Nur.json",
        "from mail/namesake.json": "The name Nur is also in Nur.json",
        "Nur.json": "9-none is not marked",
    }
    marked = Marked("class")
    assert sorted((row["name"], row["right"]) for row in marked.rows) == [
        ("Nur", "0"),
        ("Nur", "1"),
    ]
    told = capsys.readouterr().out.splitlines()
    for name, cause in causes.items():
        assert any(line.startswith(f"{name}: ") and cause in line for line in told), name
        assert name in marked.page and name not in marked.in_sight


def test_names_stay_text_and_out_of_sight(language):
    names = ["ليلى عبد الرحمن", "=1+1", "<img src=x>", "3/7", 'Pat, "P"']
    for number, name in enumerate(names):
        hand_in(name, tried("0.65", "=2+2"), file=f"{number}.json")
    marked = Marked("class", language)
    assert marked.csv.startswith(b"\xef\xbb\xbf") and "<img" not in marked.markup
    written = [next(iter(row.values())) for row in marked.rows]
    assert sorted(name.lstrip("\u200e") for name in written) == sorted(names)
    assert not [
        cell for row in marked.rows for cell in row.values() if cell[:2] in ("=1", "=2", "3/")
    ]
    assert all(name in marked.page and name not in marked.in_sight for name in names)


def test_marking_again_replaces_the_marks_unless_the_teacher_edited_them():
    hand_in("Nur", tried("0.75"))
    Marked("class")
    hand_in("Sami")
    assert Marked("class").counts("blank") == {"Nur": 0, "Sami": 1}
    Path("class-marks-en/marks.csv").write_text("my own marks")
    with pytest.raises(SystemExit, match="Nothing was written"):
        Marked("class")


@pytest.mark.parametrize(("source", "cause"), [("class", "Nothing was marked"), ("lost", "lost")])
def test_an_empty_or_missing_folder_is_explained(source, cause):
    with pytest.raises(SystemExit, match=cause):
        Marked(source)


def test_a_notice_that_begins_with_a_name_is_no_formula():
    hand_in("=1+1", tried("1", name="=2+2"), file="a.json", learner="shared")
    hand_in("=3+3", file="b.json", learner="shared")
    notices = list(Marked("class").column("notices").values())
    assert [text[:5] for text in notices] == ["\u200e=2+2", "\u200e=3+3"]


def test_the_marks_give_a_teachers_prompt_and_the_words_of_a_chosen_option():
    choice = ihkam.choice("How many?", {"two": "No.", "one": "Yes."}, right="one")
    hand_in("Nur", tried(2, **heading(choice)))
    Marked("class")
    header, row = read_csv("class-marks-en/marks.csv")
    assert header[-1].endswith("How many?") and row[-1].endswith(": one")


def test_a_question_on_weights_that_look_like_shares_is_marked():
    weights = ihkam.ConfusionMatrix([[0.5, 0.5], [0.25, 0.75]], has_item_weights=True)
    hand_in("Nur", tried("0.625", **heading(ihkam.question(weights.recall("macro")))))
    assert Marked("class").counts("right") == {"Nur": 1}


def test_a_hidden_hand_in_is_marked_and_a_broken_link_is_named(capsys):
    hand_in("Nur", tried("0.75"), file=".nur.json")
    Path("class/gone.json").symlink_to("nowhere")
    assert Marked("class").counts("right") == {"Nur": 1}
    assert "gone.json" in capsys.readouterr().out
