"""The built site, served under a sub-path, in a browser that can reach no other host."""

import threading

import pytest
from jupyterlab_driver import PATIENCE, chromium

from web.preview import PREFIX, server
from web.tools import ROOT

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def site():
    """The address of the front page's folder."""
    with server(ROOT / "site") as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}{PREFIX}"
        running.shutdown()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(site, browser):
    """visitor(phone=…, **options) gives a new visitor's page.

    The test fails if a script does, or if anything is asked of another host or is not found.
    """
    contexts, problems = [], []

    def block(route):
        problems.append(f"asked for {route.request.url}")
        route.abort()

    def arrive(phone=False, **options):
        size = PHONE if phone else {"viewport": {"width": 1366, "height": 900}}
        contexts.append(context := browser.new_context(base_url=site, **size, **options))
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: not url.startswith(site), block)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        context.on("response", lambda got: got.status == 404 and problems.append(got.url))
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(visitor):
    return visitor()
