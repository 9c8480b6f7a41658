"""What the commands share: a parser, and messages in one language or in both."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ihkam.wording import LANGUAGES, InputError, Phrase, restated, say, speaking


def parser_for(
    program: str, topic: str, folder: str, given_by: str = ""
) -> argparse.ArgumentParser:
    """It has `--lang`, and a `folder` if that is `given_by` an argument. `topic` words its help."""
    # Redirected output on Windows would otherwise be in a code page that has no Arabic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    about = in_languages(None, f"{topic}.about", folder=folder)
    layout = argparse.RawTextHelpFormatter
    parser = argparse.ArgumentParser(
        program, None, about, formatter_class=layout, allow_abbrev=False
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=in_languages(None, f"{topic}.lang"))
    if given_by:
        how: dict[str, Any] = {"dest": "folder"} if given_by.startswith("-") else {"nargs": "?"}
        parser.add_argument(given_by, default=folder, type=full_path, metavar="FOLDER", **how)
    return parser


def in_languages(language: str | None, key: str, /, **values: object) -> str:
    """A message in the chosen language, or in both when none was chosen."""
    return _repeated(say(key, **values), language)


@contextmanager
def explaining(language: str | None) -> Iterator[None]:
    """End on bad input with its message, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(_repeated(error.message, language))


def full_path(name: str) -> Path:
    return Path(name).expanduser().resolve()


def _repeated(message: Phrase, language: str | None) -> str:
    codes = (language,) if language else LANGUAGES
    return "\n".join(str(speaking(code)(restated)(message)) for code in codes)
