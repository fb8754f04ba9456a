"""The public interface as data. `python tests/interface.py` records additions to it."""

import contextlib
import importlib
import inspect
import io
import json
import re
import sys
import typing
from pathlib import Path

import numpy as np

import mlpkit as mk
from mlpkit import cli, exercises, labs
from mlpkit.exercises._catalogue import every_exercise

RECORD = Path(__file__).with_suffix(".json")
ON_DEMAND = ["plots", "labs", "exercises", "tables", "images", "estimators"]


def is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("mlpkit.")


def parameters(function):
    """Such as ["E", "w", "*rate", "*momentum=0.0"], where a star means keyword-only."""
    stars = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "…", "VAR_KEYWORD": "*…"}
    return [
        stars.get(p.kind.name, "") + p.name + default(p)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and p.name[0] != "_"
    ]


def default(parameter):
    value = parameter.default
    return "" if value is parameter.empty else f"={getattr(value, '__name__', repr(value))}"


def members(cls):
    """The public fields, properties and methods that a class has from us, by name."""
    found = {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        assigned = re.findall(r"self\.(\w+)(?::[^=\n]+)? =", inspect.getsource(base))
        found |= dict.fromkeys([*assigned, *getattr(base, "__dataclass_fields__", ())])
        found |= vars(base)
    return {
        name: member
        for name, member in found.items()
        if name[0] != "_" and not getattr(member, "__module__", "").startswith("sklearn")
    }


def classes_in(hint):
    if is_ours(hint):
        yield hint
    for part in typing.get_args(hint):
        yield from classes_in(part)


def describe(name, thing, seen):
    """A public thing, and whatever of ours a caller can reach from it."""
    if callable(thing) and not (inspect.isclass(thing) and issubclass(thing, Warning)):
        yield f"{name}()", parameters(thing)
    if inspect.isfunction(thing):
        reached = list(classes_in(typing.get_type_hints(thing).get("return")))
        if reached:
            yield f"{name} gives", [cls.__name__ for cls in reached]
    else:
        reached = classes_in(thing if inspect.isclass(thing) else type(thing))
    for cls in set(reached) - seen:
        seen.add(cls)
        yield f"{cls.__name__} offers", sorted(members(cls))
        for member in filter(inspect.isfunction, members(cls).values()):
            yield from describe(f"{cls.__name__}.{member.__name__}", member, seen)


def names():
    seen = set()
    topics = [name for name in mk.__all__ if inspect.ismodule(getattr(mk, name))]
    for module in [mk, *(importlib.import_module(f"mlpkit.{n}") for n in topics + ON_DEMAND)]:
        yield f"{module.__name__} offers", sorted(module.__all__)
        for name in module.__all__:
            if not inspect.ismodule(thing := getattr(module, name)):
                yield from describe(f"{module.__name__}.{name}", thing, seen)


def course():
    for id, task in every_exercise().items():
        yield f"exercise {id}", f"f({', '.join(parameters(task.right))})" if task.cases else "value"
    yield "drill kinds", sorted(exercises.DRILLS)
    for name in labs.__all__:
        yield f"controls of {name}", sorted(getattr(labs, name)().controls)


def command_line():
    def usage(*words):
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            cli.main([*words, "--help"])
        return text.getvalue()

    commands = re.findall(r"^    (\w+)", usage(), re.MULTILINE)
    yield "commands", commands
    for command in commands:
        yield f"flags of {command}", sorted(set(re.findall(r"^  (--[\w-]+)", usage(command), re.M)))


def order_of_weights():
    """What each kind of layer makes of w = (sin 1, sin 2, …). Any other order would change it."""
    Local, Recurrent = mk.local.Local, mk.recurrent.Recurrent
    image, sequence = (3, 4, 2), (4, 2)
    kinds = {
        "dense": (mk.mlp([3, 2, 2]).layers, (3,)),
        "shared": ([Local((3, 4), field=2, channels=2, maps=2)], image),
        "unshared": ([Local((3, 4), field=2, channels=2, maps=2, shared=False)], image),
        "unit biases": ([Local((3, 4), field=2, channels=2, maps=2, bias="unit")], image),
        "time delay": ([Local(None, field=3, channels=2, maps=2)], sequence),
        "cascade": ([mk.growth.CascadeUnit(2), mk.growth.CascadeUnit(3)], (2,)),
        "recurrent": ([Recurrent(2, 3)], sequence),
        "self-loops": ([Recurrent(2, 3, feedback="self")], sequence),
        "output feedback": ([mk.recurrent.OutputFeedback(2, 3, 2)], sequence),
    }
    for kind, (layers, shape) in kinds.items():
        net, x = mk.Network(*layers), np.cos(np.arange(np.prod(shape))).reshape(1, *shape)
        output = mk.forward(net, np.sin(1 + np.arange(net.size)), x).output
        yield f"output of {kind}", " ".join(f"{value:.5f}" for value in output.flat)


def interface():
    return dict(sorted([*names(), *course(), *command_line(), *order_of_weights()]))


def keeps(key, old, new):
    """Whether all that worked with the `old` entry works with the `new`."""
    if new is None or isinstance(old, str):
        return new == old
    if not key.endswith("()"):
        return set(old) <= set(new)
    positional = [p for p in old if not p.startswith("*")]
    return (
        new[: len(positional)] == positional
        and set(old) <= set(new)
        and all("=" in p or "…" in p for p in set(new) - set(old))
    )


def recorded():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def breaks(old, new):
    return [
        f"{key}: was {was}, is {new.get(key)}"
        for key, was in old.items()
        if not keeps(key, was, new.get(key))
    ]


if __name__ == "__main__":
    now = interface()
    if broken := breaks(recorded(), now):
        sys.exit("\n".join(["Only additions can be recorded, and these are not:", *broken]))
    lines = (json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in now.items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
