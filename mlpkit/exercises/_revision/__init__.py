"""The revision path: a diagnostic, an overview of progress, and what to practise next.

`plan` decides, `pages` answers each click with HTML, and `view.js` carries the clicks. The same
three serve JupyterLab and the site.
"""

from dataclasses import dataclass

from . import jupyter, pages


@dataclass(frozen=True, repr=False)
class Panel:
    """One of the `pages`, which shows itself at the end of a cell."""

    page: str
    lecture: str

    def __post_init__(self) -> None:
        if self.lecture not in pages.LECTURES:
            raise ValueError(f'lecture was {self.lecture!r}, but must be "A", "B" or "both".')

    def __repr__(self) -> str:
        return f"The {self.page}. To use it, end a notebook's cell with this call."

    def _repr_html_(self) -> str:
        first = pages.respond({"page": self.page, "lecture": self.lecture})
        return jupyter.framed(first, changes=True)


def diagnostic() -> Panel:
    """A ten-minute test on lecture A, B or both. It ends in the sections to read. Lesson 20."""
    return Panel("diagnostic", "both")


def progress(lecture: str = "both") -> Panel:
    """What you have done in each lesson of lecture "A", "B" or "both", and what to practise next.

    Progress is kept in your lessons folder. The overview can export and import it. Lesson 20.
    """
    return Panel("overview", lecture)
