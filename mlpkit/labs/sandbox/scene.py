"""The playground's settings, and what each click and button does."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import activations
from .._old_frame import Notice, Pointer, Scene
from . import advice, recipes
from .files import File, Loaded, parsed, uploaded
from .panels import SIZE, Panels
from .run import Point, Rule, Run

TABLE = "your table"
MOST_CLICKS = 300
UPDATES_A_FRAME = 100
HEIGHTS = {"low": -1.5, "high": 1.5}  # the pen's targets in a regression

# A change in the problem or the network starts a new run. A change in the rule carries on.
PROBLEM = ("data", "loaded", "across", "up", "classes", "noise", "held_out", "seed")
NETWORK = ("features", "hidden", "activation")
READING = ("upload", "encoding", "options", "target")
SOURCE = ("file", "encoding", "options", "target", "targets")


@dataclass
class Playground(Scene):
    """A network learning in the plane: a map of each unit, the output, and both errors."""

    data: str = "circles"
    classes: int = 2
    noise: float = 0.1
    held_out: float = 0.3
    seed: int = 0
    features: tuple[str, ...] = ("x₁", "x₂")
    hidden: tuple[int, ...] = (5, 3)
    activation: str = "tanh"
    rate: float = 0.032
    momentum: float = 0.5
    batch_size: int = 10  # 0 stands for all
    strength: float = 0.0
    pen: int = 0

    # The newest file, and how to read it. It replaces the `loaded` table only once that works.
    upload: tuple[Any, ...] = ()
    file: File | None = None
    encoding: str = "utf-8"
    options: str = ""
    target: str | None = None
    loaded: Loaded | None = None
    across: int | None = None
    up: int | None = None

    size = SIZE
    pace = 1 / 30

    def __post_init__(self) -> None:
        self.targets: list[str] = []
        self.clicks: dict[object, list[Point]] = {}  # each problem keeps its own
        self.unit: advice.Unit | None = None
        self.showing_code = False
        self._workable: dict[str, Any] = {}
        self._readable = self._settings(SOURCE)

    def _settings(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def _forget_unread_file(self) -> None:
        """The student has carried on without it, so the boxes go back to the table on show."""
        vars(self).update(self._readable)

    def reset(self) -> None:
        """Start a new run, or go back to the last settings that worked."""
        try:
            if not self.features:
                raise ValueError("A network needs at least one input.")
            data = self._data()
        except ValueError:
            vars(self).update(self._workable)
            raise
        self._workable = self._settings(PROBLEM + NETWORK)
        self.clicked = self.clicks.setdefault((self.data, data.names, data.classes), [])
        activation = getattr(activations, self.activation)
        self.run = Run(data, self.clicked, self.features, self.hidden, activation, self.seed)
        self.unit, self.pen = None, min(self.pen, len(self.pens) - 1)

    def _data(self) -> recipes.Data:
        if self.data != TABLE:
            return recipes.toy(self.data, self.classes, self.noise, self.held_out, self.seed)
        assert self.loaded and self.across is not None and self.up is not None
        table, reading = self.loaded.table, self.loaded.reading
        return recipes.two_columns(table, reading, [self.across, self.up], self.held_out, self.seed)

    def changed(self, name: str) -> None:
        try:
            if name == "upload" and self.upload:
                self.file = uploaded(self.upload[0])
                self.encoding, self.options, self.target, self.targets = "utf-8", "", None, []
            if name in READING:
                self.read()
                return
            self._forget_unread_file()
            if name in PROBLEM + NETWORK or self._is_second_try(name):
                self.reset()
        except ValueError as problem:
            raise Notice(str(problem)) from None

    def _is_second_try(self, name: str) -> bool:
        """A new rule after a divergence. A slider still on its way up leaves the explanation be."""
        if not self.run.diverged or name == "pen":
            return False
        rule = self.run.stages[-1].rule
        return name not in ("rate", "momentum") or getattr(self, name) < getattr(rule, name)

    def read(self) -> None:
        """Read the newest file as the controls say."""
        if self.file is None:
            return
        options = {} if self.encoding == "utf-8" else {"encoding": self.encoding}
        try:
            options |= parsed(self.options)
            self.targets = self.file.column_names(options)
            if self.target not in self.targets:
                self.target = self.targets[-1]
            self.use(self.file.read({"target": self.target} | options))
        except (AttributeError, OSError, TypeError) as problem:  # separator=3, or a file now gone
            raise ValueError(f"The table cannot be read with these options: {problem}") from None
        except ValueError as problem:
            raise ValueError(
                f"{problem}\nThe picture is unchanged. To try again, use the boxes above: one "
                "sets the target, one the encoding, and one takes any other option."
            ) from None

    def use(self, loaded: Loaded) -> None:
        """Show a table: the same two columns as before if it has them, or else numeric ones."""
        table = loaded.table
        before = [name for name in self._shown_columns() if name in table.columns]
        names = list(dict.fromkeys([*before, *table.numeric, *table.columns]))
        columns = [table.columns.index(name) for name in names[:2]]
        self.data, self.loaded, self.across, self.up = TABLE, loaded, columns[0], columns[-1]
        self.reset()
        if table.target in self.targets:
            self.target = table.target
        self._readable = self._settings(SOURCE)

    def _shown_columns(self) -> tuple[str, ...]:
        return self.run.data.names if self._workable.get("data") == TABLE else ()

    @property
    def pens(self) -> list[str]:
        return list(self.run.data.classes or HEIGHTS)

    def step(self) -> None:
        """One epoch, or while playing as many as make a frame's worth of updates."""
        rows = len(self.run.y)
        updates = -(-rows // self.batch_size) if self.batch_size and rows else 1
        self.train(int(np.clip(UPDATES_A_FRAME // updates, 1, 10)) if self.playing else 1)

    def train(self, epochs: int) -> None:
        rate, momentum = float(f"{self.rate:.2g}"), round(self.momentum, 2)  # as the sliders read
        rule = Rule(len(self.run.y), rate, momentum, self.batch_size or None, self.strength)
        self._forget_unread_file()
        self.run.advance(rule, epochs)
        self.playing = self.playing and not self.run.diverged

    def clear(self) -> None:
        self.clicked.clear()
        self.reset()

    def code(self) -> None:
        self.playing, self.showing_code = False, not self.showing_code

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is self.panels.network and pointer.kind == "down":
            unit = self.panels.unit_at(pointer.x, pointer.y)
            self.unit = None if unit == self.unit else unit
        elif pointer.ax is self.panels.output and pointer.kind != "up":
            data = self.run.data
            x = (np.array([pointer.x, pointer.y]) - data.centre) / data.scale
            gaps = np.linalg.norm(np.reshape(self.clicked, (-1, 3))[:, :2] - x, axis=1) / data.reach
            if pointer.shift:
                if np.any(gaps < 0.06):
                    del self.clicked[gaps.argmin()]
                    self.reset()  # the code could no longer repeat a run that used that point
            elif np.abs(x).max() < data.reach and (pointer.kind == "down" or np.all(gaps > 0.1)):
                self._add(*x.round(3).tolist())

    def _add(self, x1: float, x2: float) -> None:
        if len(self.clicked) == MOST_CLICKS:
            raise Notice(
                f"That is {MOST_CLICKS} points, which is the limit. Shift-click removes one."
            )
        target = self.pen if self.run.data.classes else list(HEIGHTS.values())[self.pen]
        self.clicked.append((x1, x2, target))
        self.run.use(self.clicked)

    def setup(self, figure: Figure) -> None:
        self.panels = Panels(figure)

    def draw(self) -> None:
        self.panels.draw(self.run, self.unit, self.pen)

    def caption(self) -> str:
        if self.unit is not None:
            return advice.formula(self.run, self.unit)
        return advice.diagnosis(self.run) or (
            f"{self._about_table()}{self.run.net.size} weights learn from {len(self.run.y)} "
            "points. Click a unit to see its weights, or the large map to add a point; shift-click "
            "takes it away."
        )

    def _about_table(self) -> str:
        if not self.loaded or self.data != TABLE:
            return ""
        table, data = self.loaded.table, self.run.data
        sampled = len(table.y) > len(data.y) + len(data.y_test)
        ending = ", and this is a random sample of them" if sampled else ""
        return f"The target is {table.target!r}. {len(table.y):,} rows have it{ending}. "
