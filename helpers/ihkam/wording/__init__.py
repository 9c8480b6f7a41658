"""Everything the package says, from one catalogue per language."""

from ihkam.wording.catalogue import (
    LANGUAGES,
    InputError,
    direction,
    entry,
    language,
    listing,
    say,
    set_language,
    speaking,
)
from ihkam.wording.phrase import Phrase, isolated, joined, phrase

__all__ = [
    "LANGUAGES",
    "InputError",
    "Phrase",
    "direction",
    "entry",
    "isolated",
    "joined",
    "language",
    "listing",
    "phrase",
    "say",
    "set_language",
    "speaking",
]
