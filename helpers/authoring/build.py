"""Check a source, and write its notebook."""

from pathlib import Path

from authoring.claims import false_statements
from authoring.notebook import executed
from authoring.rules import broken_rules
from authoring.source import Source, SourceError


def faults(source: Source, language: str) -> list[str]:
    """Everything wrong with one language of a source, each as `file:line: complaint`."""
    return broken_rules(source, language) + false_statements(source, language)


def build(source: Source, language: str, path: Path) -> bool:
    """Whether the file changed. A source with a fault writes nothing."""
    if found := faults(source, language):
        raise SourceError("\n".join(found))
    notebook = executed(source, language).encode()
    if path.exists() and path.read_bytes() == notebook:
        return False
    path.write_bytes(notebook)
    return True
