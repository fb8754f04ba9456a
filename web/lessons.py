"""A page for each notebook. Its cells show as built, but labs and exercises are live."""

import base64
import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import cpu_count
from pathlib import Path
from typing import Any

from . import exercises, revision, running
from .labs import Lab, in_lesson
from .markup import Prose, highlight, maths
from .running import Output
from .site import Site, render
from .tools import ROOT, BuildError


@dataclass
class Lesson:
    file: Path
    cells: list[dict[str, Any]]

    @classmethod
    def read(cls, file: Path) -> "Lesson":
        cells = json.loads(file.read_bytes())["cells"]
        return cls(file, [cell | {"source": "".join(cell["source"])} for cell in cells])

    @property
    def number(self) -> str:
        """Such as "08". The glossary has none."""
        return self.file.stem[:2] if self.file.stem[:2].isdigit() else ""

    @property
    def address(self) -> str:
        return f"notebooks/{self.file.stem}.html"

    @property
    def title(self) -> str:
        return str(self.cells[0]["source"].splitlines()[0].lstrip("# "))

    @property
    def question(self) -> str:
        """The question that the lesson opens with, as HTML."""
        asked = re.search(r"\*\*([^*]+\?)\*\*", self.cells[0]["source"])
        return Prose()(asked[1]) if asked else ""

    @property
    def code(self) -> list[str]:
        return [cell["source"] for cell in self.cells if cell["cell_type"] == "code"]


def read_all() -> list[Lesson]:
    return [Lesson.read(file) for file in sorted(ROOT.glob("notebooks/*.ipynb"))]


def write(site: Site, notebooks: list[Lesson], labs: dict[str, Lab], run: list[str] | None) -> None:
    """Write every page. If `run` lists lessons' numbers, no other lesson is run."""
    course = [lesson for lesson in notebooks if lesson.number]
    if unknown := sorted(set(run or ()) - {lesson.number for lesson in course}):
        raise BuildError(f"There is no lesson {unknown[0]}. Give two digits, as in --run 03 08.")

    def outputs(lesson: Lesson) -> list[list[Output]]:
        return running.outputs(lesson.file, lesson.code, run=run is None or lesson.number in run)

    with ThreadPoolExecutor(min(4, cpu_count() or 1)) as pool:
        results = list(pool.map(outputs, notebooks))
    for lesson, shown in zip(notebooks, results):
        prose = Prose()
        body = _body(site, lesson, shown, labs, prose)
        earlier = [other for other in course if other.number < lesson.number]
        later = [other for other in course if lesson.number and other.number > lesson.number]
        site.page(
            lesson.address, "lesson.html", title=lesson.title, lesson=lesson, body=body,
            headings=prose.headings, previous=earlier[-1:], next=later[:1],
            definitions=[exercises.definitions(cell) for cell in lesson.cells],
        )  # fmt: skip
    for file in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/*.html")]:
        site.write(f"notebooks/{file.name}", file.read_bytes())


def _body(
    site: Site, lesson: Lesson, shown: list[list[Output]], labs: dict[str, Lab], prose: Prose
) -> str:
    results, parts = iter(shown), []
    for index, cell in enumerate(lesson.cells):
        source = cell["source"]
        if cell["cell_type"] == "markdown":
            parts.append(prose(exercises.for_the_page(source)))
        elif cell["cell_type"] == "code":
            outputs = next(results)
            live = exercises.editor(source, index) or in_lesson(source, labs)
            live = live or revision.panel(source)
            parts.append(live or _code(cell) + "".join(_output(site, o, prose) for o in outputs))
    return "\n".join(parts)


def _code(cell: dict[str, Any]) -> str:
    source = cell["source"]
    if all(line.startswith(("import ", "from ")) for line in source.splitlines() if line):
        summary = "The imports. The code on this page has already run; labs and exercises are live."
    elif cell["metadata"].get("jupyter", {}).get("source_hidden"):
        first = source.partition("\n")[0]
        summary = html.escape(f"Code: {first.lstrip('# ')}" if first.startswith("#") else "Code")
    else:
        return highlight(source)
    return f'<details class="folded"><summary>{summary}</summary>{highlight(source)}</details>'


def _output(site: Site, output: Output, prose: Prose) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "image/png" in data:
        picture = site.picture(base64.b64decode(data["image/png"]))
        words = data.get("text/plain", "")
        if not words or words.startswith("<"):
            words = f"A figure of the section “{prose.headings[-1].text}”"
        return render("figure.html", picture=picture, words=words)
    for kind in "text/html", "image/svg+xml":
        if kind in data:
            return f'<div class="shown scrolls">{data[kind]}</div>'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/latex" in data:
        return maths(data["text/latex"].strip().strip("$"), True)
    if "application/vnd.jupyter.widget-view+json" in data:
        return '<p class="aside">In JupyterLab, this cell shows live controls.</p>'
    text = data["text/plain"].rstrip()
    # Python puts a warning between the path of the kernel's file and the line that raised it.
    text = re.sub(r"^.+\.py:\d+: (\w*Warning: .*)(\n  .*)?", r"\1", text, flags=re.MULTILINE)
    rows = [line for line in text.split("\n") if re.search(r"\S  |^ +\[", line)]
    fit = "scrolls" if 2 * len(rows) > text.count("\n") > 0 else "wraps"  # columns stay in line
    return f'<pre class="printed {fit}">{html.escape(text)}</pre>'
