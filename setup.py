"""The optional C kernel, and the description for a package index. All else is in pyproject.toml."""

import os
import re
import sys
import sysconfig
from glob import glob
from pathlib import Path

from setuptools import Extension, setup

# A fused multiply and add rounds once where Python rounds twice, and results must agree. Hidden
# names let the kernel's files call each other directly, and clash with no other library's. Some
# Pythons are built with -O2, at which GCC makes no vector instructions of the loops in columns.c.
GCC_FLAGS = ["-ffp-contract=off", "-fvisibility=hidden", "-O3"]

KERNEL = Extension(
    "cribscore._kernel._native",
    sources=sorted(glob("src/cribscore/_kernel/*.c")),
    depends=sorted(glob("src/cribscore/_kernel/*.h")),
    extra_compile_args=[] if os.name == "nt" else GCC_FLAGS,
    optional=True,
)

# The kernel reads CPython's objects in place, and counts on the GIL to keep them still. Elsewhere
# it would compile, but PyPy would abort, and free-threaded Python would turn its GIL back on.
is_cpython = sys.implementation.name == "cpython"
has_gil = not sysconfig.get_config_var("Py_GIL_DISABLED")
is_wanted = os.environ.get("CRIBSCORE_PURE") != "1"


def description() -> str:
    """The README, without its relative pictures and links, which a package index cannot follow.

    A picture is left out. The link [Odds](docs/odds.md#top) becomes: Odds (`docs/odds.md`).
    """
    text = Path("README.md").read_text("utf-8")
    text = re.sub(r'<img src="(?!https?:)[^>]*> *|!\[[^]]*\]\((?!https?:)[^)]*\) *', "", text)
    # A link starts a word, which tells it from code such as bots[0](state).
    text = re.sub(r"(?<![\w\])])\[([^]]+)\]\((?!https?:)([^)#]+)[^)]*\)", r"\1 (`\2`)", text)
    text = re.sub(r"\n{3,}", "\n\n", text)
    return f"{text}\nThe manual, with its pictures, is in `docs/` in the source distribution.\n"


setup(
    ext_modules=[KERNEL] if is_cpython and has_gil and is_wanted else [],
    long_description=description(),
    long_description_content_type="text/markdown",
)
