import os

import pytest

from browser.lab import CHROMIUM, Lab, chromium, serving


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        reason = "the browser tests need Chromium on PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """One JupyterLab for all the tests, since starting it takes longer than most of them."""
    with serving(tmp_path_factory.mktemp("lab")) as server:
        yield Lab(browser, server)
