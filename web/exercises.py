"""A lesson's exercise cell as an editor, with its hints and its solution."""

import ast
import re
from dataclasses import replace
from typing import Any

from mlpkit.exercises import exercise

from .site import render

CHECK = re.compile(r'\s*^exercise\("([\w-]+)"\)\.check\(.*\)\s*\Z', re.MULTILINE)
ASKING = re.compile(
    r'(ask for a hint\. In JupyterLab, )?run `exercise\("[\w-]+"\)\.hint\(\)`'
    r"(.*\.solution\(\)`)?.*?\.(?=\s|$)"
)


def editor(source: str, index: int) -> str | None:
    """The exercise in the notebook's cell number `index`, or None if that is another cell."""
    if not (check := CHECK.search(source)):
        return None
    task = replace(exercise(check[1]))  # a copy, which has given no hints yet
    return render(
        "exercise.html",
        id=task.id,
        cell=index,
        stub=source[: check.start()],
        check=check[0],
        hints=[task.hint()._repr_html_() for _ in task.hints],
        solution=task.solution()._repr_html_(),
    )


def for_the_page(markdown: str) -> str:
    """The lessons say how to check and get help in a notebook. Here there are buttons for that."""
    markdown = re.sub(r"(`\.\.\.`[\w ]*) and run the cell", r"\1 and press **Check**", markdown)
    return ASKING.sub("press **Hint**. When the hints run out, press **Solution**.", markdown)


def definitions(cell: dict[str, Any]) -> list[str]:
    """The imports and functions of a lesson's cell. An answer further down may use them."""
    try:
        statements = ast.parse(cell["source"]).body if cell["cell_type"] == "code" else []
    except SyntaxError:  # IPython's own commands
        return []
    kinds = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
    return [ast.unparse(statement) for statement in statements if isinstance(statement, kinds)]
