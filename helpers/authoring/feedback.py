"""Require a lesson's exercises to take the names of models from code."""

import re
from collections.abc import Iterator
from pathlib import Path

import ihkam
from authoring.naming import misnamed
from authoring.source import Fault, Source
from authoring.vocabulary import AVERAGE, METRIC, Vocabulary
from ihkam import wording

CATALOGUES = Path(wording.__file__).parent

_NOT_WORDS = re.compile(r"^\w+ =|\{\w+\}|`[^`]*`")


def exercise_faults(source: Source, language: str, models: set[str]) -> Iterator[str]:
    """Faults in the catalogue's entries for the exercises that this source sets."""
    for name in dict.fromkeys(re.findall(r'ihkam\.exercise\("([^"]+)"\)', source.text)):
        file, table = ihkam.exercise(name).key.split(".")
        path = f"{language}/{file}.toml"
        catalogue = (CATALOGUES / path).read_text(encoding="utf-8")
        for line, complaint in unchecked_models(catalogue, table, models):
            yield f"helpers/ihkam/wording/{path}:{line}: {complaint}"


def unchecked_models(catalogue: str, table: str, models: set[str]) -> Iterator[Fault]:
    """In one table of a catalogue, a model typed by hand, or another score's leader."""
    vocabulary, current = Vocabulary(models=models), None
    for number, line in enumerate(catalogue.splitlines(), start=1):
        if heading := re.match(r"\[(\w+)", line):
            current = heading[1]
        if heading or current != table:
            continue
        names = vocabulary.names(_NOT_WORDS.sub(" ", line))
        for name in names:
            if name.key in models:
                yield Fault(number, f"nothing checks {name.key}; fill a {{slot}} here from code")
        first_of_each = {name.kind: name for name in reversed(names)}
        said = [first_of_each[kind] for kind in (METRIC, AVERAGE) if kind in first_of_each]
        for slot in re.findall(r"\{\w+_leader\}", line):
            for name, _ in misnamed(said, set(vocabulary.names(slot))):
                yield Fault(number, f"this is about {name.key}, but names the {slot}")
