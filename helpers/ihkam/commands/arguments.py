"""What the workshop's commands share: a parser, and an ending that explains itself."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ihkam.commands.terminal import in_languages, use_utf8
from ihkam.wording import LANGUAGES, InputError, restated, speaking


def parser_for(command: str, default_folder: str, option: str = "") -> argparse.ArgumentParser:
    """The parser of `ihkam-COMMAND [FOLDER] [--lang ar|en]`. The folder may follow an `option`."""
    use_utf8()
    parser = argparse.ArgumentParser(
        prog=f"ihkam-{command}",
        description=in_languages(None, f"workshop.{command}.about", folder=default_folder),
        formatter_class=argparse.RawTextHelpFormatter,
        allow_abbrev=False,
    )
    how: dict[str, Any] = {"dest": "folder"} if option else {"nargs": "?"}
    parser.add_argument(
        option or "folder", default=default_folder, type=_folder, metavar="FOLDER", **how
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, help=in_languages(None, f"workshop.{command}.lang")
    )
    return parser


@contextmanager
def explaining(language: str | None) -> Iterator[None]:
    """End on bad input with its message, and no traceback."""
    try:
        yield
    except InputError as error:
        messages = []
        for code in (language,) if language else LANGUAGES:
            with speaking(code):
                messages.append(str(restated(error.message)))
        sys.exit("\n".join(messages))


def _folder(name: str) -> Path:
    return Path(name).expanduser().resolve()
