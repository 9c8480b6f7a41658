"""What a source's prose adds to Markdown: claims, optional sections, and text for one medium.

`[0.77]{weighted}` is a claim: what the reader sees, then the Python that must agree with it.
`[0.9]{given}` marks a number that is chosen rather than computed.
`<notebook>…</notebook>` is left off the exported pages, and `<pages>…</pages>` is only there.
"""

import re

from authoring import arithmetic
from ihkam.wording.typed import Typed, read_number

CLAIM = re.compile(r"\[(?P<text>[^\[\]\n]+)\]\{(?P<expression>[^{}\n]+)\}")
GIVEN = "given"
OPTIONAL = re.compile(r"(?<=\S) +\{optional\}$", re.MULTILINE)
ONE_MEDIUM = re.compile(r"<(?P<medium>notebook|pages)>(?P<text>.*?)</(?P=medium)>", re.DOTALL)

CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
MATH = re.compile(r"\$\$.*?\$\$|\$[^$\n]+\$", re.DOTALL)
ADDRESS = re.compile(r"\]\([^)]*\)|<https?://[^>]*>")


def as_read(prose: str, medium: str = "notebook") -> str:
    """The prose as its reader sees it."""
    return OPTIONAL.sub("", CLAIM.sub(r"\g<text>", in_medium(prose, medium)))


def in_medium(text: str, medium: str) -> str:
    """Without the other medium's text, or any line or comment that held nothing else."""
    cut = "\0"
    kept = ONE_MEDIUM.sub(lambda one: f"{cut}{one['text'] * (one['medium'] == medium)}{cut}", text)
    kept = re.sub(rf"(?m)^ *(?:[-*#]+ |\d+\. )?{cut}+(?:\n|$)", "", kept)
    return kept.replace(cut, "").strip("\n")


def blanked(text: str, *patterns: re.Pattern[str]) -> str:
    """The text with spaces for each match, so that the rest keeps its place."""
    for pattern in patterns:
        text = pattern.sub(lambda found: re.sub(".", " ", found[0]), text)
    return text


def number_claimed(claim: re.Match[str]) -> Typed | None:
    """A number in backticks is one as a learner would type it."""
    text = claim["text"]
    return read_number(text.strip("`")) if text.startswith("`") else arithmetic.stated(text)
