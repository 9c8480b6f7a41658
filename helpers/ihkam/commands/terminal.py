"""What the commands share: a parser, and messages in one language or in both."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ihkam.wording import LANGUAGES, InputError, Phrase, restated, say, speaking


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


def parser_for(command: str, default_folder: str, option: str = "") -> argparse.ArgumentParser:
    """The parser of `ihkam-COMMAND [FOLDER] [--lang ar|en]`. The folder may follow an `option`."""
    parser = bare_parser(f"ihkam-{command}", f"workshop.{command}", default_folder)
    how: dict[str, Any] = {"dest": "folder"} if option else {"nargs": "?"}
    parser.add_argument(
        option or "folder", default=default_folder, type=full_path, metavar="FOLDER", **how
    )
    return parser


def bare_parser(program: str, topic: str, default_folder: str) -> argparse.ArgumentParser:
    """It has only `--lang`. Its help is under `topic` in the catalogue."""
    # Redirected output on Windows would otherwise be in a code page that has no Arabic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    parser = argparse.ArgumentParser(
        prog=program,
        description=in_languages(None, f"{topic}.about", folder=default_folder),
        formatter_class=argparse.RawTextHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=in_languages(None, f"{topic}.lang"))
    return parser


def full_path(name: str) -> Path:
    return Path(name).expanduser().resolve()


def _repeated(message: Phrase, language: str | None) -> str:
    codes = (language,) if language else LANGUAGES
    return "\n".join(str(speaking(code)(restated)(message)) for code in codes)
