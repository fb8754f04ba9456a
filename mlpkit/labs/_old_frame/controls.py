"""The controls of a lab. Each takes its value from the scene's attribute of the same name."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets


def _look(label: str, width: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": width, "margin": "2px 14px 2px 0"},
    }


def slider(label: str, low: float, high: float, step: float = 1) -> widgets.Widget:
    """A slider over whole numbers if `step` is an int, and over decimals if it is a float.

    A scene that moves its own slider must round to `step`. If it does not, the browser does, and
    reports that as a move by the student.
    """
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(min=low, max=high, step=step, **_look(label, "290px"))


def log_slider(label: str, low: float, high: float) -> widgets.Widget:
    """A slider that moves by equal factors, ten to each power of ten."""
    ends = {"min": math.log10(low), "max": math.log10(high)}
    digits = ".2r" if low >= 1e-4 else ".1e"  # 0.032 and 3200, but 1.0e-6
    return widgets.FloatLogSlider(**ends, step=0.1, readout_format=digits, **_look(label, "290px"))


def choice(label: str, options: Iterable[Any]) -> widgets.Widget:
    """A drop-down list of values, or of (text, value) pairs."""
    return widgets.Dropdown(options=list(options), **_look(label, "max-content"))


def toggle(label: str) -> widgets.Widget:
    """A box to tick."""
    return widgets.Checkbox(indent=False, **_look(label, "max-content"))


def button(label: str) -> widgets.Widget:
    """A button that calls the scene's method of the same name."""
    layout = {"width": "auto", "min_width": "70px", "margin": "2px 6px 2px 0"}
    return widgets.Button(description=label, layout=layout)
