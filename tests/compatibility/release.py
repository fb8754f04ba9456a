"""Take a release from git, and store what it makes or run its notebooks on the present package.

python tests/compatibility/release.py store 8e59e97
python tests/compatibility/release.py notebooks 8e59e97 [pytest's options, such as -k 08]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def unpack(release, folder):
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "-o", archive, release], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)


def python(*arguments, package, cwd):
    """Run Python with the mlpkit that is in the folder `package`."""
    environment = os.environ | {"PYTHONPATH": str(package)}
    return subprocess.call([sys.executable, *arguments], cwd=cwd, env=environment)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("job", choices=["store", "notebooks"])
    parser.add_argument("release")
    options, for_pytest = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as name:
        old, lessons = Path(name, "release"), Path(name, "lessons")
        old.mkdir()
        unpack(options.release, old)
        if options.job == "store":
            return python(HERE / "program.py", HERE / options.release, package=old, cwd=old)
        shutil.copytree(old / "notebooks", lessons)  # away from the old package and its settings
        flags = "--nbval-lax", "--nbval-current-env", "--dist", "loadscope", *for_pytest
        return python("-m", "pytest", *flags, package=ROOT, cwd=lessons)


if __name__ == "__main__":
    sys.exit(main())
