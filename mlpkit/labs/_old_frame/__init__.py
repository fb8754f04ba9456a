"""What all labs share. A lab is a `Scene`, which is plain Python, shown by a `Lab`."""

from .controls import button, choice, log_slider, slider, toggle
from .lab import Lab
from .scene import Notice, Pointer, Scene

__all__ = [
    "Lab",
    "Notice",
    "Pointer",
    "Scene",
    "button",
    "choice",
    "log_slider",
    "slider",
    "toggle",
]
