"""Class names cut short enough for a table or a figure, and still distinct."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from ihkam.labels.names import Label

LONGEST_SHOWN = 40


class Name(str):
    """A user's name for something, as it is shown. `whole` is the name before any cut."""

    whole: str


def shortened(label: Label, longest: int = LONGEST_SHOWN) -> Name:
    """A long name loses its middle, since names often differ only at one end."""
    whole, half = str(label), longest // 2
    return _name(whole if len(whole) <= longest else f"{whole[:half]}…{whole[1 - half :]}", whole)


def short_names(labels: Iterable[Label], longest: int = LONGEST_SHOWN) -> list[Name]:
    """Names that `shortened` would confuse show the part in which they differ instead."""
    names = [shortened(label, longest) for label in labels]
    alike: dict[str, list[int]] = {}
    for at, name in enumerate(names):
        alike.setdefault(name, []).append(at)
    for group in alike.values():
        if len(group) > 1 and len(names[group[0]].whole) > longest:
            letters = zip(*(names[at].whole for at in group), strict=False)
            parting = len(list(takewhile(lambda each: len(set(each)) == 1, letters)))
            for at in group:
                names[at] = _around(names[at].whole, parting, longest)
    # Names may differ in several places that lie too far apart to show together.
    repeats = Counter(names)
    return [
        _name(f"{name} ({number})", name.whole) if repeats[name] > 1 else name
        for number, name in enumerate(names, start=1)
    ]


def _around(whole: str, place: int, longest: int) -> Name:
    head = longest // 4
    start = max(head, place - head)
    end = start + longest - head - 2
    return _name(f"{whole[:head]}…{whole[start:end]}{'…' * (end < len(whole))}", whole)


def _name(shown: str, whole: str) -> Name:
    name = Name(shown)
    name.whole = whole
    return name
