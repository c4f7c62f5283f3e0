"""Drives a stock Firefox, in dark mode, over WebDriver BiDi. Playwright can drive only a build of its own."""

import json
import os
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

PREFERENCES = {
    "layout.css.prefers-color-scheme.content-override": 0,  # dark
    "network.dns.disabled": True,  # with the next one, it cannot call home
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "messaging-system.rsexperimentloader.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
KEYS = {"ArrowRight": "\ue014"}


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, path, width):
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": 720})
        self.call("browsingContext.navigate", context=self.context, url=path.as_uri(), wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        reply = self.call("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, condition):
        self.evaluate(f"new Promise(done => setInterval(() => ({condition}) && done(), 20))")

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).innerText")

    def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self.call(
            "input.performActions", context=self.context, actions=[{"type": "key", "id": "k", "actions": strokes}]
        )


@contextmanager
def launched(program, profile):
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(settings))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or the server is fixed
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            # A keepalive thread would draw from `random`, and Hypothesis would blame whichever strategy was running.
            with connect(f"{address}/session", max_size=None, proxy=None, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
