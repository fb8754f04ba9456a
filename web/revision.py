"""A cell that shows a question, the diagnostic or the overview, as part of a page."""

import re

from mlpkit.exercises import question
from mlpkit.exercises._revision import markup, pages

from .markup import address

CALL = re.compile(r'^(question|diagnostic|progress)\((?:"([\w-]+)")?\)\s*(?:#.*)?\Z', re.M)


def panel(source: str) -> str:
    """The HTML for this cell, or nothing if it is a cell of another kind."""
    if not (call := CALL.search(source.strip())):
        return ""
    name, argument = call.groups()
    if name == "question":
        page = markup.question(question(argument))
    else:
        page = pages.diagnostic() if name == "diagnostic" else pages.overview(argument or "both")
    page = re.sub(r'(?<=href=")[^"]*', lambda link: address(link[0]), page)
    return (
        f'<div class="mlpkit-revision" data-part="revision" data-shows="{name}">'
        f'<div class="mlpkit-page">{page}</div>'
        '<p class="mlpkit-waiting">Waiting for Python to load…</p></div>'
    )
