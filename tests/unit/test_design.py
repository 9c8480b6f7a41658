"""The core never uses the tools, and importing the package stays light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import ihkam

PACKAGE = Path(ihkam.__file__).parent
TOOLS = {"reading", "exercises", "widgets", "course", "commands"}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def part(module):
    return module.removeprefix("ihkam.").split(".")[0]


def test_the_core_uses_no_tool_except_to_read_a_named_table():
    upwards = {
        (module, part(used))
        for module in MODULES
        for used in imports(module)
        if part(module) not in TOOLS and part(used) in TOOLS
    }
    assert upwards <= {("ihkam.matrix", "reading")}


def test_the_first_score_loads_numpy_at_most():
    program = (
        "import sys; before = set(sys.modules); import ihkam\n"
        "repr(ihkam.ConfusionMatrix.from_labels('aab', 'abb').precision('macro'))\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    packages = {name for name in loaded if name[0] != "_"} - sys.stdlib_module_names
    assert packages == {"ihkam", "numpy"}


def test_the_arithmetic_stands_alone():
    assert set(map(part, imports("ihkam.arithmetic"))) - sys.stdlib_module_names == {"numpy"}


def test_no_import_goes_round_in_a_cycle():
    graph = {module: set(imports(module)) & set(MODULES) for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_the_package_never_imports_its_oracle_or_the_authoring_tools():
    used = {part(used) for module in MODULES for used in imports(module)}
    assert used.isdisjoint({"sklearn", "authoring", "jupytext"})


def test_every_public_name_loads():
    assert all(getattr(ihkam, name).__name__.endswith(name) for name in ihkam.__all__)
