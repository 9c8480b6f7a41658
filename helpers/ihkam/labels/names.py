"""What can name a class, and the order that classes stand in."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as Unordered
from numbers import Number
from typing import Any

from ihkam.wording import listing, refusal

Label = Hashable
Labels = Iterable[Label] | None
MOST_CLASSES = 2_000


def plain(label: Any) -> Any:
    """A NumPy scalar, or a tensor of one value, as the Python value that it stands for."""
    return label.item() if getattr(label, "ndim", None) == 0 else label


def are_plain(labels: Iterable[Any]) -> bool:
    """Only text and integers, which need no converting and can be no gap or probability."""
    return {str, int, bool}.issuperset(map(type, labels))


def is_missing(label: Any) -> bool:
    """None, or a value such as NaN that does not equal itself."""
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas.NA will not say
        return True


def is_collection(value: Any) -> bool:
    if isinstance(value, str | bytes):
        return False
    return isinstance(value, Sequence | Unordered | Mapping) or bool(getattr(value, "shape", ()))


def kind_of(label: Label) -> str:
    """Labels of different kinds are never equal, however alike they look."""
    if isinstance(label, str):
        return "text"
    zone = "+tzinfo" if getattr(label, "tzinfo", None) else ""
    return "number" if isinstance(label, int | Number) else type(label).__name__ + zone


def in_order(labels: Iterable[Any]) -> list[Label]:
    """Sorted, by their text if they have no order of their own."""
    found = list(labels)
    try:
        return sorted(found)
    except TypeError:
        return sorted(found, key=repr)


def distinct_classes(labels: Iterable[Label]) -> tuple[Label, ...]:
    """Class names as given, refusing a name that is missing or listed twice."""
    if not isinstance(labels, Iterable):
        raise refusal("labels.classes.not_names", given=repr(labels))
    if isinstance(labels, tuple) and are_plain(labels) and len(set(labels)) == len(labels):
        return labels
    classes: dict[Label, None] = {}
    # A set's order changes from run to run.
    for given in in_order(labels) if isinstance(labels, set | frozenset) else labels:
        label = plain(given)
        if not isinstance(label, Hashable) or is_missing(label):
            raise refusal("labels.classes.not_names", given=repr(label))
        if label in classes:
            raise refusal("labels.classes.repeated", label=label)
        classes[label] = None
    return tuple(classes)


def positions_of(chosen: Iterable[Label] | None, classes: Sequence[Label]) -> tuple[int, ...]:
    """Where the chosen classes stand among all of them; every class if none is chosen."""
    if chosen is None:
        return tuple(range(len(classes)))
    position = {label: index for index, label in enumerate(classes)}
    if not isinstance(chosen, Iterable) or (isinstance(chosen, str) and chosen in position):
        chosen = [chosen]
    labels = distinct_classes(chosen)
    if not labels:
        raise refusal("scores.no_classes", classes=listing(classes))
    for label in labels:
        if label not in position:
            known = listing(list(map(repr, classes)))
            raise refusal("scores.unknown_class", given=repr(label), classes=known)
    return tuple(position[label] for label in labels)


def pooled_classes(
    first: Sequence[Label], second: Sequence[Label]
) -> tuple[tuple[Label, ...], list[int]]:
    """The classes of two batches together, and where the second one's stand among them."""
    are_text = [{isinstance(label, str) for label in batch} for batch in (first, second)]
    if first and second and set.isdisjoint(*are_text):
        raise refusal("labels.classes.mixed_sum")
    place = {label: at for at, label in enumerate(dict.fromkeys([*first, *second]))}
    refuse_too_many("a + b", len(place))
    return tuple(place), [place[label] for label in second]


def refuse_too_many(name: str, count: int) -> None:
    if count > MOST_CLASSES:
        raise refusal("labels.classes.too_many", name=name, limit=f"{MOST_CLASSES:,}")
