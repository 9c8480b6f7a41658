import pickle
import re
import tomllib
from pathlib import Path

import pytest

import ihkam
from ihkam.wording import listing, say

PACKAGE = Path(ihkam.__file__).parent
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
FILES = sorted({path.name for path in PACKAGE.glob("wording/*/*.toml")})


def flattened(entry, key=""):
    if isinstance(entry, dict) and "other" in entry and set(entry) <= PLURAL_FORMS:
        yield key, entry["other"]
    elif isinstance(entry, dict | list):
        for name, part in entry.items() if isinstance(entry, dict) else enumerate(entry):
            yield from flattened(part, f"{key}.{name}")
    else:
        yield key, entry


def catalogue(code, file):
    return dict(flattened(tomllib.loads((PACKAGE / "wording" / code / file).read_text("utf-8"))))


@pytest.mark.parametrize("file", FILES)
def test_both_languages_have_the_same_entries_and_slots(file):
    arabic, english = (
        {
            key: set(re.findall(r"\{(\w+)\}", str(text)))
            for key, text in catalogue(code, file).items()
        }
        for code in ("ar", "en")
    )
    assert arabic == english


@pytest.mark.parametrize("file", [name for name in FILES if name.startswith("lesson")])
def test_exercises_take_their_decimals_from_code(file, language):
    texts = [re.sub("`[^`]*`", "", text) for text in catalogue(language, file).values()]
    assert [text for text in texts if re.search(r"\d\.\d", text)] == []


def test_arabic_counts_agree_with_their_nouns():
    ihkam.set_language("ar")
    counted = [say("common.items", count=count) for count in (1, 2, 10, 11, 2110)]
    assert counted == ["حالة واحدة", "حالتان", "10 حالات", "11 حالة", "2,110 حالات"]


def test_a_long_list_is_cut_short():
    assert listing(range(1000)) == "0, 1, 2, … (1,000 in all)"


def test_an_unknown_language_is_refused_and_changes_nothing():
    with pytest.raises(ihkam.InputError, match="no language 'fr'") as caught:
        ihkam.set_language("fr")
    assert ihkam.ten_items().labels[0] == "A"
    assert isinstance(caught.value, ValueError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
