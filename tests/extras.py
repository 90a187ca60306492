"""The modules that cannot be imported without an optional library."""

import pytest

# A part of a module's dotted name, and the library that every such module imports.
_NEEDS = {
    "expander": "numpy",
    "batch": "numpy",
    "_columns": "numpy",
    "vector": "numpy",
    "gymnasium": "gymnasium",
    "pettingzoo": "pettingzoo",
    "openspiel": "pyspiel",
}


def skip_without_extra(module):
    """Skip the test if the module with this dotted name needs a library that is not installed."""
    for part in module.split("."):
        if part in _NEEDS:
            pytest.importorskip(_NEEDS[part])
