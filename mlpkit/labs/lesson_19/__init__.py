"""Lesson 19: the playground, and a pad that reads your handwriting."""

from .handwriting import DrawADigit
from .playground import Playground

__all__ = ["DrawADigit", "Playground"]
