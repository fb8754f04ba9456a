"""How a page reaches JupyterLab, and how its clicks come back.

A page is plain HTML and not a widget, so a saved lesson shows it when it is opened again. One
widget with no view listens to all the pages that its kernel has shown.
"""

import secrets
import sys
from functools import cache
from pathlib import Path
from typing import Any

from .._course import LESSONS
from .._progress import store
from ..questions import BANK
from . import pages
from .markup import address

HERE = Path(__file__).parent
NOTES = (
    '<p class="mlpkit-waiting">Waiting for Python. If it is not busy, run this cell again.</p>'
    '<p class="mlpkit-asleep">Run this cell to use the buttons.</p>'
)


def framed(page: str, *, changes: bool = False) -> str:
    """The page as a cell's output. One that `changes` needs the twin links of `jupyter.js`."""
    kernel = _listener().kernel if "ipykernel" in sys.modules else ""
    return (
        f"<style>{_source('view.css')}</style>"
        f'<div class="mlpkit-revision mathjax_ignore" data-kernel="{kernel}">'
        f'<div class="mlpkit-page">{page}</div>{NOTES + _twins() if changes else ""}</div>'
    )


def _twins() -> str:
    sections = {address(q.lesson, q.section) for q in BANK.values()}
    links = (
        f'<a href="{a}" data-twin="{a}"></a>' for a in sorted({*sections, *map(address, LESSONS)})
    )
    return f"<div hidden>{''.join(links)}</div>"


@cache
def _source(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


@cache
def _listener() -> Any:
    import anywidget
    import traitlets

    class Listener(anywidget.AnyWidget):
        # anywidget takes one module, so the view goes in front of the file that imports it.
        _esm = _source("view.js") + _source("jupyter.js").partition('from "./view.js";')[2]
        kernel = traitlets.Unicode(secrets.token_hex(6)).tag(sync=True)

    def answer(listener: Listener, message: dict[str, Any], _buffers: object) -> None:
        reply, before = {"number": message["number"]}, len(store().own)
        try:
            reply["text"] = pages.respond(message["request"])
        except Exception as problem:  # JupyterLab would show nothing at all
            reply["error"] = f"{type(problem).__name__}: {problem}"
        listener.send(reply | {"news": len(store().own) > before})

    listener = Listener()
    listener.on_msg(answer)
    return listener
