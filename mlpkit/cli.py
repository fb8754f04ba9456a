"""The `mlpkit` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from ._commands import assignment, exam, lab

COMMANDS = [lab, exam, assignment]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows its encoding may have no λ
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="mlpkit", description="A course on multilayer perceptrons."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        command.add_to(commands)
    words = list(sys.argv[1:] if arguments is None else arguments)
    own, passed_on = lab.split_options(words)
    options = parser.parse_args(own, argparse.Namespace(passed_on=passed_on))
    try:
        return int(options.run(options) or 0)
    except (OSError, ValueError) as problem:
        print(f"mlpkit: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("mlpkit: stopped. No file is half-written, so you can try again.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
