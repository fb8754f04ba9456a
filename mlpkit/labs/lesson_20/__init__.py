"""Lesson 20: pick a topic, do a problem on paper, and have it marked."""

from .practice import ExamPractice

__all__ = ["ExamPractice"]
