"""The form that every lesson keeps. nbval runs them."""

import json
import re

import pytest

from mlpkit import labs
from mlpkit._files import shipped
from mlpkit.exercises._catalogue import catalogue

LESSONS = sorted(shipped("notebooks").glob("[0-9]*.ipynb"))
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
CHECK = re.compile(r'exercise\("([\w-]+)"\)\.check\(')


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def sources(path):
    return ["".join(cell["source"]) for cell in read(path)["cells"]]


def code(path):
    return "\n".join(
        "".join(cell["source"]) for cell in read(path)["cells"] if cell["cell_type"] == "code"
    )


@every_lesson
def test_a_lesson_is_stored_clean(path):
    notebook = read(path)
    assert "widgets" not in notebook["metadata"]
    assert len({cell["id"] for cell in notebook["cells"]}) == len(notebook["cells"])
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook["cells"])


@every_lesson
def test_each_exercise_has_a_statement_and_a_stub_that_stands_alone(path):
    cells, found = read(path)["cells"], 0
    for statement, cell in zip(sources(path), cells[1:]):
        stub = "".join(cell["source"])
        if cell["cell_type"] == "code" and CHECK.search(stub):
            found += 1
            assert re.search(rf"^### Exercise {found}: ", statement, re.MULTILINE)
            *answer, check = stub.splitlines()
            names = {}
            exec("import numpy as np, mlpkit as mk\nfrom mlpkit.exercises import exercise", names)
            exec("\n".join(answer), names)
            assert "not attempted" in eval(check, names).message
    assert found >= 3


def test_every_exercise_is_set_once_and_every_lab_is_shown():
    course = "\n".join(map(code, LESSONS))
    assert sorted(CHECK.findall(course)) == sorted(catalogue())
    assert set(re.findall(r"labs\.(\w+)\(", course)) == set(labs.__all__)
