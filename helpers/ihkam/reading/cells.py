"""What a cell says, apart from how it was typed: a number, a label, or a usual heading."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from ihkam.wording.typed import DECIMAL_MARKS, INVISIBLE, read_decimal, without_diacritics

SIDES = ("actual", "predicted")
_LOOKALIKES = str.maketrans("ىیةکٱ’–", "ييهكا'-", "ء")


def clean(cell: str) -> str:
    """The text as the eye reads it: no stray spaces or direction marks, and letters composed."""
    if cell.isascii() and cell.isprintable() and " " not in cell:
        return cell
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """The letters alone, without case, hamza or diacritics."""
    return without_diacritics(text).casefold().translate(_LOOKALIKES)


def words_of(text: str) -> list[str]:
    """The bare words of a name, whether it is written `y_true`, `yTrue` or `Y True`."""
    return re.findall(r"[^\W_]+", bare(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


@lru_cache(maxsize=2**14)
def likeness(name: str) -> Hashable:
    """The same for spellings that a reader might take for one word or number."""
    number = read_decimal(name)
    return (re.sub("[_ ]+", " ", bare(name)).rstrip(".") or name) if number is None else number


def shared(names: Iterable[str], others: Iterable[str]) -> set[Hashable]:
    """The names that are in both, however they are spelled."""
    return set(map(likeness, filter(None, names))).intersection(map(likeness, others))


@lru_cache(maxsize=2**14)
def is_number(cell: str) -> bool:
    """With either decimal mark, and perhaps a percent sign."""
    return any(read_decimal(cell.strip("%٪ "), mark) is not None for mark in DECIMAL_MARKS)


def is_numbering(cells: Sequence[str]) -> bool:
    return any(list(cells) == list(map(str, range(at, at + len(cells)))) for at in (0, 1))


@lru_cache(maxsize=4096)
def _stems(text: str) -> tuple[str, ...]:
    """Words without the Arabic article and feminine ending: الفعلية is فعلي."""
    return tuple(re.sub("^ال(?=..)|(?<=[ء-ي]{2})ه$", "", word) for word in words_of(text))


def _vocabulary(listed: str) -> set[tuple[str, ...]]:
    return {_stems(name) for name in listed.split(",")}


# The names that people give to columns and totals. Both languages are always understood.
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


@lru_cache(maxsize=4096)
def role_of(name: str) -> str | None:
    """What a name announces: `actual`, `predicted`, `weight`, `count`, or just a `label`."""
    stems = _stems(name)
    core = tuple(stem for stem in stems if stem not in _FILLERS)
    amount = tuple(stem for stem in core if stem not in _COUNTED)
    for role, known in _ROLES.items():
        if known & {stems, core} or (role in ("weight", "count") and amount in known):
            return role
    return "label" if stems in _TARGETS or (stems and not core) else None


def sides_in(text: str) -> list[str]:
    """The sides that it or its words name, in their order."""
    roles = map(role_of, [*words_of(text), text])
    return list(dict.fromkeys(role for role in roles if role in SIDES))


def is_total(name: str) -> bool:
    stems = _stems(name)
    return name == "∑" or stems in _TOTALS or (stems[:1] in _TOTALS and bool(sides_in(name)))


def is_score(name: str) -> bool:
    return _stems(name) in _SCORES
