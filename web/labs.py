"""Get each lab ready: its picture, its controls and the weights that it trains before it opens."""

import inspect
import json
import re
from dataclasses import dataclass
from typing import Any

from mlpkit.labs._catalogue import LESSONS, scene_class
from mlpkit.labs._frame import Session, preparing, still

from .site import Site, render
from .tools import CACHE, package_digest

CALL = re.compile(r"(?:#.*\n)*(?:(\w+) = )?labs\.(\w+)\(\)(?:\n\1)?")


@dataclass
class Lab:
    """`opening` is what js/parts/lab.js needs to show the controls before Python has started."""

    name: str
    opening: dict[str, Any]
    picture: dict[str, Any]
    weights: bytes

    @property
    def lesson(self) -> str:
        return LESSONS[self.name]

    @property
    def title(self) -> str:
        words = [w.upper() if w in ("xor", "lms") else w for w in self.name.split("_")]
        return words[0][0].upper() + " ".join(words)[1:]

    @property
    def about(self) -> str:
        first = (inspect.getdoc(scene_class(self.name)) or "").split("\n\n")[0]
        return re.sub(r"\s*Lesson \d\d\.", "", first)


def prepare(site: Site, *, draft: bool) -> dict[str, Lab]:
    """Every lab, in the order of the course. A draft takes what an earlier build left."""
    (CACHE / "labs").mkdir(parents=True, exist_ok=True)
    labs = {}
    for name in LESSONS:
        notes, png, weights = (CACHE / f"labs/{name}.{kind}" for kind in ("json", "png", "npz"))
        kept = json.loads(notes.read_bytes()) if notes.exists() else None
        if not kept or not (draft or kept["package"] == package_digest()):
            print(f"Opening the lab {name}", flush=True)
            weights.write_bytes(preparing.prepare(scene_class(name)))
            session = Session(scene_class(name)())
            png.write_bytes(still.png(session, scale=2))
            opening = {"about": session.describe(), "controls": session.plain_controls()}
            kept = {"package": package_digest(), "opening": opening}
            notes.write_text(json.dumps(kept), encoding="utf-8")
        picture = site.picture(png.read_bytes())
        labs[name] = Lab(name, kept["opening"], picture, weights.read_bytes())
    return labs


def in_lesson(source: str, labs: dict[str, Lab]) -> str | None:
    """The live lab, if this cell opens one and does nothing else."""
    call = CALL.fullmatch(source.strip())
    return render("lab.html", lab=labs[call[2]], root="../", alone=False) if call else None
