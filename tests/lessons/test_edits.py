"""A lesson reaches its end with other settings. These are slow: run them with `-m edits`."""

import ast
import re

import matplotlib.pyplot as plt
import pytest
from IPython.display import display
from lesson_parts import LESSONS, SETTING, cells, each


def suggestions(setting):
    """The values in a comment such as "try 0.01, 0.3 or 2", as text."""
    values = ast.parse(f"[{setting[3].replace(' or ', ', ')}]", mode="eval").body.elts
    return [ast.unparse(value) for value in values]


def first_suggestion(setting):
    return suggestions(setting)[0]


def last_suggestion(setting):
    return suggestions(setting)[-1]


def huge_rate(setting):
    return f"100 * {setting[2]}" if re.search(r"(RATE|ETA)$", setting[1]) else setting[2]


def edited(path, edit):
    code = [cell.source for cell in cells(path) if cell.kind in ("code", "folded")]
    return [SETTING.sub(lambda setting: f"{setting[1]} = {edit(setting)}", cell) for cell in code]


def run(code, names):
    for cell in code:
        try:
            exec(cell, names)
            for number in plt.get_fignums():
                plt.figure(number).draw_without_rendering()
        except Exception as error:
            error.add_note(f"In the cell:\n{cell}")
            raise
        finally:
            plt.close("all")


@each(LESSONS)
def test_settings_are_in_view_at_the_top_of_a_cell_and_say_what_to_try(path):
    found = 0
    for cell in cells(path):
        settings = list(SETTING.finditer(cell.source)) if cell.kind != "text" else []
        assert cell.kind == "code" or not settings
        assert [setting[0] for setting in settings] == cell.lines[: len(settings)]
        assert all(suggestions(setting) for setting in settings)
        found += len(settings)
    assert found or path.name.startswith("20")


@pytest.mark.edits
@pytest.mark.filterwarnings("ignore")  # a student is told of a run that diverges, and goes on
@pytest.mark.parametrize("edit", [first_suggestion, last_suggestion, huge_rate])
@each(LESSONS)
def test_a_lesson_reaches_its_end_with_other_settings(path, edit, monkeypatch, tmp_path):
    monkeypatch.delenv("MLPKIT_STRICT", raising=False)
    monkeypatch.chdir(tmp_path)  # for a lesson that writes files
    code, names = edited(path, edit), {"__name__": "__main__", "display": display}
    run(code, names)
    if edit is first_suggestion:
        run(reversed(code), names)  # each cell again, after all the later ones
