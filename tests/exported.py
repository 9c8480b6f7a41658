"""One export for all the tests of the pages, since making it runs every notebook."""

import os
from contextlib import suppress

from ihkam.commands import export


def exported(tmp_path_factory):
    """The workers of one run share the folder above their own."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "pages"
    if not shared.exists():
        folder = tmp_path_factory.mktemp("export")
        export.main([str(folder)])
        with suppress(OSError):  # Another worker was quicker.
            folder.rename(shared)
    return shared
