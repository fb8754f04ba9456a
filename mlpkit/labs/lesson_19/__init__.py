"""Lesson 19: the playground, and a pad that reads your handwriting."""

from .playground import Playground

__all__ = ["Playground"]
