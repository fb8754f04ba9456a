import pytest

from mlpkit.exercises import question


@pytest.fixture
def key():
    """`key(id)` is the text of a question's right option, with a minus that `float` can read."""

    def right_option(id):
        q = question(id)
        return q.options["abcde".index(q.answer)].replace("−", "-")

    return right_option
