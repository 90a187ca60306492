"""The optional C kernel. All else is in pyproject.toml."""

import os
from glob import glob

from setuptools import Extension, setup

KERNEL = Extension(
    "cribscore._kernel._native",
    sources=sorted(glob("src/cribscore/_kernel/*.c")),
    depends=sorted(glob("src/cribscore/_kernel/*.h")),
    # A fused multiply and add rounds once where Python rounds twice, and results must agree.
    extra_compile_args=[] if os.name == "nt" else ["-ffp-contract=off"],
    optional=True,
)

setup(ext_modules=[] if os.environ.get("CRIBSCORE_PURE") == "1" else [KERNEL])
