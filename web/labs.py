"""Each lab's picture, its place in a lesson, and its own page."""

import inspect
import re
from dataclasses import dataclass
from typing import Any

from mlpkit import labs

from .site import Site, render
from .tools import CACHE, package_digest

CALL = re.compile(r"(?:#.*\n)*(?:(\w+) = )?labs\.(\w+)\(\)(?:\n\1)?")


@dataclass
class Lab:
    name: str
    about: str
    picture: dict[str, Any]

    @property
    def title(self) -> str:
        words = [w.upper() if w in ("xor", "lms") else w for w in self.name.split("_")]
        return words[0][0].upper() + " ".join(words)[1:]


def prepare(site: Site, *, draft: bool) -> dict[str, Lab]:
    """Open each lab, for the picture that stands in for it until Python has started."""
    folder = CACHE / "labs"
    folder.mkdir(parents=True, exist_ok=True)
    stamp = folder / "package"
    fresh = stamp.exists() and stamp.read_text() == package_digest()
    prepared = {}
    for name in labs.__all__:
        file, opening = folder / f"{name}.png", getattr(labs, name)
        if not (file.exists() and (fresh or draft)):
            file.write_bytes(opening().png)
        about = (inspect.getdoc(opening) or "").split("\n\n")[0]
        about = re.sub(r"\s*Lessons? \d\d.*", "", about)
        prepared[name] = Lab(name, about, site.picture(file.read_bytes()))
    if not draft:
        stamp.write_text(package_digest())
    return prepared


def called_in(source: str) -> str | None:
    """The name of the lab, if this cell opens one and does nothing else."""
    call = CALL.fullmatch(source.strip())
    return call[2] if call else None


def in_lesson(source: str, prepared: dict[str, Lab]) -> str | None:
    name = called_in(source)
    return render("lab.html", lab=prepared[name], root="../", alone=False) if name else None
