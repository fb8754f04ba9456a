"""The course's figures. Each function draws on `ax`, or on a new figure, and returns the axes."""

from .hidden_codes import codes
from .learning_curves import learning_curve
from .linear_classifiers import class_histograms, half_planes, hinton_maps
from .local_and_cascade import cascade, local_links
from .matrices import confusion_matrix, hinton, images
from .networks import network
from .regions import decision_regions, points
from .sequences import delays, feedback, unfolded
from .style import COLOURS

__all__ = [
    "COLOURS", "cascade", "class_histograms", "codes", "confusion_matrix", "decision_regions",
    "delays", "feedback", "half_planes", "hinton", "hinton_maps", "images", "learning_curve",
    "local_links", "network", "points", "unfolded",
]  # fmt: skip
