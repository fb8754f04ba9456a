"""The one checker behind every exercise. It compares values, and names the mistake if it can."""

import ast
import copy
import dis
import inspect
import textwrap
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._comparing import as_numbers, has_parts, same, same_shape, show
from ._feedback import NOT_ATTEMPTED, Note, Result

Function = Callable[..., Any]
Case = tuple[Any, ...]
Answer = Any  # what a solution returns: an array, a list or a number will all do


@dataclass(repr=False)
class Exercise:
    """An exercise: `check` an answer, ask for a `hint`, or see the `solution`.

    With `cases`, which draws argument tuples from a generator, smallest first, the student writes
    a function like `right`. Without, the student gives the value that `right()` works out.
    `mistakes` maps a message to a wrong version of `right`. `parts` names the parts of a tuple.
    """

    id: str
    right: Function
    hints: Sequence[str]
    mistakes: Mapping[str, Function]
    cases: Callable[[np.random.Generator], Iterable[Case]] | None = None
    parts: Sequence[str] = ()
    tolerance: float = 1e-8
    takeaway: str = ""
    _hints_given: int = field(default=0, init=False)

    def __repr__(self) -> str:
        return f"Exercise {self.id!r}: call .check(answer), .hint() or .solution()"

    def check(self, answer: Any) -> Result:
        """Say whether `answer` is right and, if it is not, what went wrong."""
        if answer is None or answer is ... or _is_blank(answer):
            return NOT_ATTEMPTED
        if self.cases is not None:
            return self._check_function(answer)
        if callable(answer):
            return Result("Not yet. This exercise asks for a value, and that is a function.")
        verdict = self._named_verdict([answer], [()])
        return self._wrong_value(answer) if verdict is None else verdict

    def hint(self) -> Note:
        """The next hint. After the last come all of them together, and the way to the solution."""
        self._hints_given += 1
        number, count = self._hints_given, len(self.hints)
        if number <= count:
            return Note(f"**Hint {number} of {count}.** {self.hints[number - 1]}")
        recap = "".join(f"\n{i}. {hint}" for i, hint in enumerate(self.hints, 1))
        return Note(f'That was every hint. Next is `exercise("{self.id}").solution()`.{recap}')

    def solution(self) -> Note:
        """A worked solution."""
        if self.cases is not None:
            return Note("**Solution.**", self._source())
        answer, working = self.right(), inspect.getdoc(self.right) or ""
        if isinstance(answer, str):
            return Note(f"**Solution:** {answer}. {' '.join(working.split())}")
        return Note("**Solution.**", f"{self._source()}\n\n{self._show('answer', answer)}")

    def _source(self) -> str:
        """The source of `right`, less the annotations, so that it runs when pasted into a cell."""
        if self.cases is None and isinstance(letter := self.right(), str):
            return f'def {self.right.__name__}():\n    return "{letter}"'
        source = textwrap.dedent(inspect.getsource(self.right))
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        for argument in definition.args.args + definition.args.kwonlyargs:
            argument.annotation = None
        body = source.splitlines()[definition.body[0].lineno - 1 :]
        return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *body])

    def _cases(self) -> list[Case]:
        return list(self.cases(np.random.default_rng(0))) if self.cases else [()]

    def _check_function(self, function: Any) -> Result:
        names = list(inspect.signature(self.right).parameters)
        if not callable(function):
            return Result(
                f"Not yet. Pass the function itself, as in `check({self.right.__name__})`."
            )
        cases, results = self._cases(), []
        inputs = ["\n".join(map(show, names, case)) for case in cases]
        for case, given in zip(cases, inputs):
            try:
                results.append(_call(function, case))
            except NotImplementedError:
                return NOT_ATTEMPTED
            except Exception as problem:
                detail = f"{_where(problem, function)}\n\nIt was called with\n{given}"
                return Result(f"Not yet. Your code raised {type(problem).__name__}.", detail)
        if all(result is None for result in results):
            return Result("Not yet. Your function returns nothing. Is its `return` missing?")
        if (verdict := self._named_verdict(results, cases)) is not None:
            return verdict
        expected = [_call(self.right, case) for case in cases]
        first = [same(*pair, self.tolerance) for pair in zip(results, expected)].index(False)
        return Result(
            f"Not yet. {self._difference(results[first], expected[first])} "
            "This is the smallest input on which it goes wrong.",
            f"{inputs[first]}\n\n{self._show('expected', expected[first])}\n\n"
            f"{self._show('actual', results[first])}",
        )

    def _named_verdict(self, results: list[Any], cases: list[Case]) -> Result | None:
        """The verdict, if the results are those of the solution or of a known mistake."""

        def matches(version: Function) -> bool:
            return all(same(r, _call(version, c), self.tolerance) for r, c in zip(results, cases))

        if matches(self.right):
            return Result(f"**Correct.** {self.takeaway}".strip(), passed=True)
        for message, wrong in self.mistakes.items():
            if matches(wrong):
                return Result(f"Not yet. {message}")
        return None

    def _wrong_value(self, answer: Any) -> Result:
        """Say how a value is wrong, without giving the right one away."""
        expected = self.right()
        if isinstance(expected, str):
            return Result('Not yet. Answer with one of the choices, in quotes, such as "a".')
        advice = f'For a nudge, run `exercise("{self.id}").hint()`.'
        return Result(f"Not yet. {self._difference(answer, expected)} {advice}")

    def _difference(self, given: Any, expected: Any, name: str = "Your result") -> str:
        if isinstance(expected, tuple):
            names = self.parts or [f"Part {i + 1}" for i in range(len(expected))]
            if not has_parts(given, len(expected)):
                return f"{name} should have {len(expected)} parts: {', '.join(names)}."
            return " ".join(map(self._difference, given, expected, names))
        if given is ...:
            return f"{name} is still to do."
        if same(given, expected, self.tolerance):
            return f"{name} is right."
        if not isinstance(expected, str):
            if (array := as_numbers(given)) is None:
                return f"{name} should be numbers, but is of type {type(given).__name__}."
            if not same_shape(array, expected):
                has, needs = (
                    f"an array of shape {shape}" if shape else "one number"
                    for shape in (array.shape, np.shape(expected))
                )
                return f"{name} is {has}, and should be {needs}."
            if not np.isfinite(array).all():
                return f"{name} holds NaN or infinity."
        return f"{name} is not right."

    def _show(self, label: str, value: Any) -> str:
        if self.parts and has_parts(value, len(self.parts)):
            return "\n".join(show(f"{label} {name}", part) for name, part in zip(self.parts, value))
        return show(label, value)


def _call(function: Function, case: Case) -> Any:
    """Call on copies, so that a solution may update its arguments in place."""
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(case))


def _is_blank(answer: Any) -> bool:
    """Whether this is an untouched stub: a tuple of `...`, or a function that does nothing."""
    if isinstance(answer, tuple | list):
        return bool(answer) and all(part is ... for part in answer)
    if not inspect.isfunction(answer):
        return False
    return all(
        op.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or op.argval is ...
        or (op.argval is None and "CONST" in op.opname)
        for op in dis.get_instructions(answer)
    )


def _where(problem: Exception, function: Function) -> str:
    """The exception, under the innermost line of the student's own code that led to it."""
    frames = traceback.extract_tb(problem.__traceback__)
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in frames if frame.filename == file][-1:]
    lines = [f"line {frame.lineno}, in {frame.name}:\n    {frame.line}\n" for frame in own]
    return "".join([*lines, f"{type(problem).__name__}: {problem}"])
