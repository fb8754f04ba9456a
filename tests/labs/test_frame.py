"""What every lab gets from the frame, tried on a small scene that can be made to fail."""

import io
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image

from mlpkit.labs._old_frame import Lab, Notice, Scene, button, slider
from mlpkit.labs._old_frame.painter import Painter, png


@dataclass
class Wave(Scene):
    """A sine wave that slides along."""

    height: int = 1
    top: int = 4
    words: str = ""
    fails_in: str = ""
    problem: Exception | None = None

    size = (3.0, 2.0)

    def reset(self):
        self.phase, self.heard = 0, []

    def changed(self, name):
        pass

    def perhaps_fail(self, place):
        if place == self.fails_in:
            raise self.problem

    def step(self):
        self.perhaps_fail("step")
        self.phase += 1

    def grow(self):
        self.perhaps_fail("grow")
        self.height += 1

    def point(self, pointer):
        self.heard.append((pointer.kind, round(pointer.x, 6), round(pointer.y, 6)))
        self.perhaps_fail(pointer.kind)

    def setup(self, figure):
        self.ax = figure.subplots()
        self.ax.set(xlim=(0, 6), ylim=(-4, 4))

    def draw(self):
        self.perhaps_fail("draw")
        x = np.linspace(0, 6, 30)
        self.ax.plot(x, self.height * np.sin(x + self.phase))
        self.ax.bar([1, 2], [self.height, 1])
        self.ax.set(title=f"phase {self.phase}", ylim=(-4, self.top))

    def caption(self):
        return self.words


@pytest.fixture
def lab():
    controls = {"height": slider("height", 1, 3), "top": slider("top", 4, 8)}
    return Lab(Wave(), **controls, grow=button("Grow"))


def fail(lab, place, problem):
    lab._scene.fails_in, lab._scene.problem = place, problem


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))


def test_a_png_holds_the_pixels_it_was_given():
    rgba = np.random.default_rng(0).integers(0, 256, (7, 13, 4), dtype=np.uint8)
    Image.open(io.BytesIO(png(rgba))).verify()  # the checksums
    assert np.array_equal(pixels(png(rgba)), rgba[..., :3])


def test_a_blitted_picture_equals_a_fresh_one(lab):
    lab.controls["top"].value = 8
    lab.controls["height"].value = 3
    lab.controls["step"].click()
    lab.controls["top"].value = 4
    lab.controls["height"].value = 2
    fresh = Wave(height=2)
    fresh.reset()
    fresh.step()
    assert np.array_equal(pixels(lab.png), pixels(Painter(fresh).paint()))


def test_a_blitted_picture_equals_matplotlib_s_own(lab):
    lab.controls["step"].click()
    lab._scene.ax.title.set_animated(False)
    lab._painter.canvas.draw()
    whole = np.asarray(lab._painter.canvas.buffer_rgba())[..., :3]
    assert np.abs(pixels(lab.png).astype(int) - whole).max() <= 1


def test_controls_follow_the_scene(lab):
    lab.controls["grow"].click()
    assert lab.controls["height"].value == 2


@pytest.mark.parametrize("place", ["grow", "draw"])
def test_an_error_is_shown_and_kept(lab, place):
    problem = KeyError("<b>lost</b>")
    fail(lab, place, problem)
    lab.controls["grow"].click()
    assert lab.error is problem
    assert "hit an error" in lab._alert.value and "&lt;b&gt;lost" in lab._alert.value


def test_a_notice_is_shown_but_is_no_error(lab):
    fail(lab, "grow", Notice("Too <tall>."))
    lab.controls["grow"].click()
    assert lab.error is None
    assert "Too &lt;tall&gt;." in lab._alert.value and "Traceback" not in lab._alert.value
    lab.controls["step"].click()
    assert lab._alert.value == ""


def test_a_notice_outlasts_a_late_tick_and_the_end_of_a_stroke(lab, tick):
    fail(lab, "down", Notice("Not there."))
    for kind in "down", "drag", "up":
        event = {"kind": kind, "x": 0.5, "y": 0.5, "shift": False}
        lab._receive(None, {"view": "test", "tick": False, "events": [event]})
    tick(lab)
    assert "Not there." in lab._alert.value


def test_a_stroke_arrives_whole_and_in_data_coordinates(lab, stroke):
    fail(lab, "down", Notice("Not there."))
    stroke(lab, lab._scene.ax, (1, 2), (9, -1))
    assert lab._scene.heard == [("down", 1, 2), ("drag", 9, -1), ("up", 9, -1)]


@pytest.mark.parametrize("place", ["step", "draw"])
def test_a_failed_tick_is_acknowledged_and_stops_the_clock(lab, tick, monkeypatch, place):
    sent = []
    monkeypatch.setattr(lab._picture, "send", sent.append)
    lab.controls["play"].click()
    fail(lab, place, ZeroDivisionError())
    tick(lab, 2)
    assert sent == [{"view": "test"}] * 2
    assert not lab._picture.playing and lab.controls["play"].description == "Play"


def test_a_caption_stays_text():
    caption = Lab(Wave(words="<b>x</b> & $cost_$\nnext"))._caption.value
    assert "&lt;b&gt;x&lt;/b&gt; &amp; $cost_$<br>next" in caption
