"""Single-layer learners. Lessons 01 to 06."""

import sys

from .committees import one_vs_one, one_vs_rest
from .discriminants import Discriminant, KClassDiscriminant
from .fisher import (
    fisher,
    fisher_classifier,
    fisher_criterion,
    fisher_projection,
    scatter_matrices,
)
from .lms import lms, lms_steps, lms_stream
from .novikoff import novikoff
from .perceptron import dual_perceptron, dual_perceptron_steps, perceptron, perceptron_steps
from .templates import template_steps, templates

__all__ = [
    "Discriminant", "KClassDiscriminant", "dual_perceptron", "dual_perceptron_steps", "fisher",
    "fisher_classifier", "fisher_criterion", "fisher_projection", "lms", "lms_steps", "lms_stream",
    "novikoff", "one_vs_one", "one_vs_rest", "perceptron", "perceptron_steps", "scatter_matrices",
    "template_steps", "templates",
]  # fmt: skip

# A pickle names the file of its class, and older pickles know these files by other names.
for _old, _new in [
    ("delta_rule", "lms"), ("margins", "novikoff"), ("perceptrons", "perceptron"),
    ("projections", "fisher"), ("voting", "templates"),
]:  # fmt: skip
    sys.modules[f"{__name__}.{_old}"] = sys.modules[f"{__name__}.{_new}"]
