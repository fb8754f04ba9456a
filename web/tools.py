"""What every step of the build shares: where things are, the cache, and outside programs."""

import hashlib
import shutil
import subprocess
from functools import cache
from pathlib import Path

WEB = Path(__file__).parent
ROOT = WEB.parent
CACHE = WEB / ".cache"


class BuildError(Exception):
    """The site cannot be made. The message says why, and what to do."""


def digest(*parts: str | bytes) -> str:
    """A short name that changes whenever any of the parts does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@cache
def package_digest() -> str:
    """Changes with the package or its data, and so with anything that a result depends on."""
    files = sorted([*ROOT.glob("mlpkit/**/*.*"), *ROOT.glob("data/*")])
    return digest(*(file.read_bytes() for file in files if file.suffix != ".pyc"))


def run(program: str, *arguments: str | Path) -> str:
    """Run a program in web/, and return what it prints."""
    command = [shutil.which(program) or program, *map(str, arguments)]
    done = subprocess.run(command, cwd=WEB, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"This failed: {' '.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def install_javascript() -> None:
    """Fetch the packages of web/package.json."""
    if missing := [program for program in ("node", "npm") if not shutil.which(program)]:
        raise BuildError(
            f"Building the site needs Node.js 20 or newer with npm, but PATH has no "
            f"{' and no '.join(missing)}. Get them from nodejs.org or your package manager. "
            "The lessons in JupyterLab need neither."
        )
    run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--prefer-offline")


def npm_package(name: str) -> Path:
    places = (folder / "node_modules" / name for folder in (WEB, ROOT))
    return next(place for place in places if place.is_dir())
