"""midway desk: serves the pages on the loopback address, under a path that cannot be guessed.

The secret is in the path and not in a cookie, since a browser sends a cookie to every port of the same host.
"""

import logging
import secrets
import signal
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from midway.base.errors import InputError
from midway.instructor.classroom.desk.pages import pages
from midway.instructor.classroom.desk.repairs import repairs
from midway.instructor.classroom.desk.site import page, the_desk
from midway.instructor.classroom.desk.state import Desk
from midway.instructor.classroom.desk.student import students
from midway.instructor.classroom.desk.transfers import Tray, transfers
from midway.instructor.classroom.folder.log import checked_marker
from midway.instructor.classroom.folder.store import check_is_a_class

HOST = "127.0.0.1"
MAX_FILES_BYTES = 2_000_000_000  # dropped at one time
MAX_FORM_BYTES = 10_000_000
HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'self'; form-action 'self'",  # each page has the rest of its policy
    "Referrer-Policy": "same-origin",  # so that no link gives the address away
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def open_desk(root: Path, marker: str, mode: str) -> int:
    check_is_a_class(root)
    desk, secret = Desk(root, checked_marker(marker), mode), secrets.token_hex(16)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as dropped:
        elsewhere = NotFound("Open the whole address that midway desk printed.")
        site = DispatcherMiddleware(elsewhere, {f"/{secret}": application(desk, Path(dropped))})
        server = make_server(HOST, 0, site, threaded=True)
        address = f"http://{HOST}:{server.port}/{secret}/"
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"The desk is at {address}\nKeep that address to yourself. Press Ctrl-C to close it.", flush=True)
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            desk.work()
        server.shutdown()
        desk.write_reports()
    if desk.trouble:
        raise InputError(f"every decision is in the log, but the reports could not be written: {desk.trouble}")
    return 0


def application(desk: Desk, dropped: Path) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MAX_FILES_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FORM_BYTES)
    app.extensions.update(desk=desk, tray=Tray(dropped))
    for part in (pages, students, repairs, transfers):
        app.register_blueprint(part)
    app.before_request(refuse_other_sites)
    app.after_request(with_headers)
    app.register_error_handler(InputError, bad_input)
    app.register_error_handler(HTTPException, no_such_page)
    return app


def refuse_other_sites() -> None:
    """Refuses a request under another host's name, and a form that another site's page posts."""
    is_own_host = request.host.rpartition(":")[0] in (HOST, "localhost")
    is_own_form = request.origin in (None, f"http://{request.host}")
    is_own_form &= request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    if not is_own_host or (request.method == "POST" and not is_own_form):
        abort(Response("Only the desk's own pages may do that.", 403, mimetype="text/plain"))


def with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def bad_input(error: InputError) -> ResponseReturnValue:
    return Response(f"error: {error}", 400, mimetype="text/plain")


def no_such_page(error: HTTPException) -> ResponseReturnValue:
    if error.code != 404:
        return error
    return Response(page("missing.html", the_desk().view())[0], 404)
