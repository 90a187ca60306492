"""The optional C kernel: a file for each hot loop, each with a twin in Python.

The twins are the specification. C gets its tables from them, and words no error about cards.
Use `native` only where `compiled` is true.
"""

import os

compiled: bool = os.environ.get("CRIBSCORE_PURE") != "1"
"""True if the compiled kernel is in use. Results never depend on it."""

if compiled:
    try:
        import cribscore._kernel._native as native
    except ImportError:
        compiled = False
if not compiled:
    native = None  # type: ignore[assignment]

__all__ = ["compiled", "native"]
