"""Every lab paints and answers a control, and so does one in Firefox and one in Notebook 7."""

import pytest
from firefox_driver import Firefox
from jupyterlab_driver import KERNEL_READY, Notebook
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


def test_the_playground_in_notebook_7(server, browser):
    notebook = Notebook(server, browser, IMPORT, "labs.playground()", app="notebook")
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


def test_the_playground_in_firefox(server, tmp_path):
    name = server.write([IMPORT, "labs.playground()"])
    canvas = "document.querySelector('.mlpkit-lab canvas[data-frame]')"
    with Firefox(tmp_path) as firefox:
        firefox.goto(f"{server.url}/lab/workspaces/firefox/tree/{name}?token={server.token}")
        firefox.wait(KERNEL_READY)
        firefox.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        firefox.wait(f"!!{canvas}")
        before = firefox.evaluate(f"{canvas}.toDataURL()")
        firefox.click(".mlpkit-play-button")
        firefox.wait(f"{canvas}.dataset.frame > 10")
        assert firefox.evaluate(f"{canvas}.toDataURL()") != before
        firefox.click(".mlpkit-play-button")
        firefox.wait("document.querySelector('.mlpkit-play-button').textContent === 'Play'")
        assert firefox.evaluate("!document.querySelector('.mlpkit-stand-in').checkVisibility()")
