"""Serves the live page, to this machine alone.

It listens on the loopback address, under a path that cannot be guessed. So neither another user of a shared machine nor
a web site in the student's browser can read it. It serves no file but the handout's pages, and requests change nothing.
"""

import json
import secrets
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from midway.student.guide.page import View, handout_pages, whole_page

HOST = "127.0.0.1"
LONGEST_WAIT = 2  # seconds for which a request is held; a browser makes only a few at a time
# Any page that knows the address may frame this one, as VS Code's Simple Browser does.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; connect-src 'self'"


class LiveServer(ThreadingTCPServer):  # an HTTPServer would look up this machine's name, which is slow with no network
    daemon_threads = True

    def __init__(self, title: str, view: View) -> None:
        super().__init__((HOST, 0), Handler)
        self._pages = {"": whole_page(title), **handout_pages()}
        self._version = 0  # counts the changes, so that the page can wait for the next
        self._changed = threading.Condition()
        self._view, self._state = view, "checking"
        self._root = f"/{secrets.token_hex(12)}/"
        self.url = f"http://{HOST}:{self.server_address[1]}{self._root}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def show(self, view: View, state: str = "watching") -> None:
        """Sends the page a view. `state` is checking, scoring or watching, and live.js puts it into words."""
        with self._changed:
            self._view, self._state, self._version = view, state, self._version + 1
            self._changed.notify_all()

    def say_checking(self) -> None:
        self.show(self._view, "checking")

    def reply(self, path: str) -> tuple[str, str] | None:
        """Returns the content type and the text to serve at `path`, or None if there is no such page."""
        path, _, query = path.partition("?")  # VS Code adds a query of its own
        name = path.removeprefix(self._root) if path.startswith(self._root) else None
        if name == "status":
            with self._changed:
                self._changed.wait_for(lambda: query != f"after={self._version}", LONGEST_WAIT)
                return "application/json", json.dumps({"version": self._version, "state": self._state})
        if name == "view":
            return "application/json", json.dumps(self._view._asdict())
        return ("text/html", self._pages[name]) if name in self._pages else None

    def handle_error(self, request: object, client_address: object) -> None:
        """Ignores errors, since a browser may hang up at any time."""

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()


class Handler(BaseHTTPRequestHandler):
    server: LiveServer

    def do_GET(self) -> None:
        reply = self.server.reply(self.path)
        if reply is None:
            self.send_error(HTTPStatus.NOT_FOUND, explain="Open the whole address that demos/next.py printed")
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{reply[0]}; charset=utf-8")
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(reply[1].encode("utf-8", "backslashreplace"))

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, to keep the terminal for the results of the checks."""
