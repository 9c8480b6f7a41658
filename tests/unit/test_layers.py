"""Data flows one way, and importing the package stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import ihkam

PACKAGE = Path(ihkam.__file__).parent
STAGES = (
    "wording",
    "files",
    "labels",
    "counts",
    "scores",
    "views",
    "objects",
    "widgets",
    "exercises",
    "course",
    "commands",
)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_each_stage_imports_only_earlier_ones():
    backwards = [
        (path.name, module)
        for place, stage in enumerate(STAGES)
        for path in (PACKAGE / stage).rglob("*.py")
        for module in imports(path)
        if module.startswith("ihkam.") and STAGES.index(module.split(".")[1]) > place
    ]
    assert backwards == []


def test_the_arithmetic_knows_no_language():
    modules = {module for path in (PACKAGE / "scores").glob("*.py") for module in imports(path)}
    assert not [module for module in modules if module.startswith(("ihkam.wording", "ihkam.files"))]


def test_the_package_never_imports_its_oracle_or_the_authoring_tools():
    roots = {module.split(".")[0] for path in PACKAGE.rglob("*.py") for module in imports(path)}
    assert roots.isdisjoint({"sklearn", "authoring", "jupytext"})


def test_the_first_score_loads_numpy_at_most():
    program = (
        "import sys; before = set(sys.modules); import ihkam\n"
        "repr(ihkam.ConfusionMatrix.from_labels('aab', 'abb').precision('macro'))\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name for name in loaded if name[0] != "_"} - sys.stdlib_module_names == {
        "ihkam",
        "numpy",
    }


def test_every_public_name_loads():
    assert all(callable(getattr(ihkam, name)) for name in ihkam.__all__)
