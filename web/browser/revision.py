"""The revision pages, with the progress that the browser has kept."""

from typing import Any

from mlpkit.exercises._progress import store
from mlpkit.exercises._revision import pages


def respond(request: dict[str, Any], records: dict[str, str], saved: bool) -> str:
    store().elsewhere, store().saved = records, saved
    return pages.respond(request)
