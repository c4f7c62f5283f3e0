"""Fills in a page's template. Every value is escaped, unless a filter here has made it safe."""

import base64
import hashlib
import html
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from midway import PACKAGE
from midway.base.text import counted, number, printable, unbroken
from midway.pictures.web.markdown import course_html

SHARED_TEMPLATES = (PACKAGE / "pictures/web/templates", PACKAGE / "pictures")


def environment(module: str) -> Environment:
    """Returns a Jinja environment for the shared templates, and those in templates/ beside the file `module`."""
    pages = Environment(
        loader=FileSystemLoader([Path(module).with_name("templates"), *SHARED_TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(number=number, counted=counted, printable=printable, name=name, figure=figure)
    pages.filters.update(markdown=lambda text: Markup(course_html(text)), script_hash=script_hash)
    pages.filters.update(command=lambda text: Markup(unbroken(html.escape(text))))
    return pages


def rendered(pages: Environment, template: str, **values: object) -> bytes:
    return pages.get_template(template).render(values).encode("utf-8", "backslashreplace")


def name(text: str) -> Markup:
    """Escapes and isolates a name, so that one which runs from right to left cannot reorder its sentence."""
    return Markup("<bdi>{}</bdi>").format(printable(text))


def figure(picture: str) -> Markup:
    """Wraps a picture in a box that scrolls if it can shrink no further. It escapes nothing: pass only midway's SVG."""
    return Markup(f'<div class="picture">{picture}</div>' if picture else "")


def script_hash(script: str) -> str:
    """Returns the hash by which a page's security policy lets its own script run, and no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
