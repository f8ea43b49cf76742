"""Any text as text that a terminal shows, or that pdfLaTeX sets with no package."""

import re
from functools import cache, lru_cache

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Line breaks and terminal escapes become spaces."""
    return _CONTROLS.sub(" ", text)


@lru_cache(maxsize=10_000)
def tex(text: str) -> str:
    """What stands between backticks is set as code."""
    escaped = "".join(map(_escaped, printable(text)))
    escaped = re.sub(r"`([^`]+)`", r"\\texttt{\1}", escaped)
    escaped = escaped.replace("--", "-{}-")  # a flag, which must not become a dash
    # Quotes around a shell's word must stay straight.
    escaped = re.sub(r"(?<= )'([^']+)'", r"{\\textquotesingle}\1{\\textquotesingle}", escaped)
    # After the \\ or rule that ends a row, [ and * would be read as its arguments.
    return "{}" + escaped if escaped.startswith(("[", "*")) else escaped


@cache
def _escaped(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    if character == "|":  # pylatexenc keeps it, and LaTeX's default fonts have a dash there
        return r"{\textbar}"
    return unicode_to_latex(character, unknown_char_warning=False)
