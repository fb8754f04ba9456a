"""Run a student's answer and check it, as its cell would in a notebook."""

import ast
import contextlib
import io
import linecache
import traceback
from typing import Any

from mlpkit.exercises._feedback import Result
from mlpkit.exercises._typeset import literal

FILE = "<your answer>"
MOST_PRINTED = 10_000  # characters


class Printed(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n… and more.")
        return len(text)


def check(answer: str, check_line: str, earlier: list[str]) -> dict[str, Any]:
    """The verdict. `earlier` is the code above, whose imports and functions the answer may use."""
    names: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
    for source in earlier:
        _define(source, names)
    linecache.cache[FILE] = (len(answer), None, answer.splitlines(keepends=True), FILE)
    printed = Printed()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile(answer, FILE, "exec"), names)
            exec("from mlpkit.exercises import exercise", names)
            result = eval(check_line.strip(), names)
        except BaseException as problem:  # exit() too
            result = _stopped(problem)
    said = result._repr_html_().replace("<code>.hint()</code>", "press <b>Hint</b>")
    return {"passed": result.passed, "html": said, "printed": printed.getvalue()}


def _define(source: str, names: dict[str, Any]) -> None:
    """Run the imports and definitions alone. Those that need matplotlib or pandas are left out."""
    with contextlib.suppress(SyntaxError, ValueError):
        for statement in ast.parse(source).body:
            parts = [statement]
            if isinstance(statement, ast.ImportFrom):
                parts = [ast.ImportFrom(statement.module, [name], 0) for name in statement.names]
            for part in parts:
                if isinstance(part, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
                    with contextlib.suppress(Exception):
                        exec(ast.unparse(part), names)


def _stopped(problem: BaseException) -> Result:
    frames = [f for f in traceback.extract_tb(problem.__traceback__) if f.filename == FILE]
    where = [f"line {frame.lineno}:\n    {frame.line}\n" for frame in frames[-1:]]
    detail = "".join(where + traceback.format_exception_only(problem))
    advice = ""
    if isinstance(problem, ModuleNotFoundError):
        advice = "This page has NumPy and mlpkit. For other libraries, use JupyterLab."
    elif isinstance(problem, NameError) and not frames:
        advice = f"The check looks for {literal(str(problem.name))}, so keep that name."
    return Result(
        f"Not yet. Your code raised {type(problem).__name__}. {advice}".strip(),
        detail.replace(f'  File "{FILE}", ', "").rstrip(),
    )


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input() does not work here. Write the value in your code.")
