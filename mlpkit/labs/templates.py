"""Lesson 05: templates form from one image after another, and fail when the image moves."""

from collections import deque
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from matplotlib.figure import Figure

from .. import datasets
from .._checks import Array
from ..linear.templates import Templates, template_steps, templates
from ..plots.linear_classifiers import hinton_maps
from ..plots.matrices import images
from ..plots.style import GREEN, GREY, INK, PINK, SIGNED
from ._old_frame import Lab, Pointer, Scene, button, choice, slider

SMALL, LARGE, CLOTHES = "8×8 digits, as Hinton diagrams", "28×28 digits", "28×28 clothes"
REACH = 6  # the largest shift, in pixels


@cache
def _load(data: str) -> tuple[Array, Array, Array, Array]:
    if data == LARGE:
        return datasets.split(*datasets.mnist())
    return datasets.optdigits() if data == SMALL else datasets.fashion()


def _shift(pictures: Array, down: int, right: int) -> Array:
    """Move pictures (N, 28, 28). What crosses the edge is lost."""
    top, left = REACH - down, REACH - right
    padded = np.pad(pictures, [(0, 0), (REACH, REACH), (REACH, REACH)])
    return padded[:, top : top + 28, left : left + 28]


@dataclass
class Forming(Scene):
    """The image just shown, beside the ten weight maps that the images so far have built."""

    data: str = LARGE
    stride: int = 1
    head_start: int = 200  # so that the first picture is not blank; Reset goes back to nothing

    size = (8.4, 3.4)
    pace = 0.15

    def reset(self) -> None:
        self.X, self.y, self.X_test, self.y_test = _load(self.data)
        self.names = datasets.FASHION_CLASSES if self.data == CLOTHES else tuple("0123456789")
        self.steps = template_steps(self.X, self.y, epochs=10)
        self.now: Templates | None = None
        self._advance(self.head_start)
        self.head_start = 0

    def changed(self, name: str) -> None:
        if name == "data":
            self.reset()

    def step(self) -> None:
        self._advance(self.stride)

    def _advance(self, count: int) -> None:
        if last := deque(islice(self.steps, count), maxlen=1):
            self.now = last.pop()
        else:
            self.playing = False

    def setup(self, figure: Figure) -> None:
        self.image, self.maps = figure.subplots(1, 2, width_ratios=[1, 3.6])
        self.image.set_axis_off()
        self.maps.set_axis_off()

    def draw(self) -> None:
        now, blank = self.now, np.zeros((10, self.X.shape[1]))
        W = blank if now is None else now.W
        images(blank[:1] if now is None else self.X[[now.row]], ax=self.image)
        if self.data == SMALL:
            hinton_maps(W, ax=self.maps)
        else:
            self.maps.autoscale()  # the Hinton diagrams fix its limits
            limit = np.percentile(np.abs(W), 99.8)  # a few extreme weights would wash out the rest
            images(np.clip(W, -limit, limit), titles=self.names, columns=5, ax=self.maps)
        if now is None:
            self.image.set_title("No image yet")
            self.maps.set_title("Every weight starts at 0")
        else:
            accuracy = np.mean(now.classify(self.X_test) == self.y_test)
            self.image.set_title(f"Image {now.shown}")
            self.maps.set_title(f"Mistakes so far: {now.mistakes}. Test accuracy: {accuracy:.0%}")

    def caption(self) -> str:
        key = (
            "White is for, black against." if self.data == SMALL else "Orange is for, blue against."
        )
        if self.now is None:
            return f"Press Step to show the first image. {key}"
        right, guess = self.names[self.y[self.now.row]], self.names[self.now.guess]
        if right == guess:
            return f"The guess “{guess}” was right, so no weight changed. {key}"
        return (
            f"The guess was wrong: the ink was added to “{right}” and taken from “{guess}”. {key}"
        )


def forming_templates() -> Lab:
    """Show images one by one, and watch ten weight maps form. Lesson 05."""
    for data in SMALL, CLOTHES:  # now, so that choosing one later does not keep the student waiting
        _load(data)
    return Lab(
        Forming(),
        data=choice("images", [LARGE, SMALL, CLOTHES]),
        stride=choice("images a step", [1, 10, 100]),
    )


@dataclass
class Shifting(Scene):
    """A digit laid over its class's template, and the votes that it gives to every class."""

    right: int = 0
    down: int = 0

    size = (8.0, 3.2)

    def reset(self) -> None:
        X, y, self.X_test, self.y_test = _load(LARGE)
        self.reader = templates(X, y, epochs=1)
        self.known = np.flatnonzero(self.reader.classify(self.X_test) == self.y_test)
        self.known = np.roll(self.known, -np.argmax(self.y_test[self.known] == 1))  # a 1 first
        self.grip = np.zeros(2)

    def changed(self, name: str) -> None:
        """The templates stay as they are."""

    def another(self) -> None:
        self.known = np.roll(self.known, -1)

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is not self.votes:
            at = np.array([pointer.x, pointer.y])
            if pointer.kind == "down":
                self.grip = np.array([self.right, self.down]) - at
            self.right, self.down = (
                np.clip(at + self.grip, -REACH, REACH).round().astype(int).tolist()
            )

    def setup(self, figure: Figure) -> None:
        self.digit, self.overlay, self.votes = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
        for ax in self.digit, self.overlay:
            ax.set(xlim=(-0.5, 27.5), ylim=(27.5, -0.5), xticks=[], yticks=[], aspect="equal")
        self.votes.set(xlim=(-0.6, 9.6), ylim=(-450, 450), xticks=range(10))
        self.votes.set(xlabel="class", ylabel="votes")
        self.votes.axhline(0, color=INK, linewidth=0.8)

    def draw(self) -> None:
        label, image = self.y_test[self.known[0]], self.X_test[self.known[0]].reshape(28, 28)
        moved = _shift(image[None], self.down, self.right)[0]
        self.digit.imshow(moved, cmap="gray_r", vmin=0, vmax=1)
        self.digit.set_title(f"This is a {label}" if label != 8 else "This is an 8")

        template = self.reader.W[label].reshape(28, 28)
        self.overlay.imshow(template / np.abs(template).max(), cmap=SIGNED, vmin=-1, vmax=1)
        self.overlay.contour(moved, [0.4], colors=INK, linewidths=1.2)
        self.overlay.set_title(f"On the template for {label}")

        votes = self.reader.scores([moved.ravel()])[0]
        colours = np.full(10, GREY)
        colours[votes.argmax()], colours[label] = PINK, GREEN
        self.votes.vlines(range(10), 0, votes, colors=colours.tolist(), linewidth=13)
        verdict = "right" if votes.argmax() == label else "wrong"
        self.votes.set_title(f"Read as {votes.argmax()}: {verdict}")

    def caption(self) -> str:
        # Moving ten templates one way is the same as moving every digit the other.
        W = _shift(self.reader.W.reshape(10, 28, 28), -self.down, -self.right).reshape(10, -1)
        correct, label = (
            (self.X_test @ W.T).argmax(axis=1) == self.y_test,
            self.y_test[self.known[0]],
        )
        return (
            f"With this shift the templates read {correct[self.y_test == label].mean():.0%} of the "
            f"test {label}s, and {correct.mean():.0%} of all test digits.\nDrag the digit. Its "
            "votes are the weights under its ink, added up: orange is for and blue against."
        )


def shifted_digit() -> Lab:
    """Slide a digit off its template, and watch its votes drain away. Lesson 05."""
    return Lab(
        Shifting(),
        right=slider("pixels right", -REACH, REACH),
        down=slider("pixels down", -REACH, REACH),
        another=button("Another digit"),
    )
