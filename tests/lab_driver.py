"""Work a lab through the same messages that a browser sends."""

import json

from mlpkit.labs._catalogue import LESSONS, scene_class
from mlpkit.labs._frame import Session

NAMES = sorted(LESSONS)


def ends(control):
    """The values at the ends of a control: all of a list's, and none of a text box's."""
    match control.kind:
        case "slider" | "log_slider" | "number":
            return [control.low, control.high]
        case "choice":
            return [control.plain(value) for _, value in control.options]
        case "toggle":
            return [False, True]
        case "ticks":
            return [[control.options[0][0]], [text for text, _ in control.options]]
        case "layers":
            return [[], [control.high] * control.low]
    return []


class Driver:
    """Driver("neuron", weight=2).press("step").titles. An unexpected error in the lab is raised."""

    def __init__(self, lab, **settings):
        """`lab` is a lab's name, or a session."""
        self.session = lab if isinstance(lab, Session) else Session(scene_class(lab)(), settings)
        self.scene = self.session.scene
        self.send(type="hello")

    def send(self, **message):
        self.reply = json.loads(json.dumps(self.session.receive(message), allow_nan=False))
        if self.session.error:
            raise self.session.error
        self.frame = (self.reply["frames"] or [self.frame])[-1]
        return self

    def set(self, **settings):
        for name, value in settings.items():
            self.send(type="set", name=name, value=value)
        return self

    def press(self, name, times=1):
        for _ in range(times):
            self.send(type="press", name=name)
        return self

    def tick(self, count=1):
        """What the clock sends. Nothing happens unless the lab is playing."""
        for _ in range(count):
            self.send(type="tick", count=1)
        return self

    def play(self, most=10_000):
        """Play until the lab stops by itself, or for `most` frames."""
        if not self.scene.playing:
            self.press("play")
        for _ in range(most):
            if not self.tick().scene.playing:
                break
        return self

    def stroke(self, panel, *points, shift=False):
        """Press at the first point of a panel, drag through the others, and let go."""
        kinds = ["down", *["drag"] * (len(points) - 1), "up"]
        return self.point(panel, zip(kinds, [*points, points[-1]]), shift)

    def hover(self, panel, point):
        return self.point(panel, [("hover", point)])

    def point(self, panel, moves, shift=False):
        """`moves` are (kind, (x, y)). The panel is taken to be 300 pixels each way."""
        across, up = self.panels[panel].across, self.panels[panel].up
        same = {"panel": panel, "size": [300, 300], "shift": shift}
        events = [
            {"kind": kind, "at": [float(across.share(x)), float(up.share(y))], **same}
            for kind, (x, y) in moves
        ]
        return self.send(type="point", events=events)

    def marks(self, panel, kind=None, **look):
        """The marks on a panel that are of this kind and look, such as label="test"."""
        return [
            mark
            for mark in self.panels[panel].marks
            if kind in (None, mark.kind) and all(mark.look.get(k) == v for k, v in look.items())
        ]

    @property
    def panels(self):
        return self.session.panels

    @property
    def titles(self):
        return {name: panel.title for name, panel in self.panels.items()}

    @property
    def picture(self):
        return json.dumps(self.frame["columns"])

    @property
    def caption(self):
        return self.frame["caption"]

    @property
    def alert(self):
        return self.frame["alert"]


def in_view(panel, mark):
    """Whether all of a mark lies within the panel's limits."""
    shares = panel.across.share(mark.x), panel.up.share(mark.y)
    return all((abs(share - 0.5) < 0.5 + 1e-9).all() for share in shares)
