"""Make a source's notebook, run it, and tell whether a saved one is still the same."""

import ast
import re
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode, v4

from authoring.notation import as_read, in_medium
from authoring.rtl import right_to_left
from authoring.source import Cell, Source
from ihkam.widgets.display import WIDGET_VIEW

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def unexecuted(source: Source, language: str) -> NotebookNode:
    cells: list[NotebookNode] = []
    for number, cell in enumerate(source.cells("code", *source.prose_shown(language)), start=1):
        text, on_pages = (_text(cell, language, medium) for medium in ("notebook", "pages"))
        if not text or re.search("</?(notebook|pages)>", text):
            raise source.error(cell.line, "close each <notebook> and <pages>, and leave some text")
        metadata: dict[str, object] = {"tags": list(cell.tags)} if cell.tags else {}
        if on_pages != text:
            metadata["on_pages"] = on_pages
        new_cell: Any = v4.new_code_cell if cell.kind == "code" else v4.new_markdown_cell
        cells.append(new_cell(text, id=f"cell-{number}", metadata=metadata))
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=_METADATA)
    return notebook


def _text(cell: Cell, language: str, medium: str) -> str:
    if cell.kind == "code":
        return in_medium(cell.code(language), medium)
    prose = as_read(cell.text, medium)
    return right_to_left(prose) if prose and cell.kind == "ar" else prose


def executed(source: Source, language: str) -> str:
    """The text of the notebook with its outputs, free of anything that differs between runs."""
    notebook = unexecuted(source, language)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        # An empty folder, so that nobody's saved answers or exports find their way in.
        with TemporaryDirectory() as folder:
            place = {"metadata": {"path": folder}}
            client = NotebookClient(notebook, resources=place, coalesce_streams=True)
            client.record_timing, client.extra_arguments = False, ["--log-level=ERROR"]
            client.execute()
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return f"{nbformat.writes(notebook)}\n"


def staleness(saved: NotebookNode, source: Source, language: str) -> list[str]:
    """How a saved notebook falls short of being this source, run from top to bottom."""
    expected = unexecuted(source, language)
    if [(cell.cell_type, cell.source, cell.metadata) for cell in saved.cells] != [
        (cell.cell_type, cell.source, cell.metadata) for cell in expected.cells
    ]:
        return ["it is out of step with its source"]
    code = [cell for cell in saved.cells if cell.cell_type == "code"]
    return [
        f"code cell {number} has not been run"
        for number, cell in enumerate(code, start=1)
        if cell.execution_count != number or (_shows_a_value(cell.source) and not cell.outputs)
    ]


def _shows_a_value(code: str) -> bool:
    last = ast.parse(code).body[-1]
    return isinstance(last, ast.Expr) and "set_language" not in ast.unparse(last)
