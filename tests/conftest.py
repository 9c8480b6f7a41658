import os

import pytest
from hypothesis import settings

import ihkam

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

LARGE_TOOLS = ("playwright", "polars")


class ModuleThatMayLackTools(pytest.Module):
    """A learner's installation has no large tools, so their tests skip there. In CI they fail."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            missing = getattr(error.__cause__, "name", None)
            if missing in LARGE_TOOLS and not os.environ.get("CI"):
                pytest.skip(f"{self.name} needs {missing}: uv run --group tools pytest")
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return ModuleThatMayLackTools.from_parent(parent, path=module_path)


@pytest.fixture(autouse=True)
def english_unless_set():
    ihkam.set_language("en")
    yield
    ihkam.set_language("en")


@pytest.fixture(params=["ar", "en"])
def language(request, english_unless_set):
    """Runs a test once in each language."""
    ihkam.set_language(request.param)
    return request.param
