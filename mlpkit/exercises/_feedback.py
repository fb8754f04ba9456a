"""What an exercise says back. Each of these displays itself in a notebook."""

from __future__ import annotations

import html
from dataclasses import dataclass

from ._typeset import typeset


@dataclass(frozen=True, repr=False)
class Note:
    """`text` in Markdown, and perhaps a block of `detail` that is shown as it is."""

    text: str
    detail: str = ""

    @property
    def message(self) -> str:
        """The text and the detail, as one string."""
        return f"{self.text}\n\n{self.detail}".strip()

    @property
    def _colour(self) -> str:
        return "#0072B2"

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        text = typeset(self.text, inline="\n" not in self.text)
        block = f'<pre style="margin: 6px 0 0">{html.escape(self.detail)}</pre>' * bool(self.detail)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="padding: 6px 12px; '
            f'border-left: 4px solid {self._colour}">{text}{block}</div>'
        )


@dataclass(frozen=True, repr=False)
class Result(Note):
    """The result of a check: whether the answer `passed`, and a `message` that says why."""

    passed: bool = False
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.passed

    @property
    def _colour(self) -> str:
        return "#009E73" if self.passed else "#D55E00" if self.attempted else "#999999"


NOT_ATTEMPTED = Result(
    "This exercise is not attempted yet. Replace `...` with your answer, and check again.",
    attempted=False,
)
