"""The playground.

recipes.py makes the data, files.py reads the student's own, run.py trains and writes the code
that repeats the training, and advice.py puts its state into words. scene.py joins these up, and
panels.py draws them.
"""

from .scene import Playground

__all__ = ["Playground"]
