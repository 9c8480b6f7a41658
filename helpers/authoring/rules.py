"""Rules that keep a lesson readable, by a beginner and in Arabic, and safe to run in any order."""

import ast
import re
from collections.abc import Iterator

from authoring.notation import as_read
from authoring.source import Cell, Fault, Source
from authoring.workspace import definitions, parsed

_ARABIC = "[\u0621-\u064a]"
# In a left-to-right editor these change places: "أ", "ب" shows as "ب" ,"أ", and "أ": 3 as 3 :"أ".
_REORDERED = re.compile(rf'{_ARABIC}[^"\nA-Za-z]*"[^A-Za-z\n]*(?:\d|{_ARABIC})')
_TWO_SCRIPTS = re.compile(rf"{_ARABIC}.*[A-Za-z]|[A-Za-z].*{_ARABIC}")
_COMPREHENSION = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def broken_rules(source: Source, language: str) -> list[str]:
    trees = {cell: parsed(source, cell, language) for cell in source.cells("code")}
    faults = list(_rebound_names(list(trees.values())))
    for cell, tree in trees.items():
        faults += [*_reordered_lines(cell, language), *_mixed_strings(tree), *_dense_code(tree)]
        faults += _untranslated_lines(cell, language) if len(source.languages) > 1 else ()
    faults += _unset_language(list(trees), language)
    for cell in source.cells("ar") if "ar" in source.prose_shown(language) else ():
        faults += _headings(cell)
    return [source.located(fault) for fault in sorted(set(faults))]


def _untranslated_lines(cell: Cell, language: str) -> Iterator[Fault]:
    for number, line in enumerate(cell.code_in_place(language).splitlines(), start=1):
        has_arabic = bool(re.search(_ARABIC, line))
        if (has_arabic and language == "en") or (
            "# " in line and language == "ar" and not has_arabic
        ):
            yield Fault(number, f"this line is in the other language: {line}")


def _unset_language(code: list[Cell], language: str) -> Iterator[Fault]:
    """A kernel starts in English, whatever the prose around it."""
    call = 'ihkam.set_language("ar")'
    if language == "ar" and not any(call in cell.code(language) for cell in code):
        for cell in code:
            if found := re.search(r"^import ihkam$", cell.text, re.MULTILINE):
                yield Fault(cell.line_at(found.start()), f"add {call}, or outputs will be English")


def _reordered_lines(cell: Cell, language: str) -> Iterator[Fault]:
    for number, line in enumerate(cell.code_in_place(language).splitlines(), start=1):
        if _REORDERED.search(line):
            yield Fault(number, "this would show out of order; give the Arabic a line of its own")


def _mixed_strings(tree: ast.Module) -> Iterator[Fault]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and _TWO_SCRIPTS.search(str(node.value)):
            yield Fault(node.lineno, f"{node.value!r} would show out of order; keep to one script")


def _dense_code(tree: ast.Module) -> Iterator[Fault]:
    """The course asks only for lists and dicts."""
    for node in ast.walk(tree):
        if isinstance(node, _COMPREHENSION):
            if sum(isinstance(inner, ast.comprehension) for inner in ast.walk(node)) > 1:
                yield Fault(node.lineno, "a nested comprehension is hard to read; use a loop")
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "zip":
            for argument in node.args:
                if isinstance(argument, ast.Starred):
                    yield Fault(argument.lineno, "zip(*…) is hard to read; use a loop")


def _rebound_names(trees: list[ast.Module]) -> Iterator[Fault]:
    """A name that two cells assign would make the results depend on the order of running."""
    earlier: dict[str, int] = {}
    for tree in trees:
        lines = {name: statement.lineno for name, statement in definitions(tree)}
        for name in lines.keys() & earlier.keys():
            yield Fault(
                lines[name], f"two cells assign {name}; the other is at line {earlier[name]}"
            )
        earlier |= lines


def _headings(cell: Cell) -> Iterator[Fault]:
    for heading in re.finditer(r"^#+ .*", cell.text, re.MULTILINE):
        if re.search(r"[A-Za-z\d]", as_read(heading[0])):
            complaint = "the table of contents would garble this heading; use Arabic letters only"
            yield Fault(cell.line_at(heading.start()), complaint)
