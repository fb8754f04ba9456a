"""Every lab paints and answers a control, and so does one in Firefox and one in Notebook 7."""

import os

import pytest
from jupyterlab_driver import Notebook, firefox, firefox_path
from lab_driver import NAMES
from playwright.sync_api import expect

IMPORT = "from mlpkit import labs"


@pytest.fixture(scope="module")
def notebook(server, browser):
    notebook = Notebook(server, browser, IMPORT, "", size=(1366, 1000))
    yield notebook
    notebook.close()


def use_a_control(lab):
    """Step if there is one, or else the first slider, list or button, by keyboard."""
    step = lab.root.get_by_role("button", name="Step", exact=True)
    slider, menu = lab.root.locator(".noUi-handle"), lab.root.locator("select")
    if step.count():
        step.press("Enter")
    elif slider.count():
        slider.first.press("End")
    elif menu.count():
        menu.first.press("ArrowDown")
    else:
        lab.root.locator("button").first.press("Enter")


@pytest.mark.parametrize("name", NAMES)
def test_a_lab_answers_a_control(notebook, name):
    notebook.run_cell(1, f"labs.{name}()")
    lab = notebook.lab(among=1)
    with lab.changing():
        use_a_control(lab)
    expect(notebook.page.locator(".mlpkit-stand-in")).to_be_hidden()
    assert not notebook.problems()


def plays_and_takes_a_click(notebook):
    lab = notebook.lab()
    lab.press("Play")
    lab.wait_for_frames(10)
    lab.press("Pause")
    expect(lab.root.get_by_role("button", name="Play")).to_be_visible()
    lab.stroke("output", (1.2, 1.2))
    expect(lab.root).to_contain_text("learn from 211 points")
    expect(notebook.page.locator(".mlpkit-stand-in")).to_be_hidden()
    assert not notebook.problems()
    notebook.close()


def test_the_playground_in_notebook_7(server, browser):
    plays_and_takes_a_click(Notebook(server, browser, IMPORT, "labs.playground()", app="notebook"))


def test_the_playground_in_firefox(server, browser):
    if firefox_path() is None:
        reason = "no Firefox on PATH; install it, or set FIREFOX to its path"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with firefox(browser) as other:
        plays_and_takes_a_click(Notebook(server, other, IMPORT, "labs.playground()"))
