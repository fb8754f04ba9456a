"""K classes from several two-class discriminants, which do not always agree. Lesson 01."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Array
from ._inputs import labelled
from .discriminants import Discriminant
from .fisher import fisher

Learner = Callable[[Array, Array], Discriminant]


@dataclass(frozen=True, eq=False)
class Committee:
    """Two-class `members` that vote.

    A member's two labels are the places in `classes` that it votes for, or −1 for "none".
    """

    members: tuple[Discriminant, ...]
    classes: Array

    def scores(self, X: ArrayLike) -> Array:
        """How many votes each class gets for each row of X, as (N, K)."""
        votes = np.array([member.classify(X) for member in self.members])
        return np.array([np.sum(votes == k, axis=0) for k in range(len(self.classes))]).T

    def ambiguous(self, X: ArrayLike) -> Array:
        """True for each row on which no one class has the most votes."""
        votes = self.scores(X).T
        return np.asarray(np.sum(votes == votes.max(axis=0), axis=0) > 1)

    def classify(self, X: ArrayLike) -> Array:
        """The label with the most votes. An `ambiguous` row gets the earliest of those that tie."""
        return np.asarray(self.classes[self.scores(X).argmax(axis=1)])


def one_vs_rest(X: ArrayLike, y: ArrayLike, *, learner: Learner = fisher) -> Committee:
    """K discriminants, each of which claims the rows of one class from all the rest.

    A row is ambiguous if none claims it, or several do. `learner(X, y)` fits each one.
    """
    X, classes, index = labelled(X, y)
    members = (learner(X, np.where(index == k, k, -1)) for k in range(len(classes)))
    return Committee(tuple(members), classes)


def one_vs_one(X: ArrayLike, y: ArrayLike, *, learner: Learner = fisher) -> Committee:
    """K(K − 1)/2 discriminants, each of which votes for one of a pair of classes.

    A row is ambiguous if the vote is tied. `learner(X, y)` fits each one to its pair's rows.
    """
    X, classes, index = labelled(X, y)
    pairs = (np.isin(index, pair) for pair in combinations(range(len(classes)), 2))
    return Committee(tuple(learner(X[pair], index[pair]) for pair in pairs), classes)
