"""How a page reaches JupyterLab, and how its clicks come back.

A page is plain HTML and not a widget, so a saved lesson shows it when it is opened again. One
widget with no view listens to all the pages that its kernel has shown.
"""

import secrets
import sys
from functools import cache
from pathlib import Path
from typing import Any

from . import pages

HERE = Path(__file__).parent
WAITING = "Waiting for Python. If it is not busy, run this cell again."


def framed(page: str) -> str:
    """The page as a cell's output. The hidden link tells `jupyter.js` where the lessons are."""
    kernel = _listener().kernel if "ipykernel" in sys.modules else ""
    return (
        f"<style>{_source('view.css')}</style>"
        f'<div class="mlpkit-revision mathjax_ignore" data-kernel="{kernel}">'
        f'<div class="mlpkit-page">{page}</div>'
        f'<p class="mlpkit-waiting">{WAITING}</p>'
        '<p class="mlpkit-asleep">Run this cell to use the buttons.</p>'
        '<a hidden class="mlpkit-beside" href="glossary.ipynb"></a></div>'
    )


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
        reply = {"number": message["number"]}
        try:
            reply["text"] = pages.respond(message["request"])
        except Exception as problem:  # JupyterLab would show nothing at all
            reply["error"] = f"{type(problem).__name__}: {problem}"
        listener.send(reply)

    listener = Listener()
    listener.on_msg(answer)
    return listener
