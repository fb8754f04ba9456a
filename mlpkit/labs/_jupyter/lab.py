"""The widget around a session: its controls, and the browser's view of its picture."""

import base64
import html
import math
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ...exercises import _widgets
from .._frame import Control, Scene, Session
from .._frame.session import Message
from .controls import update, widget_for

BROWSER = Path(__file__).parents[1] / "_browser"

# Outside JupyterLab's own outputs, a live lab can only hide the still pictures of all labs.
ELSEWHERE = ".mlpkit-stand-in:has(> img):not(.jp-OutputArea-child *) { display: none; }"

# Longer tracks for sliders, labels that wrap on a phone, and a list's arrow in the dark theme.
WIDGETS = """
.mlpkit-lab .widget-hslider .widget-readout { min-width: 48px; }
.mlpkit-lab .widget-checkbox { height: auto; }
.mlpkit-lab .widget-checkbox .widget-label-basic { white-space: normal; }
[data-jp-theme-light="false"] .mlpkit-lab .widget-dropdown > select {
  appearance: auto; background-image: none; padding-right: 0;
}"""

# JupyterLab serves widgets on a thread of their own, while a cell may be using the same lab.
_ONE_AT_A_TIME = threading.RLock()


def _script() -> str:
    """anywidget takes one module, so ours are joined, without their imports of one another."""
    files = [*sorted(BROWSER.glob("*.js")), Path(__file__).with_name("picture.js")]
    joined = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return re.sub(r"^import .*\n", "", joined, flags=re.MULTILINE)


class View(anywidget.AnyWidget):
    """The browser's half of a lab. Frames go as messages, so none is saved with the notebook."""

    _esm = _script()
    _css = (BROWSER / "lab.css").read_text(encoding="utf-8") + ELSEWHERE + WIDGETS
    about = traitlets.Dict().tag(sync=True)


class Lab(widgets.VBox):  # type: ignore[misc]
    """A live lab.

    `controls` holds its controls by name, `png` its present picture, and `error` the last
    unexpected exception, or None.
    """

    def __init__(self, scene: Scene) -> None:
        session = Session(scene)
        super().__init__()
        self._session, self._scene, self._busy = session, scene, False
        self._shown: dict[str, Control] = {}
        self._moves: dict[str, list[float]] = defaultdict(list)  # where the scene put each slider
        self.controls = {name: widget_for(each) for name, each in session.controls().items()}
        self._view = View(about=session.describe())
        self._update_controls()

        self._view.on_msg(lambda _, message, buffers: self._receive(message))
        for name, control in session.controls().items():
            self._listen(name, control)
        above, below = ([self._row(row) for row in rows] for rows in session.rows().values())
        self.children = [*above, self._view, *(row.add_class("mlpkit-below") for row in below)]
        self.add_class("mlpkit-lab")
        _widgets.replace_earlier(self)

    @property
    def png(self) -> bytes:
        from .._frame import still  # matplotlib is slow to load, and a live lab does not need it

        with _ONE_AT_A_TIME:
            return still.png(self._session)

    @property
    def error(self) -> Exception | None:
        return self._session.error

    @error.setter
    def error(self, error: Exception | None) -> None:
        self._session.error = error

    def _row(self, names: list[str]) -> widgets.HBox:
        return widgets.HBox([self.controls[n] for n in names], layout={"flex_flow": "row wrap"})

    def _listen(self, name: str, control: Control) -> None:
        widget = self.controls[name]
        if control.kind == "button":
            widget.add_class(f"mlpkit-{name}-button")
            widget.on_click(lambda _: self._receive({"type": "press", "name": name}))
        else:
            widget.observe(partial(self._change, name), "value")
        if control.enter:
            widget.add_class(f"mlpkit-enter-{control.enter}")  # for picture.js

    def _change(self, name: str, change: dict[str, Any]) -> None:
        with _ONE_AT_A_TIME:
            if self._busy:  # the control is only being moved to where the scene already is
                return
            from_browser = "value" in self.controls[name]._property_lock
            if from_browser and self._is_echo(name, change["new"]):
                self._update_controls()  # the scene may have moved on since
            else:
                self._moves[name].clear()
                self._receive({"type": "set", "name": name, "value": change["new"]})

    def _is_echo(self, name: str, value: Any) -> bool:
        """A browser may round a slider that the scene placed, and report that a little later."""
        moves = self._moves[name]
        for index, place in enumerate(moves):
            if value != place and self._look_alike(name, value, place):
                del moves[: index + 1]  # echoes come in order, and each comes once
                return True
        return self._reads_right(name)

    def _reads_right(self, name: str) -> bool:
        return self._look_alike(name, self.controls[name].value, getattr(self._scene, name))

    def _look_alike(self, name: str, one: Any, other: Any) -> bool:
        """Whether a control shows two values the same. A slider's stop at 3.98 reads "4.0"."""
        control = self._shown[name]
        if control.kind == "log_slider" and not control.counts_steps:
            return f"{one:.2g}" == f"{other:.2g}"
        if control.kind == "slider":
            return math.isclose(one, other, abs_tol=1e-12)
        return bool(one == other)

    def _receive(self, message: Message) -> None:
        with _ONE_AT_A_TIME:
            self._view.send(self._session.receive(message))
            self._update_controls()
            if message.get("after_silence"):  # they may have missed a change
                for widget in self.controls.values():
                    widget.send_state()

    def _update_controls(self) -> None:
        self._busy = True
        try:
            for name, control in self._session.controls().items():
                self._update_control(name, control)
        finally:
            self._busy = False

    def _update_control(self, name: str, control: Control) -> None:
        widget = self.controls[name]
        if control != self._shown.get(name):
            update(widget, control)
            self._shown[name] = control
        if control.kind != "button" and not self._reads_right(name):
            widget.value = value = getattr(self._scene, name)
            if control.kind in ("slider", "log_slider"):
                self._moves[name] = [*self._moves[name][-63:], value]

    def close(self) -> None:
        """Stop the lab, and free all its widgets."""
        for part in list(_parts(self)):
            part.close()
        super().close()

    def _ipython_display_(self) -> None:
        png, alt = base64.b64encode(self.png).decode("ascii"), html.escape(self._session.alt)
        _widgets.show(
            super()._repr_mimebundle_() | {"text/plain": f"Lab: {self._session.alt}"},
            f'<img src="data:image/png;base64,{png}" alt="{alt}"><p>This is a picture of the lab. '
            "To wake it, choose <b>Run ▸ Run All Cells</b>.</p>",
            also={"image/png": png},
        )

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, and its picture for readers who have no kernel."""
        return {
            **super()._repr_mimebundle_(**options),
            "text/plain": f"Lab: {self._session.alt}",
            "image/png": base64.b64encode(self.png).decode("ascii"),
        }


def _parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """All the widgets that one is made of. Even its layout and its style are widgets."""
    own = [widget._trait_values.get(name) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, own)]:
        yield part
        yield from _parts(part)
