"""Rules that keep a lesson readable in Arabic and safe to run in any order."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from authoring.source import Source

_ARABIC = "[\u0621-\u064a]"
# In a left-to-right editor these change places: "أ", "ب" shows as "ب" ,"أ", and "أ": 3 as 3 :"أ".
_REORDERED = re.compile(rf'{_ARABIC}[^"\nA-Za-z]*"[^A-Za-z\n]*(?:\d|{_ARABIC})')
_TWO_SCRIPTS = re.compile(rf"{_ARABIC}.*[A-Za-z]|[A-Za-z].*{_ARABIC}")


def broken_rules(source: Source, language: str) -> list[str]:
    cells = source.cells(language)
    code = [cell.text for cell in cells if cell.kind == "code"]
    arabic_prose = [cell.text for cell in cells if cell.kind == "ar"]
    faults = (
        *_code_faults(code, language),
        *_mixed_strings(code),
        *_rebound_names(code),
        *_headings(arabic_prose),
    )
    return [f"{source.name} ({language}): {fault}" for fault in faults]


def _code_faults(code: list[str], language: str) -> Iterator[str]:
    for line in "\n".join(code).splitlines():
        has_arabic = bool(re.search(_ARABIC, line))
        if (has_arabic and language == "en") or (
            "# " in line and language == "ar" and not has_arabic
        ):
            yield f"this line is in the other language: {line}"
        if _REORDERED.search(line):
            yield f"this line would show out of order; give the Arabic a line of its own: {line}"


def _mixed_strings(code: list[str]) -> Iterator[str]:
    for node in ast.walk(ast.parse("\n".join(code))):
        if isinstance(node, ast.Constant) and _TWO_SCRIPTS.search(str(node.value)):
            yield f"this string would show out of order; keep to one script: {node.value!r}"


def _rebound_names(code: list[str]) -> Iterator[str]:
    """A name that two cells assign would make the results depend on the order of running."""
    bound = Counter(name for cell in code for name in set(_names_bound(cell)))
    yield from (f"two cells assign {name}" for name, cells in bound.items() if cells > 1)


def _names_bound(cell: str) -> Iterator[str]:
    for statement in ast.parse(cell).body:
        if isinstance(statement, ast.FunctionDef):
            yield statement.name
        elif isinstance(statement, ast.Assign):
            nodes = (node for target in statement.targets for node in ast.walk(target))
            yield from (node.id for node in nodes if isinstance(node, ast.Name))


def _headings(arabic_prose: list[str]) -> Iterator[str]:
    for heading in re.findall(r"^#+ .*", "\n".join(arabic_prose), re.MULTILINE):
        if re.search(r"[A-Za-z\d]", heading):
            yield f"the table of contents would garble this; use Arabic letters only: {heading}"
