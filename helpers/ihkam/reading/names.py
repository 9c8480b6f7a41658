"""The names that people give to columns and totals. Both languages are always understood."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ihkam.reading.cells import words


@lru_cache(maxsize=1024)
def _stems(text: str) -> tuple[str, ...]:
    """Words without the Arabic article and feminine ending: الفعلية is فعلي."""
    return tuple(re.sub("^ال(?=..)|(?<=[ء-ي]{2})ه$", "", word) for word in words(text))


def _vocabulary(listed: str) -> set[tuple[str, ...]]:
    return {_stems(name) for name in listed.split(",")}


_FILLERS = _stems("y label labels class classes category value values فئة فئات صنف تصنيف قيمة ملصق")
_FILLERS += _stems("تسمية وسم نتيجة")
# `sample_weight` and `total_count` are about the items, unlike `body_weight` and `word_count`.
_COUNTED = _stems("sample samples item items case cases row rows instance record pair total of sum")
_COUNTED += _stems("حالة حالات عينة عينات مرات صفوف")
_ROLES = {
    "actual": _vocabulary(
        "actual, actuals, true, truth, ground truth, groundtruth, gt, gold, gold standard, real,"
        "reference, ref, observed, obs, expected, ytrue, y test, correct label, correct class,"
        "فعلي, حقيقي, حقيقة, واقع, مرجع, مرجعي, الفئة الصحيحة, التصنيف الصحيح"
    ),
    "predicted": _vocabulary(
        "predicted, prediction, predictions, pred, preds, predict, ypred, hat, yhat, guess,"
        "model prediction, model output, متوقع, توقع, توقعات, تنبؤ, تنبؤات, متنبأ, متنبأ به,"
        "متنبأ بها, توقع النموذج, تنبؤ النموذج"
    ),
    "weight": _vocabulary("weight, weights, w, wt, wgt, وزن, أوزان"),
    "count": _vocabulary(
        "count, counts, cnt, n, freq, frequency, count 1, count star, items, total,"
        "num items, num samples, occurrences, tally, عدد, تكرار, تكرارات, مجموع"
    ),
}
_TOTALS = _vocabulary(
    "total, totals, grand total, subtotal, sum, all, Σ, row sum, column sum, row total,"
    "column total, مجموع, إجمالي, كل, المجموع الكلي, الإجمالي الكلي, الإجمالي العام,"
    "مجموع الصف, مجموع العمود"
)
_SCORES = _vocabulary(
    "precision, recall, accuracy, f1, f1 score, support, sensitivity, specificity, class error,"
    "إحكام, استرجاع, دقة, نسبة الصواب, استدعاء"
)
_TARGETS = _vocabulary("target, targets, هدف")


@lru_cache(maxsize=1024)
def role_of(name: str) -> str | None:
    """Which of `actual`, `predicted`, `weight` and `count` a column's name announces."""
    stems = _stems(name)
    core = tuple(stem for stem in stems if stem not in _FILLERS)
    amount = tuple(stem for stem in core if stem not in _COUNTED)
    for role, known in _ROLES.items():
        if known & {stems, core} or (role in ("weight", "count") and amount in known):
            return role
    return None


def candidates(names: Sequence[str]) -> dict[str, list[int]]:
    """For each role, the positions of the columns whose names announce it; and plain labels."""
    roles = list(map(role_of, names))
    found = {role: [at for at, one in enumerate(roles) if one == role] for role in _ROLES}
    return found | {"label": [at for at, name in enumerate(names) if is_plain_label(name)]}


def is_total(name: str) -> bool:
    stems = _stems(name)
    names_a_side = not {"actual", "predicted"}.isdisjoint(map(role_of, words(name)))
    return name == "∑" or stems in _TOTALS or (stems[:1] in _TOTALS and names_a_side)


def is_score(name: str) -> bool:
    return _stems(name) in _SCORES


def is_plain_label(name: str) -> bool:
    stems = _stems(name)
    return stems in _TARGETS or (bool(stems) and set(stems) <= set(_FILLERS))
