"""The widget around a scene: its controls, its picture, its caption and any error."""

import base64
import html
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from matplotlib.axes import Axes

from .controls import button
from .painter import Painter
from .scene import Notice, Pointer, Scene

# JupyterLab serves widgets on a thread of their own, and matplotlib is not thread-safe.
_ONE_AT_A_TIME = threading.RLock()


class Picture(anywidget.AnyWidget):
    """The browser's half of a lab."""

    _esm = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")
    png = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    pace = traitlets.Float().tag(sync=True)
    playing = traitlets.Bool().tag(sync=True)
    pointing = traitlets.Bool().tag(sync=True)
    hovers = traitlets.Bool().tag(sync=True)
    inks = traitlets.Bool().tag(sync=True)


class Lab(widgets.VBox):  # type: ignore[misc]
    """A live lab.

    `controls` holds its controls by name, `png` its present picture, and `error` the last
    unexpected exception, or None.
    """

    def __init__(self, scene: Scene, **controls: widgets.Widget) -> None:
        super().__init__()
        self._scene, self._busy = scene, False
        self._pressed: Axes | None = None
        self.error: Exception | None = None
        self.controls = controls
        if hasattr(scene, "step"):
            clock = {"step": button("Step"), "play": button("Play"), "reset": button("Reset")}
            self.controls = controls | clock

        scene.reset()
        self._painter = Painter(scene)
        self._picture = Picture(
            alt=(scene.__doc__ or "").partition("\n")[0],
            pointing=type(scene).point is not Scene.point,
            hovers=scene.hovers,
            inks=scene.inks,
        )
        self._caption, self._alert = widgets.HTML(), widgets.HTML()
        with _ONE_AT_A_TIME:
            self._show()

        self._picture.on_msg(self._receive)
        for name, control in self.controls.items():
            if isinstance(control, widgets.Button):
                control.on_click(partial(self._press, name))
            else:
                control.observe(partial(self._change, name), "value")
        self.children = self._arrange()
        self.add_class("mlpkit-lab")

    @property
    def png(self) -> bytes:
        return self._picture.png

    def _arrange(self) -> list[widgets.Widget]:
        """The lab from top to bottom. A lab with many controls may lay itself out differently."""
        buttons = [c for c in self.controls.values() if isinstance(c, widgets.Button)]
        settings = [c for c in self.controls.values() if c not in buttons]
        rows = [widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in (settings, buttons)]
        return [*rows, self._alert, self._picture, self._caption]

    def _change(self, name: str, change: dict[str, Any]) -> None:
        def apply() -> None:
            setattr(self._scene, name, change["new"])
            self._scene.changed(name)

        self._act(apply)

    def _press(self, name: str, _: widgets.Button) -> None:
        def apply() -> None:
            if name in ("step", "play", "reset"):
                self._scene.playing = name == "play" and not self._scene.playing
            if name != "play":
                getattr(self._scene, name)()

        self._act(apply)

    def _receive(self, _: Picture, message: dict[str, Any], buffers: object = None) -> None:
        """Pointer events and perhaps a tick of the clock, from one view in the browser."""

        def apply() -> None:
            for event in message["events"]:
                with self._reporting():  # the rest of a stroke arrives even if its start fails
                    self._point(**event)
            if message["tick"] and self._scene.playing:
                self._scene.step()  # type: ignore[attr-defined]

        try:
            if message["events"] or self._scene.playing:  # a tick may cross a press of Pause
                pressed = any(event["kind"] == "down" for event in message["events"])
                self._act(apply, keep_alert=not pressed)
        finally:
            self._picture.send({"view": message["view"]})

    def _point(self, kind: str, x: float, y: float, shift: bool) -> None:
        figure = self._painter.figure
        pixel = figure.transFigure.transform((x, 1 - y))
        ax = self._pressed
        if kind in ("down", "hover"):
            under = [ax for ax in figure.axes if ax.get_visible() and ax.bbox.contains(*pixel)]
            ax = under[-1] if under else None
        self._pressed = ax if kind in ("down", "drag") else None
        if ax is not None:
            x, y = ax.transData.inverted().transform(pixel).tolist()
            self._scene.point(Pointer(kind, ax, x, y, shift))

    def _act(self, action: Callable[[], None], *, keep_alert: bool = False) -> None:
        """Do something to the scene, and show the result.

        An alert stays until the student's next deliberate act, so that there is time to read it.
        """
        with _ONE_AT_A_TIME:
            if self._busy:  # `_show` is only moving a control to where the scene already is
                return
            self._busy = True
            if not keep_alert:
                self._alert.value = ""
            try:
                with self._reporting():
                    action()
                with self._reporting():
                    self._show()
            finally:
                self._busy = False

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """JupyterLab shows nothing when a callback fails, so the lab has to."""
        try:
            yield
        except Exception as problem:
            text = str(problem)
            if not isinstance(problem, Notice):
                self.error = problem
                text = "This lab hit an error.\n" + "".join(traceback.format_exception(problem))
            self._scene.playing = False
            self._show_clock()
            self._alert.value = (
                '<div role="alert" style="white-space: pre-wrap; line-height: 1.4; '
                f'border-left: 4px solid #D55E00; padding: 4px 10px">{html.escape(text)}</div>'
            )

    def _show(self) -> None:
        scene = self._scene
        for name, control in self.controls.items():
            if not isinstance(control, widgets.Button | widgets.FileUpload):
                control.value = getattr(scene, name)
        with self._picture.hold_sync():
            self._picture.png = self._painter.paint()
            self._show_clock()
        self._caption.value = (
            f'<div style="line-height: 1.5; max-width: {100 * scene.size[0]:.0f}px">'
            f"{scene.caption_html()}</div>"
        )

    def _show_clock(self) -> None:
        self._picture.pace, self._picture.playing = self._scene.pace, bool(self._scene.playing)
        if "play" in self.controls:
            self.controls["play"].description = "Pause" if self._scene.playing else "Play"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, and its picture for readers who have no kernel."""
        return {
            **super()._repr_mimebundle_(**options),
            "text/plain": f"Lab: {self._picture.alt}",
            "image/png": base64.b64encode(self.png).decode("ascii"),
        }
