"""The playground under a real mouse, finger and clock."""

import pytest
from jupyterlab_driver import Notebook
from playwright.sync_api import expect

import mlpkit as mk

CELLS = {
    "imports": "import matplotlib.pyplot as plt\nimport mlpkit as mk\nfrom mlpkit import labs",
    "playground": "lab = labs.playground()\nlab",
    "other": "plt.plot(lab.w)\nprint('weights:', lab.net.size)",
    "table": "lab.table",
}
EPOCH, MAP = "lab._scene.run.epoch", "output"
WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
ROWS = "".join(f"{i % 7}.5,{i % 5}.25,{'<i>y</i>' if i % 7 < 3 else '$n$'}\n" for i in range(40))


@pytest.fixture(scope="module")
def notebook(server, browser):
    notebook = Notebook(server, browser, *CELLS.values(), size=(1366, 768), touch=True)
    yield notebook
    notebook.close()


@pytest.fixture(autouse=True)
def no_problems(notebook):
    yield
    assert not notebook.problems()


def run_cell(notebook, name):
    index = list(CELLS).index(name)
    notebook.run_cell(index)
    return notebook.page.locator(".jp-Cell-outputArea").nth(index)


@pytest.fixture
def lab(notebook):
    run_cell(notebook, "playground")
    return notebook.lab(0, among=1)


def fits_the_screen(lab):
    """All of the lab can be seen at once, beside the file browser, with the picture unshrunk."""
    room = lab.page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()
    spills = lab.root.evaluate("lab => lab.scrollWidth > lab.clientWidth")
    shrunk = lab.canvas.evaluate("canvas => canvas.clientWidth < 880")
    return lab.root.bounding_box()["height"] <= room["height"] and not spills and not shrunk


def test_it_plays_while_other_cells_run_and_then_pauses(notebook, lab):
    with lab.changing():
        lab.press("Play")
    output = run_cell(notebook, "other")
    lab.canvas.scroll_into_view_if_needed()
    expect(output).to_contain_text("weights: 37")
    expect(output.locator("img")).to_be_visible()
    notebook.wait_until(f"{EPOCH} > {notebook.ask(EPOCH) + 10}")
    lab.press("Pause")
    expect(lab.root.get_by_role("button", name="Play")).to_be_visible()
    assert notebook.stands_still(EPOCH)


def test_with_a_distant_kernel_pause_stops_at_the_frame_on_the_screen(notebook, lab):
    notebook.page.evaluate("window.lag = 200")
    lab.press("Play")
    lab.wait_for_frames(20)
    button = lab.root.get_by_role("button", name="Pause")
    seen = button.evaluate(
        """button => {
            button.click();
            return button.closest(".mlpkit-lab").querySelector("canvas").ariaLabel;
        }"""
    )
    expect(lab.root.get_by_role("button", name="Play")).to_be_visible()
    assert notebook.stands_still(EPOCH)
    assert lab.words() == seen and f"Epoch {notebook.ask(EPOCH):,}." in seen
    notebook.page.evaluate("window.lag = 0")


def test_running_the_cell_again_leaves_no_old_loop_or_widgets(notebook, lab):
    with lab.changing():
        lab.press("Play")
    notebook.ask("globals().update(old=lab)")
    before = notebook.ask(WIDGETS)
    run_cell(notebook, "playground")
    notebook.lab(0, among=1)
    assert notebook.ask(WIDGETS) == before
    assert notebook.ask("old is not lab and old._scene.playing")  # nobody pressed Pause
    assert notebook.stands_still(f"[old._scene.run.epoch, {EPOCH}]")


def test_clicks_add_points_where_they_land_and_shift_removes_one(notebook, lab):
    with lab.changing():
        lab.choose("data", "blank")
    with lab.changing():
        lab.stroke(MAP, (-1, 0.5))
    with lab.changing():
        lab.choose("pen", "class 1")
    with lab.changing():
        lab.touch(MAP, (0.75, -1))
    first, second = notebook.ask("lab._scene.clicked")
    assert first + second == pytest.approx([-1, 0.5, 0, 0.75, -1, 1], abs=0.02)
    with lab.changing():
        lab.press("Step")
    notebook.page.keyboard.down("Shift")
    lab.stroke(MAP, (-1, 0.5))
    notebook.page.keyboard.up("Shift")
    notebook.wait_until(f"lab._scene.clicked == [{tuple(second)}]")


def test_a_table_is_uploaded_and_the_lab_still_fits_a_small_screen(notebook, lab):
    assert fits_the_screen(lab)
    with lab.changing():
        lab.upload("penguins.csv", mk.datasets.path("penguins.csv").read_bytes())
    with lab.changing():
        lab.choose("target", "species")
    with lab.changing():
        lab.choose("x₂", "flipper_length_mm")
    state = "__import__('ipywidgets').Widget.get_manager_state()"
    assert not notebook.ask(f"any('buffers' in w for w in {state}['state'].values())")
    assert notebook.ask("lab.table.classes") == ["Adelie", "Chinstrap", "Gentoo"]
    assert notebook.ask("lab._session.panels['output'].ylabel") == "flipper_length_mm"
    for layer in range(2, 6):
        with lab.changing():
            lab.root.get_by_title(f"hidden layer {layer + 1}").last.select_option("8")
    assert fits_the_screen(lab)


def test_a_bad_upload_changes_nothing_and_says_what_to_do(notebook, lab):
    before, alert = lab.pixels(), lab.root.get_by_role("alert")
    lab.upload("huge.csv", b"1,2\n" * 2_700_000)
    expect(alert).to_contain_text("'huge.csv' is too large")
    lab.upload("windows.csv", f"a,b,sınıf\n{ROWS}".encode("cp1254"))
    expect(alert).to_contain_text("encoding=")
    assert lab.pixels() == before
    with lab.changing():
        lab.choose("encoding", "cp1254 (Turkish)")
    expect(alert).to_have_count(0)
    assert notebook.ask("lab.table.target") == "sınıf"


def test_names_that_look_like_markup_stay_text(notebook, lab):
    with lab.changing():
        lab.upload("<u>mine.csv", f"<b>x</b>,$cost_$,kind\n{ROWS}".encode())
    lab.root.locator("summary").click()
    lab.press("Code")
    expect(lab.root.locator("pre")).to_contain_text("'<u>mine.csv'")
    lab.type("options", "drop=['<b>$z$</b>']")
    expect(lab.root.get_by_role("alert")).to_contain_text("<b>$z$</b>")
    table = run_cell(notebook, "table")
    for place in lab.root.locator("details"), table:
        for name in "<b>x</b>", "$cost_$", "<i>y</i>", "$n$":
            expect(place).to_contain_text(name)
    assert {"<b>x</b>", "$cost_$", "<i>y</i>"} <= {*lab.root.locator("option").all_text_contents()}
    for place in lab.root, table:
        expect(place.locator("b, u, i:not([class]), mjx-container")).to_have_count(0)
