"""The playground's widgets, laid out to fit a small laptop's screen."""

import html
import os
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

import mlpkit as mk

from ..._checks import Array
from ...network import Network
from .._old_frame import Lab, button, choice, log_slider, slider
from . import recipes
from .controls import Layers, Ticks, Upload
from .files import ENCODINGS, File, Loaded, written
from .scene import READING, TABLE, Playground

if TYPE_CHECKING:
    from ...tables import Table

HEAD_START = 60  # epochs, so that the first picture has something in it

ROWS = (
    ("data", "classes", "noise", "held_out", "seed", "upload"),
    ("target", "across", "up", "encoding", "options"),
    ("features", "hidden"),
    ("activation", "rate", "momentum", "batch_size", "strength"),
    ("play", "step", "reset", "code", "clear", "pen"),
)


class PlaygroundLab(Lab):
    """The playground. `net`, `w`, `table` and `code` bring its present state to the next cell."""

    _scene: Playground

    def __init__(self, scene: Playground) -> None:
        self._notes, self._code = widgets.HTML(), widgets.HTML()
        controls = _controls()
        self._table_row = widgets.HBox(layout={"flex_flow": "row wrap"})
        super().__init__(scene, **controls)

    @property
    def net(self) -> Network:
        """The network. Its inputs are the ticked features, of standardized columns for a table."""
        return self._scene.run.net

    @property
    def w(self) -> Array:
        """A copy of the weights as they are now."""
        return self._scene.run.w.copy()

    @property
    def table(self) -> "Table | None":
        """The last table that was read successfully."""
        return self._scene.loaded.table if self._scene.loaded else None

    @property
    def code(self) -> str:
        """What the Code button shows: lines of mlpkit that end with this same `net` and `w`."""
        return self._scene.run.code()

    def _arrange(self) -> list[widgets.Widget]:
        rows = [widgets.HBox(layout={"flex_flow": "row wrap"}) for _ in ROWS]
        rows[1] = self._table_row
        for row, names in zip(rows, ROWS):
            row.children = [self.controls[name] for name in names]
        return [*rows, self._alert, self._picture, self._caption, self._code, self._notes]

    def _show(self) -> None:
        scene, table = self._scene, self.table
        toys = [(f"{n} (regression)" if n in recipes.REGRESSIONS else n, n) for n in recipes.TOYS]
        columns = _numbered(table.columns if table else [])
        offers = {
            "data": toys + [(TABLE, TABLE)] * bool(table),
            "pen": _numbered(scene.pens),
            "target": [(name, name) for name in scene.targets],
            "across": columns,
            "up": columns,
        }
        for name, options in offers.items():
            if list(self.controls[name].options) != options:
                self.controls[name].options = options
        usable = dict.fromkeys(READING[1:], scene.file is not None) | {
            "classes": scene.data in recipes.MANY_CLASSES,
            "noise": scene.data not in (TABLE, "blank"),
            "held_out": scene.data != "blank",
            "across": scene.data == TABLE,
            "up": scene.data == TABLE,
        }
        for name, enabled in usable.items():
            self.controls[name].disabled = not enabled
        self._table_row.layout.display = "flex" if scene.file or table else "none"
        self._notes.value = _notes(table) if table and scene.data == TABLE else ""
        self.controls["code"].description = "Hide code" if scene.showing_code else "Code"
        self._code.value = _listing(self.code) if scene.showing_code else ""
        super()._show()


def _controls() -> dict[str, widgets.Widget]:
    look = {"style": {"description_width": "initial"}}
    strengths = (0.0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1)
    controls = {
        "data": choice("data", []),
        "classes": choice("classes", range(2, 7)),
        "noise": slider("noise", 0, 0.5, 0.01),
        "held_out": choice("test share", [(f"{n}0%", n / 10) for n in range(1, 10)]),
        "seed": widgets.BoundedIntText(description="seed", max=999, **look),
        "upload": Upload(description="Upload a table", tooltip="CSV, text or .xlsx, up to 10 MB"),
        "target": choice("target", []),
        "across": choice("x₁", []),
        "up": choice("x₂", []),
        "encoding": choice("encoding", ENCODINGS.items()),
        "options": widgets.Text(
            description="options", placeholder="decimal=','", continuous_update=False, **look
        ),
        "features": Ticks("inputs", recipes.FEATURES),
        "hidden": Layers("hidden units"),
        "activation": choice("activation", ["tanh", "sigmoid", "relu", "identity"]),
        "rate": log_slider("rate η", 0.001, 10),
        "momentum": slider("momentum α", 0, 0.95, 0.05),
        "batch_size": choice("batch", [*((str(n), n) for n in (1, 2, 5, 10, 30, 100)), ("all", 0)]),
        "strength": choice("decay λ", [(f"{strength:g}", strength) for strength in strengths]),
        "pen": choice("pen", []),
        "code": button("Code"),
        "clear": button("Clear my points"),
    }
    widths = {"noise": 215, "seed": 90, "upload": 125, "rate": 220, "momentum": 260, "pen": 170}
    widths |= {"target": 170, "across": 155, "up": 155, "encoding": 160, "options": 190}
    for name, width in widths.items():
        controls[name].layout = {"width": f"{width}px", "margin": "2px 10px 2px 0"}
    return controls


def _numbered(names: list[str]) -> list[tuple[str, int]]:
    return [(name, number) for number, name in enumerate(names)]


def _notes(table: "Table") -> str:
    return (
        '<details style="line-height: 1.4"><summary>What was done to your table</summary>'
        f"{table._repr_html_()}</details>"
    )


def _listing(code: str) -> str:
    return (
        "Click the code to select it, and copy it into a cell. It ends with the same weights."
        '<pre style="user-select: all; line-height: 1.35; padding: 8px; white-space: pre-wrap; '
        f'background: var(--jp-layout-color2)">{html.escape(code)}</pre>'
    )


def playground(table: Any = None, target: str | int = -1, **options: Any) -> PlaygroundLab:
    """Build a network and watch every unit of it learn. Lesson 19.

    To play on your own data, give a file's path or a DataFrame, with the `target` and any other
    options of `tables.read`; or give a `Table` that you have read already.
    """
    scene = Playground()
    if table is None or isinstance(table, mk.tables.Table):
        if target != -1 or options:
            raise ValueError(
                "target and the other options say how to read a file or a DataFrame, but none "
                'was given. Pass one first, as in playground("my.csv", target="species").'
            )
        if table is not None:
            scene.use(Loaded(table))
    else:
        scene.file = File(table, os.fspath(table) if isinstance(table, str | os.PathLike) else "")
        scene.targets = scene.file.column_names(options)
        loaded = scene.file.read({"target": target} | options)
        if options.get("encoding") in ENCODINGS.values():
            scene.encoding = options.pop("encoding")
        scene.options = written(options)
        scene.use(loaded)
    lab = PlaygroundLab(scene)
    lab._act(partial(scene.train, HEAD_START))
    return lab
