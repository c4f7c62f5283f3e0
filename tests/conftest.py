import os
import shutil
import signal
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from classes import Course, stand_in
from firefox import launched
from midway.sandbox.wasm.cache import component
from support import QUICK_RUBRIC, ROOT, midway

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")
expect.set_options(timeout=60_000)  # for a busy machine

# The player unpacks its search after the page has loaded. With this delay, a test that does not wait always fails.
SLOW_UNPACKING = """{
    const json = Response.prototype.json;
    Response.prototype.json = function () {
        return new Promise(done => setTimeout(done, 250)).then(() => json.call(this));
    };
}"""

# Not the user's own cache. All of xdist's workers share this one, so the WebAssembly sandbox is built once.
os.environ["XDG_CACHE_HOME"] = str(ROOT / ".pytest_cache" / "user")

# Many containers turn bytecode off. Then each of the tests' thousands of processes would compile midway afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A shell starts a background job with Ctrl-C ignored, and its children inherit that. Some tests end one with Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    """The options for a grade with few cases."""
    path = tmp_path_factory.mktemp("rubric") / "quick.toml"
    path.write_text(QUICK_RUBRIC)
    return ["--rubric", path]


@pytest.fixture(scope="session")
def built():
    """The WebAssembly sandbox's file, in the tests' cache."""
    return Path(component().path)


@pytest.fixture
def course(tmp_path):
    with stand_in():
        yield Course(tmp_path)


@pytest.fixture
def real_course(tmp_path):
    return Course(tmp_path, is_real=True)


@pytest.fixture(scope="session")
def released(tmp_path_factory, quick):
    """Both zips, with the quick rubric."""
    out = tmp_path_factory.mktemp("release")
    midway("release", "--out", out, *quick)
    return out


@pytest.fixture
def kit(released, tmp_path):
    """student.zip, unzipped."""
    with zipfile.ZipFile(released / "student.zip") as archive:
        archive.extractall(tmp_path / "my kit")
    return tmp_path / "my kit"


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("firefox is not on PATH")
    with launched(program, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture
def page(browser):
    """A page that must finish with no script error, no dialog and no request beyond this machine."""
    page, trouble = browser.new_page(), []
    page.add_init_script(SLOW_UNPACKING)
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on(
        "request", lambda r: r.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")) or trouble.append(r.url)
    )
    yield page
    page.close()
    assert trouble == []
