"""One learner's worksheet problems, and the code from which they can be made again.

A code such as `b-p330021001…-1a2b` has the letter of the story about choosing an average; for each
metric its initial and the 27 counts of its macro, weighted and micro tables; and a checksum.
"""

import re
from binascii import crc_hqx
from collections.abc import Sequence
from random import Random

import numpy as np

from ihkam.exercises.choice import Choice, choice
from ihkam.exercises.exercise import Exercise
from ihkam.exercises.practice import CLASSES, clear_counts, pick, practice
from ihkam.exercises.question import Question, question
from ihkam.matrix import lettered
from ihkam.views.working import average_name, recipe_name
from ihkam.wording import say
from ihkam.working import AVERAGES, METRICS

TITLES = ("sheet", "name", "code")  # The first columns of the table of answers.
# Each story's letter, and the average that it calls for.
_STORIES = dict(zip("abcdef", AVERAGES * 2, strict=True))
_METRICS = {metric[0]: metric for metric in METRICS}
# Micro is the hits over the items, so with only 10 or 20 items neighbours often share an answer.
_MICRO_TOTALS = range(11, 26)
_CODE = re.compile(r"[a-f](-[prf][0-9]{27}){1,3}")


def new_code(seed: str, metrics: Sequence[str]) -> str:
    chance = Random(f"ihkam worksheet {seed}")
    parts = [pick(chance, list(_STORIES))]
    for metric in dict.fromkeys(metrics):
        macro, weighted = (practice(seed, metric=metric, average=one) for one in AVERAGES[:2])
        micro = clear_counts(f"{seed} {metric}", metric, "micro", _MICRO_TOTALS)
        counts = np.ravel([macro.matrix.counts, weighted.matrix.counts, micro])
        parts.append(metric[0] + "".join(map(str, counts)))
    return _with_checksum("-".join(parts))


def is_code(text: str) -> bool:
    body = text.rpartition("-")[0]
    return bool(_CODE.fullmatch(body)) and text == _with_checksum(body)


def which_average(code: str) -> Choice:
    """The first problem. Its options are the averages, in their usual order."""
    story, right = say(f"worksheet.stories.{code[0]}"), _STORIES[code[0]]
    wanted = say(f"worksheet.wanted.{right}")
    reasons: dict[str, str] = {}
    for one in AVERAGES:
        name, does = average_name(one), say(f"mistakes.does.{one}")
        reasons[name] = say("worksheet.reason", average=name, does=does, wanted=wanted)
    return choice(say("worksheet.choose", story=story), reasons, right=average_name(right))


def scores_to_work_out(code: str) -> list[Question]:
    """The other problems: three for each metric."""
    found = []
    for part in code.split("-")[1:-1]:
        tables = np.array(list(part[1:]), dtype=int).reshape(-1, CLASSES, CLASSES)
        for average, counts in zip(AVERAGES, tables.tolist(), strict=True):
            found.append(question(lettered(counts), _METRICS[part[0]], average))
    return found


def problems(code: str) -> dict[str, Exercise]:
    """Every problem, under the title of its column in the table of answers."""
    titled: dict[str, Exercise] = {f"1. {say('worksheet.choice_column')}": which_average(code)}
    for number, problem in enumerate(scores_to_work_out(code), start=2):
        titled[f"{number}. {recipe_name(problem.asked.working.recipe)}"] = problem
    return titled


def right_answers(code: str) -> list[str]:
    return [_STORIES[code[0]], *(f"{problem.asked:.5f}" for problem in scores_to_work_out(code))]


def _with_checksum(body: str) -> str:
    return f"{body}-{crc_hqx(body.encode(), 0):04x}"
