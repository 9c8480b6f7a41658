"""Add the markup that makes clean Arabic Markdown read correctly in JupyterLab.

Only what the sanitizer of an untrusted notebook keeps is used. docs/arabic.md gives the reasons.
"""

import re

from markdown_it import MarkdownIt

from authoring import arithmetic
from ihkam.views.markup import RIGHT_ALIGNED

_UNBROKEN = '<span dir="ltr" style="white-space:nowrap">'
_LATIN_WORD = r"[A-Za-z][A-Za-z\d]*"
_LATIN_PHRASE = rf"{_LATIN_WORD}(?:[ ,.&:'’+/-]+{_LATIN_WORD})*"
_TERM = rf"(?:{_LATIN_WORD}|{arithmetic.NUMBER})"
_INLINE = re.compile(
    r"(?P<address>\]\([^)]*\))"
    r"|(?P<code>`[^`]+`|\$[^$]+\$)"
    rf"|(?P<equation>{_LATIN_PHRASE}(?: ?[÷×+−=≈] ?{_TERM})+)"
    rf"|(?P<latin>{_LATIN_PHRASE})"
)


def right_to_left(markdown: str) -> str:
    lines = markdown.split("\n")
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    blocks = {
        (token.map[0], token.map[1] - 1): token
        for token in tokens
        if token.map and token.type in ("fence", "inline")
    }
    displayed = [
        span for span, one in blocks.items() if one.type == "fence" or one.content.startswith("$$")
    ]
    for number, line in enumerate(lines):
        if not any(first <= number <= last for first, last in displayed):
            lines[number] = _isolated(line)
    for first, last in displayed:
        lines[first] = f'<div dir="ltr">\n\n{lines[first]}'
        lines[last] += "\n\n</div>"
    for token in tokens:
        # The paragraphs of a tight list are hidden: they get no <p>, so they align by themselves.
        if token.type == "paragraph_open" and token.map and not token.hidden:
            first, last = token.map[0], token.map[1] - 1
            if (first, last) not in displayed:
                lines[first] = re.sub(
                    r"^(?:[ >]|[-*] |\d+\. )*", rf"\g<0>{RIGHT_ALIGNED}", lines[first], count=1
                )
                lines[last] += "</span>"
    return "\n".join(['<div dir="rtl" lang="ar">', "", *lines, "", "</div>"])


def _isolated(line: str) -> str:
    """Keep each piece of code, Latin phrase, equation and sum in its own left-to-right order."""
    marked, position = "", 0
    for found in _INLINE.finditer(line):
        opening = _UNBROKEN if found.lastgroup == "equation" else '<span dir="ltr">'
        piece = found[0] if found.lastgroup == "address" else f"{opening}{found[0]}</span>"
        marked += _with_sums_isolated(line[position : found.start()]) + piece
        position = found.end()
    return marked + _with_sums_isolated(line[position:])


def _with_sums_isolated(text: str) -> str:
    for start, end in reversed(list(arithmetic.runs(text))):
        if not re.fullmatch(r"\(?[\d.,]+\)?", text[start:end]):
            text = f"{text[:start]}{_UNBROKEN}{text[start:end]}</span>{text[end:]}"
    return text
