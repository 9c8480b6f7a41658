import pytest
from hypothesis import settings

import ihkam

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
