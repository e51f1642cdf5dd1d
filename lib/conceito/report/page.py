"""Puts the styles, the scripts and a run's data into one HTML file."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from conceito.lookup.vocabulary import Read
from conceito.report.content import content

_ASSETS = files("conceito.report") / "assets"
# In the order in which they are joined. The scripts share one scope, and the last starts the page.
_STYLES = ("base", "frame", "parts", "browser", "figures")
_SCRIPTS = (
    *("dom", "data", "parts", "search", "spreading", "map", "charts"),
    *("overview", "term", "browser", "terms", "domains", "changes", "rejected", "method"),
    "router",
)


def render(manifest: dict[str, Any], read: Read) -> str:
    """The whole of `report.html`. `domain_terms` must come domain by domain, strongest first."""
    script = "".join(_asset(f"scripts/{name}.js") for name in _SCRIPTS)
    data = json.dumps(content(manifest, read), ensure_ascii=False, separators=(",", ":"), default=str)
    return Template(_asset("page.html")).substitute(
        run=escape(manifest["run"]),
        style="".join(_asset(f"styles/{name}.css") for name in _STYLES),
        # Without a "<", no text can close the element or open a comment.
        data=data.replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(path: str) -> str:
    return _ASSETS.joinpath(*path.split("/")).read_text("utf-8")
