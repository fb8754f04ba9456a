"""The pieces of HTML that the pages are made of."""

import json
from html import escape
from typing import Any
from urllib.parse import quote

from .._course import LESSONS
from .._typeset import typeset
from ..questions import LETTERS, Question


def request(**fields: Any) -> str:
    """What `view.js` sends to `pages.respond`, ready to be an attribute's value."""
    return escape(json.dumps(fields))


def button(label: str, *, style: str = "", **fields: Any) -> str:
    return f'<button type="button" class="{style}" data-ask="{request(**fields)}">{label}</button>'


def row(*parts: str) -> str:
    return f'<div class="mlpkit-row">{"".join(parts)}</div>'


def heading(text: str) -> str:
    """Not an <h3>, which JupyterLab would add to the lesson's table of contents."""
    return f'<p class="mlpkit-title" tabindex="-1">{escape(text)}</p>'


def address(lesson: str, section: str = "") -> str:
    """An address as JupyterLab reads it. The site turns it into that of its own page."""
    anchor = f"#{quote(section.replace(' ', '-'), safe=',:?')}" if section else ""
    return f"{LESSONS[lesson].notebook}.ipynb{anchor}"


def link(lesson: str, section: str = "", label: str = "") -> str:
    label = label or section or f"{lesson} {LESSONS[lesson].title}"
    return f'<a href="{address(lesson, section)}">{escape(label)}</a>'


def option(letter: str, text: str) -> str:
    return f'<b class="mlpkit-letter">{letter}</b> {typeset(text, inline=True)}'


def verdict(q: Question, letter: str) -> str:
    """Why this option is right or wrong and, if it is wrong, where to read about it."""
    result = q._mark(letter)
    where = link(q.lesson, q.section, f"Read “{q.section}” in lesson {q.lesson}.")
    return f"<p>{typeset(result.text, inline=True)} {'' if result.passed else where}</p>"


def question(q: Question) -> str:
    """A question whose options open by themselves, so that it works with no Python running."""
    options = "".join(
        f'<details class="mlpkit-{"right" if letter == q.answer else "wrong"}">'
        f'<summary data-letter="{letter}">{option(letter, text)}</summary>'
        f"{verdict(q, letter)}</details>"
        for letter, text in zip(LETTERS, q.options)
    )
    opening = "True or false?" if q.options == ("True", "False") else "Question."
    return (
        f'<div class="mlpkit-question" data-id="{q.id}" data-answer="{q.answer}">'
        f"{typeset(f'**{opening}** {q.text}')}{options}</div>"
    )
