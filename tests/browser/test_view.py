"""What the renderer gives every lab: themes, sharpness, any width, touch and the keyboard."""

import json

import pytest
from jupyterlab_driver import Notebook
from playwright.sync_api import expect

CLICKED = "lab._scene.clicked"


@pytest.fixture(scope="module")
def notebook(server, browser):
    cells = "from mlpkit import labs", "lab = labs.perceptron_updates()\nlab"
    notebook = Notebook(server, browser, *cells, size=(1366, 1150), touch=True, density=2)
    yield notebook
    notebook.close()


@pytest.fixture
def lab(notebook):
    notebook.run_cell(1)
    yield notebook.lab(among=1)
    assert not notebook.problems()


def panels(lab):
    return json.loads(lab.canvas.get_attribute("data-panels"))


def test_it_is_sharp_and_is_read_out(lab):
    assert lab.canvas.evaluate("canvas => canvas.width / canvas.clientWidth") == 2
    assert "Update 1: 10 of 20 points wrong. Novikoff: at most" in lab.words()
    expect(lab.root.locator("[aria-live=polite]")).to_contain_text("was added to the weights")


def test_it_follows_the_theme(notebook, lab):
    for theme, red in ("Dark", 17), ("Light", 255):
        notebook.page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', { theme })",
            f"JupyterLab {theme}",
        )
        notebook.page.wait_for_function(
            "([canvas, red]) => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0] === red",
            arg=[lab.canvas.element_handle(), red],
        )
        expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)


def test_enlarged_it_grows_and_a_click_still_lands_where_it_is_aimed(notebook, lab):
    with lab.changing():
        lab.press("Enlarge")
    notebook.page.wait_for_function("c => c.clientWidth > 1000", arg=lab.canvas.element_handle())
    lab.stroke("plane", (1.5, 1.5))
    notebook.wait_until(CLICKED)
    assert notebook.ask(CLICKED)[0] == pytest.approx([1.5, 1.5, 1], abs=0.02)
    lab.press("Shrink")


def test_at_phone_width_panels_stack_and_a_finger_adds_and_removes(notebook, lab):
    with lab.changing():
        lab.root.evaluate("lab => lab.style.width = '340px'")
    (_, top, _, height, *_), (_, below, *_) = panels(lab).values()
    assert below > top + height and lab.canvas.bounding_box()["width"] <= 340
    lab.touch("plane", (1.5, 1.5))
    notebook.wait_until(CLICKED)
    lab.press("Remove points")
    lab.touch("plane", (1.5, 1.5))
    notebook.wait_until(f"not {CLICKED}")


def test_the_keyboard_can_point(notebook, lab):
    lab.root.get_by_role("button", name="Reset").focus()
    for key in "Tab", *["ArrowUp"] * 10, *["ArrowRight"] * 10, "Enter":
        notebook.page.keyboard.press(key)
    notebook.wait_until(CLICKED)
    ((x, y, _),), scale = notebook.ask(CLICKED), 3.6 / panels(lab)["plane"][2]
    assert (x, y) == pytest.approx((0.3 + 80 * scale, 0.3 + 80 * scale), abs=0.02)
    notebook.page.keyboard.press("Delete")
    notebook.wait_until(f"not {CLICKED}")


def test_keys_pressed_on_a_control_are_not_taken_as_jupyterlabs_shortcuts(notebook, lab):
    menu = lab.root.get_by_role("combobox")
    before = menu.input_value()
    for key in "x", "d", "d", "ArrowDown" if menu.evaluate("m => !m.selectedIndex") else "ArrowUp":
        menu.press(key)
    expect(menu).not_to_have_value(before)
    expect(notebook.page.locator(".jp-Cell")).to_have_count(2)


def test_an_alert_does_not_move_the_picture(notebook, lab):
    before = lab.canvas.bounding_box()
    notebook.ask("[lab.controls['step'].click() for _ in range(150)].pop()")
    expect(lab.root.get_by_role("alert")).to_contain_text("Every point is right")
    assert lab.canvas.bounding_box() == before
