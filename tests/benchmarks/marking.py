"""Time `ihkam-mark`, start-up included, on 60 hand-ins and on 600.

Each made-up learner has tried every exercise of the lessons and ten practice problems, up to
three times each, and has taken both rounds of the quiz. Run: python tests/benchmarks/marking.py
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import ihkam
from ihkam.course.bank import EXERCISES
from ihkam.course.hand_in import heading
from ihkam.exercises.choice import Choice
from ihkam.exercises.function import FunctionExercise
from ihkam.exercises.open_ended import Challenge
from ihkam.exercises.question import Question

CLASS_SIZES = (60, 600)
RUNS = 2


def some_answer(exercise, chance):
    if isinstance(exercise, Choice):
        return chance.randint(1, len(exercise.options))
    if isinstance(exercise, Question):
        known = [exercise.asked, *(slip.value for slip in exercise.slips[:4])]
        value = chance.choice([*known, exercise.asked, exercise.asked, chance.random()])
        return f"{value:.{chance.choice([2, 3])}f}"
    if isinstance(exercise, FunctionExercise):
        return {"status": chance.choice(["right", "wrong"]), "mistake": "raised", "variant": 0}
    if isinstance(exercise, Challenge):
        return [[chance.randint(1, 9) for _ in row] for row in exercise.start.counts]
    return f"Macro F1 is {chance.random():.2f} on all five dialects."


def record(exercise, chance):
    attempts = []
    while len(attempts) < 3 and not (attempts and exercise.recheck(attempts[-1]["answer"])):
        hints = int(chance.random() < 0.2)
        attempts.append(
            {"answer": some_answer(exercise, chance), "hints": hints, "solution": False}
        )
    return heading(exercise) | {"attempts": attempts}


def write_class(folder, size):
    exercises = [ihkam.exercise(name) for name in EXERCISES if not name.startswith("quiz")]
    exercises += map(ihkam.practice, range(1, 11))
    folder.mkdir()
    for number in range(size):
        chance = Random(number)
        content = {
            "format": "ihkam-hand-in",
            "version": 1,
            "name": f"متعلم {number}",
            "learner": f"{number:016x}",
            "written": "2027-01-04T12:00:00Z",
            "exercises": [record(exercise, chance) for exercise in exercises],
            "quiz": {part: chance.choices([1, 2, 3], k=5) for part in ("entry", "exit")},
        }
        (folder / f"{number}.json").write_text(json.dumps(content), encoding="utf-8")


def seconds_to_mark(folder):
    program = "from ihkam.commands.mark import main; main()"
    start = time.perf_counter()
    command = [sys.executable, "-c", program, folder, "--out", f"{folder}-marks", "--lang", "ar"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        times = []
        for size in CLASS_SIZES:
            write_class(Path(scratch, str(size)), size)
            times.append(min(seconds_to_mark(Path(scratch, str(size))) for _ in range(RUNS)))
            print(f"{size} hand-ins: {times[-1]:.2f} s", flush=True)
    print(f"Ten times as many take {times[1] / times[0]:.1f} times as long.")
