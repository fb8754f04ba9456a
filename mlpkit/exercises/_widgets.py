"""Showing a widget so that a saved notebook reopens well, and a re-run cell leaves none behind."""

from collections.abc import Mapping
from typing import Any

# Once its kernel is gone, JupyterLab shows a saved widget as an error, whatever else the output
# holds. So the widget's output comes after a stand-in, and this shows just one of the two.
LIVE = ":is(.widget-box, .mlpkit-live)"
STYLE = f"""<style>
.jp-OutputArea-child:has(.mlpkit-stand-in):has(+ .jp-OutputArea-child {LIVE}),
.jp-OutputArea-child:has(.mlpkit-stand-in) + .jp-OutputArea-child:not(:has({LIVE})) {{
  display: none;
}}
</style>"""

_made: dict[str, tuple[str, list[Any]]] = {}  # for each cell: its last run, and that run's widgets


def show(bundle: Mapping[str, Any], stand_in: str, also: Mapping[str, Any] | None = None) -> None:
    """Display a widget's MIME bundle, with the HTML `stand_in` for whenever it is not live.

    The widget is a box, or has the class `mlpkit-live`. `also` gives the stand-in in other types.
    """
    from IPython.display import display

    text = f'{STYLE}<div class="mlpkit-stand-in">{stand_in}</div>'
    for output in {"text/html": text, **(also or {})}, dict(bundle):
        display(output, raw=True)


def replace_earlier(widget: Any) -> None:
    """Close the widgets that came here from an earlier run of the cell that is now running."""
    from IPython.core.getipython import get_ipython

    request = getattr(get_ipython(), "parent_header", None) or {}
    if cell := request.get("metadata", {}).get("cellId"):
        run, earlier = _made.get(cell, ("", []))
        if run != request["header"]["msg_id"]:
            while earlier:
                earlier.pop().close()
        _made[cell] = request["header"]["msg_id"], [*earlier, widget]
