"""Check that a wheel's description, rendered as a package index does, has no relative address."""

import re
import sys
from importlib.metadata import distributions

from readme_renderer.markdown import render

(wheel,) = distributions(path=[sys.argv[1]])
assert wheel.metadata["Description-Content-Type"] == "text/markdown"
page = render(wheel.metadata["Description"])
assert "score_hand" in page, "the description is not the README"
addresses = re.findall(r'(?:href|src)="([^"]*)"', page)
relative = [address for address in addresses if not address.startswith(("https://", "#"))]
assert not relative, f"these would be broken on a package index: {relative}"
