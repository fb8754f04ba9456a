"""Lesson 08: one update of backpropagation, a formula at a time."""

from .backpropagation import Backpropagation

__all__ = ["Backpropagation"]
