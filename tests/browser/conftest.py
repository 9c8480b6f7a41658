"""The fixtures import Playwright themselves, so that without it the tests can be skipped."""

import os

import pytest


@pytest.fixture(scope="session")
def browser():
    from browser.lab import CHROMIUM, chromium

    if CHROMIUM is None:
        reason = "the browser tests need Chromium on PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """One JupyterLab for all the tests, since starting it takes longer than most of them."""
    from browser.lab import Lab, serving

    with serving(tmp_path_factory.mktemp("lab")) as server:
        yield Lab(browser, server)
