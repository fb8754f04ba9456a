"""A lab's state, maths and drawing, with no widget in sight."""

import html
from abc import ABC, abstractmethod
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure


class Notice(Exception):
    """Raised by a scene to tell the student why it cannot do what was asked. It is not a bug."""


@dataclass(frozen=True)
class Pointer:
    """The mouse or a finger at (x, y) in the data coordinates of `ax`.

    `kind` is "down", "drag", "up" or "hover". A drag stays with the axes where it began.
    """

    kind: str
    ax: Axes
    x: float
    y: float
    shift: bool = False


class Scene(ABC):
    """Settings are attributes, and buttons are methods.

    A scene that defines `step` gets Step, Play and Reset buttons. While `playing` is true the
    browser calls `step` again and again, and that is also how long work stays out of the way.
    """

    size = (8.0, 3.6)  # inches, at 100 pixels each
    playing = False
    pace = 0.0  # the least time between steps while playing, in seconds
    hovers = False  # whether `point` also hears of a pointer that is not pressed
    inks = False  # whether the browser draws a stroke at once, ahead of the next picture

    @abstractmethod
    def setup(self, figure: Figure) -> None:
        """Add the axes, with their labels, limits and all else that never changes."""

    @abstractmethod
    def draw(self) -> None:
        """Draw the present state on those axes. It is wiped off again before the next `draw`.

        Changing an axis's limits, scale or label, or replacing a legend of the figure, works too,
        but makes that one picture slow.
        """

    def reset(self) -> None:  # noqa: B027
        """Work out the starting state from the settings. It is called before `setup`."""

    def changed(self, name: str) -> None:
        """The setting `name` has a new value."""
        self.reset()

    def point(self, pointer: Pointer) -> None:  # noqa: B027
        """The pointer was pressed, moved or let go."""

    def caption(self) -> str:
        """Plain text to show under the picture."""
        return ""

    def caption_html(self) -> str:
        """The caption as HTML. Override this only for markup that holds none of the user's text."""
        return html.escape(self.caption()).replace("\n", "<br>")
