"""Lesson 19: the playground, and a pad that reads your handwriting."""
