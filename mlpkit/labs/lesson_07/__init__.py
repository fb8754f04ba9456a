"""Lesson 07: values flow through a network, and one hidden layer builds a curve out of bumps."""

from .bumps import Bumps
from .forward_pass import ForwardPass

__all__ = ["Bumps", "ForwardPass"]
