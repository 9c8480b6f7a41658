"""Sources of a few lines, so that no test of a guard depends on a real lesson's words."""

from authoring.source import Source

TEN_ITEMS = """\
import ihkam

ihkam.set_language(_("en", "ar"))
m = ihkam.ten_items()
A, B, C = m.labels
actual = [A, A, A, A, A, A, B, B, B, C]
predicted = [A, A, A, B, B, B, B, B, C, C]
hits = {A: 3, B: 2, C: 1}
inbox = {A: 3, B: 5, C: 2}
precision = {c: hits[c] / inbox[c] for c in hits}
macro = sum(precision.values()) / 3
"""

TWO_MODELS = """\
import ihkam

ihkam.set_language(_("en", "ar"))
tweets = ihkam.dialects()
PLAIN = _("plain", "العادي")
BALANCED = _("balanced", "المتوازن")
MSA = _("MSA", "الفصحى")
models = {PLAIN: tweets.plain, BALANCED: tweets.balanced}
comparison = ihkam.compare(tweets.actual, models)
first = ihkam.ConfusionMatrix.from_labels(tweets.actual, tweets.plain)
second = ihkam.ConfusionMatrix.from_labels(tweets.actual, tweets.balanced)
gap = comparison.difference("macro")
"""


def region(language, prose):
    return f"<!-- #region {language} -->\n{prose}\n<!-- #endregion -->\n\n"


def fence(code):
    return f"```python\n{code}\n```\n\n"


def lesson(code=TEN_ITEMS, **prose):
    """`lesson(ar=…, en=…)`, or with one language. The first prose begins on line 2."""
    regions = (region(language, prose[language]) for language in sorted(prose))
    return Source("small", "".join(regions) + fence(code))
