"""An ipywidget for each kind of control."""

import math
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from .._frame import Control

WIDTHS = {"slider": 290, "log_slider": 290, "number": 170, "text": 380}  # in pixels


def widget_for(control: Control) -> widgets.Widget:
    """The widget, with all that never changes. `update` does the rest."""
    pixels = control.width or WIDTHS.get(control.kind)
    layout = {"width": f"{pixels}px" if pixels else "max-content", "max_width": "100%"}
    layout["margin"] = "2px 12px 2px 0"
    look = {"layout": layout, "style": {"description_width": "initial"}}
    ends = {"min": control.low, "max": control.high, "step": control.step}
    match control.kind:
        case "slider" if isinstance(control.step, int):
            return widgets.IntSlider(**ends, **look)
        case "slider":
            return widgets.FloatSlider(**ends, **look)
        case "log_slider":
            ends |= {"min": math.log10(control.low), "max": math.log10(control.high)}
            digits = ".2r" if control.low >= 1e-4 else ".1e"  # 0.032 and 3200, but 1.0e-6
            digits = ",.0f" if control.counts_steps else digits
            return widgets.FloatLogSlider(**ends, readout_format=digits, **look)
        case "number":
            return widgets.BoundedIntText(**ends, **look)
        case "choice":
            return widgets.Dropdown(**look)
        case "toggle":
            return widgets.Checkbox(indent=False, **look)
        case "text":
            return widgets.Text(placeholder=control.hint, continuous_update=False, **look)
        case "ticks":
            return Ticks(control)
        case "layers":
            return Layers(control)
        case "upload":
            return Upload(limit=int(control.high), tooltip=control.hint, layout=layout)
    layout |= {"min_width": "70px", "margin": "2px 6px 2px 0"}
    return widgets.Button(tooltip=control.hint or None, layout=layout)


def update(widget: widgets.Widget, control: Control) -> None:
    """Bring a widget's label, options and ends into line with the control."""
    widget.description, widget.disabled = control.label, not control.enabled
    widget.layout.display = None if control.shown else "none"
    if control.kind == "choice" and tuple(widget.options) != control.options:
        widget.options = control.options
    if control.kind in ("slider", "number"):
        with widget.hold_trait_notifications():
            widget.min, widget.max = control.low, control.high


class Upload(anywidget.AnyWidget, widgets.FileUpload):  # type: ignore[misc]
    """A `FileUpload` that leaves the content of a file out if its size is over the `limit`."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    limit = traitlets.Int().tag(sync=True)


class Row(widgets.HBox):  # type: ignore[misc]
    """A label and some parts. A change in any part sets `value`, and `value` sets the parts."""

    value = traitlets.Tuple()
    disabled = False

    def __init__(self, control: Control, parts: list[widgets.Widget]) -> None:
        layout = {"margin": "0 12px 0 0", "flex_flow": "row wrap"}
        super().__init__([widgets.Label(control.label), *parts], layout=layout)
        self.control, self.parts, self._arranging = control, parts, False
        for part in parts:
            part.observe(self._collect, "value")
        self.observe(self._spread, "value")
        self._spread()

    def _collect(self, _: Any) -> None:
        if not self._arranging:
            self.value = self.read()

    def _spread(self, _: Any = None) -> None:
        self._arranging = True
        self.arrange()
        self._arranging = False

    def read(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def arrange(self) -> None:
        raise NotImplementedError


class Ticks(Row):
    """Boxes to tick. The value is the names of those that are ticked."""

    def __init__(self, control: Control) -> None:
        look = {"indent": False, "layout": {"width": "max-content", "margin": "2px 0 2px 16px"}}
        boxes = [widgets.Checkbox(description=name, **look) for name, _ in control.options]
        super().__init__(control, boxes)

    def read(self) -> tuple[str, ...]:
        return tuple(box.description for box in self.parts if box.value)

    def arrange(self) -> None:
        for box in self.parts:
            box.value = box.description in self.value


class Layers(Row):
    """The number of units in each hidden layer, and one list more for adding a layer."""

    def __init__(self, control: Control) -> None:
        sizes = [("–", 0), *((str(units), units) for units in range(1, int(control.high) + 1))]
        lists = [
            widgets.Dropdown(options=sizes, tooltip=f"hidden layer {n}", layout={"width": "44px"})
            for n in range(1, int(control.low) + 1)
        ]
        super().__init__(control, lists)

    @traitlets.validate("value")
    def _drawable(self, proposal: dict[str, Any]) -> Any:
        try:
            return self.control.read(proposal["value"])
        except ValueError:
            raise ValueError(
                f"hidden was {proposal['value']}, but the playground has room for "
                f"{self.control.low} layers of 1 to {self.control.high} units."
            ) from None

    def read(self) -> tuple[int, ...]:
        return tuple(part.value for part in self.parts if part.value)

    def arrange(self) -> None:
        for n, part in enumerate(self.parts):
            part.value = self.value[n] if n < len(self.value) else 0
            part.layout.visibility = "visible" if n <= len(self.value) else "hidden"
