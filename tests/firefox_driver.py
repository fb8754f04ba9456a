"""An ordinary Firefox, driven through WebDriver BiDi. Playwright needs a patched or newer one."""

import json
import os
import shutil
import subprocess
import time

import pytest
import websocket

PATIENCE = 120  # seconds
ENTER, SHIFT, CONTROL = "\ue007", "\ue008", "\ue009"


class Firefox:
    """One tab of a headless Firefox that looks up no host's name. Use it in a `with` block."""

    def __init__(self, profile):
        self.profile, self.count = profile, 0

    def __enter__(self):
        names = os.environ.get("FIREFOX"), "firefox-esr", "firefox"
        if not (path := next(filter(None, (shutil.which(name) for name in names if name)), None)):
            reason = "no Firefox on PATH; install it, or set FIREFOX to its path"
            pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
        (self.profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]
        self.process = subprocess.Popen(
            [path, *options, self.profile],
            env=os.environ | {"HOME": str(self.profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            file = self.profile / "WebDriverBiDiServer.json"
            port = json.loads(_until(lambda: file.exists() and file.read_text(), "Firefox"))[
                "ws_port"
            ]
            address = f"ws://127.0.0.1:{port}/session"
            self.socket = websocket.create_connection(address, PATIENCE, suppress_origin=True)
            self.send("session.new", capabilities={})
            self.tab = self.send("browsingContext.create", type="tab")["context"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)

    def send(self, method, **params):
        self.count += 1
        self.socket.send(json.dumps({"id": self.count, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != self.count:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of some JavaScript: a number, a string, a truth value or None."""
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def wait(self, expression):
        return _until(lambda: self.evaluate(expression), expression)

    def click(self, selector):
        """Click the middle of an element with the mouse, once it is there."""
        element = f"document.querySelector({json.dumps(selector)})"
        self.wait(f"Boolean({element})")
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        box = json.loads(self.evaluate(f"JSON.stringify({element}.getBoundingClientRect())"))
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, *chords):
        """Each chord is a key, or a string of keys that are held down together."""
        steps = [(kind, key) for keys in chords for kind in ("keyDown", "keyUp") for key in keys]
        self._act("key", [{"type": kind, "value": key} for kind, key in steps])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])


def _until(found, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := found()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return value
