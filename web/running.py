"""Run a lesson's code, unless the cache holds the results of the same code and package."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import v4

from .tools import CACHE, BuildError, digest, package_digest

Output = dict[str, Any]

# Figures are drawn for a high-density screen, and their words become their alternative text.
SETUP = """
%config InlineBackend.figure_formats = ["retina"]
def _describe(figure):
    titles = [figure.get_suptitle()]
    for ax in figure.axes:
        title = ax.get_title() or ax.get_title("left")
        axes = " against ".join(filter(None, [ax.get_ylabel(), ax.get_xlabel()]))
        titles.append(f"{title} ({axes})" if title and axes else title or axes)
    return "; ".join(dict.fromkeys(filter(None, titles)))
__import__("matplotlib.figure").figure.Figure.__repr__ = _describe
"""


def outputs(lesson: Path, cells: list[str], *, run: bool = True) -> list[list[Output]]:
    """What each code cell shows. Without `run`, what it showed in the last build, if anything."""
    file, key = CACHE / f"lessons/{lesson.stem}.json", digest(package_digest(), SETUP, *cells)
    kept: dict[str, Any] = (
        json.loads(file.read_bytes()) if file.exists() else {"key": "", "cells": []}
    )
    if not run:
        return [dict(kept["cells"]).get(cell, []) for cell in cells]
    if kept["key"] != key:
        kept = {"key": key, "cells": list(zip(cells, _execute(lesson, cells)))}
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(kept), encoding="utf-8")
    return [shown for _, shown in kept["cells"]]


def _execute(lesson: Path, cells: list[str]) -> list[list[Output]]:
    if not cells:
        return []
    print(f"Running {lesson.name}", flush=True)
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in [SETUP, *cells]])
    settings = {"MLPKIT_STRICT": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    client = NotebookClient(notebook, timeout=600, coalesce_streams=True, store_widget_state=False)
    client.extra_arguments = ["--log-level=ERROR"]
    try:
        with tempfile.TemporaryDirectory() as folder:
            client.execute(cwd=folder, env=os.environ | settings)
    except CellExecutionError as problem:
        raise BuildError(f"{lesson.name} failed.\n{problem}") from None
    return [cell.outputs for cell in notebook.cells[1:]]
