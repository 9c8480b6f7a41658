"""Everything the package says, from one catalogue per language."""

from ihkam.wording.catalogue import (
    LANGUAGES,
    direction,
    entry,
    in_every_language,
    language,
    listing,
    restated,
    say,
    speaking,
)
from ihkam.wording.errors import InputError, refusal, set_language
from ihkam.wording.phrase import Phrase, isolated, joined, phrase

__all__ = [
    "LANGUAGES",
    "InputError",
    "Phrase",
    "direction",
    "entry",
    "in_every_language",
    "isolated",
    "joined",
    "language",
    "listing",
    "phrase",
    "refusal",
    "restated",
    "say",
    "set_language",
    "speaking",
]
