"""Lesson 16: walk through an autoencoder's code plane, and see what each place decodes to."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure

from .. import datasets
from .._checks import Array
from .._formatting import short
from ..activations import sigmoid
from ..autoencoders import Half, autoencoder, cut
from ..objectives import error
from ..plots.hidden_codes import codes
from ..plots.style import INK
from ..training import train
from ._old_frame import Lab, Pointer, Scene, choice, slider

REACH = 3.0  # of the plane, in standard deviations
SHOWN = 600  # test digits
NETWORKS = {  # each with its rate and its epochs
    "deep": (autoencoder([64, 32, 2], output=sigmoid), 0.1, 25),
    "linear": (autoencoder([64, 2]), 0.01, 10),
}


@dataclass(frozen=True)
class Plane:
    """Test digits with their labels and their codes, and the decoder that goes with those."""

    X: Array
    y: Array
    Z: Array
    decoder: Half

    @property
    def places(self) -> Array:
        """The codes in standard deviations from their mean, so that any network fits the axes."""
        return datasets.standardize(self.Z)

    def decode(self, place: Array) -> Array:
        return np.ravel(self.decoder([self.Z.mean(axis=0) + place * self.Z.std(axis=0)]))


@cache
def trained(name: str) -> Plane:
    X, _, X_test, y_test = datasets.optdigits()
    net, rate, epochs = NETWORKS[name]
    X, w = X.astype(np.float32), net.initial_weights(seed=0).astype(np.float32)
    run = train(error(net, X, X), w, rate=rate, momentum=0.9, batch_size=32, epochs=epochs)
    encoder, decoder = cut(net, run.w)
    return Plane(X_test[:SHOWN], y_test[:SHOWN], encoder(X_test[:SHOWN]), decoder)


@dataclass
class Decoding(Scene):
    """Test digits placed by their two-number codes, and the picture that one code decodes to."""

    network: str = "deep"
    z1: float = 1.3
    z2: float = 0.35

    size = (8.4, 4.2)

    def reset(self) -> None:
        planes = {name: trained(name) for name in NETWORKS}  # now, so that no switch has to wait
        self.plane = planes[self.network]

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is self.map:
            self.z1, self.z2 = np.clip([pointer.x, pointer.y], -REACH, REACH).round(2).tolist()

    def setup(self, figure: Figure) -> None:
        panels = figure.subplot_mosaic("md;mn", width_ratios=[2.4, 1])
        self.map, self.decoded, self.nearest = (panels[key] for key in "mdn")
        self.map.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH))
        self.map.set(xlabel="z₁ (standardized)", ylabel="z₂ (standardized)")
        for ax in self.decoded, self.nearest:
            ax.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5), xticks=[], yticks=[], aspect="equal")

    def draw(self) -> None:
        plane, here = self.plane, np.array([self.z1, self.z2])
        codes(plane.places, plane.y, ax=self.map)
        self.map.plot(*here, "o", ms=16, mfc="none", mec=INK, mew=2.5, zorder=5)
        self.map.set_title(f"The {self.network} code plane at ({short(self.z1)}, {short(self.z2)})")
        nearest = np.linalg.norm(plane.places - here, axis=1).argmin()
        for ax, pixels in (self.decoded, plane.decode(here)), (self.nearest, plane.X[nearest]):
            ax.imshow(pixels.reshape(8, 8), cmap="gray_r", vmin=0, vmax=1, interpolation="nearest")
        self.decoded.set_title("Decoded")
        self.nearest.set_title(f"Nearest real digit: {plane.y[nearest]}")

    def caption(self) -> str:
        return "Click or drag in the plane. The decoder is told nothing but where the ring is."


def code_plane() -> Lab:
    """Move through the plane of codes and see the digit that the decoder draws. Lesson 16."""
    return Lab(
        Decoding(),
        network=choice("autoencoder", NETWORKS),
        z1=slider("z₁", -REACH, REACH, 0.01),
        z2=slider("z₂", -REACH, REACH, 0.01),
    )
