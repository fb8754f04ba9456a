"""What all labs share. It needs only NumPy, so it runs in a kernel and in a web page alike.

A `Scene` says what to show, as marks on each `Panel`, and a `Session` runs it for a host.
"""

from .colours import CLASSES, DASHES, SHAPES
from .controls import (
    Control,
    button,
    choice,
    log_slider,
    number_box,
    slider,
    text_box,
    toggle,
)
from .panel import Panel, Picture
from .preparing import prepared
from .scene import Notice, Pointer, Scene
from .session import Session

__all__ = [
    "CLASSES", "DASHES", "SHAPES", "Control", "Notice", "Panel", "Picture", "Pointer", "Scene",
    "Session", "button", "choice", "log_slider", "number_box", "prepared", "slider", "text_box",
    "toggle",
]  # fmt: skip
