import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [
        ("batch", "numpy", "numpy"),
        ("vector", "numpy", "numpy"),
        ("adapters.gymnasium", "gymnasium", "gymnasium"),
        ("adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
    ],
)
def test_a_missing_extra_is_named(module, missing, extra):
    code = f"import sys; sys.modules[{missing!r}] = None; import cribscore.{module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"cribscore[{extra}]" in done.stderr.splitlines()[-1]


def test_the_core_imports_only_the_standard_library():
    code = """
import sys
before = set(sys.modules)
import cribscore.arena, cribscore.encoding
from cribscore._cli.main import COMMANDS, command_parser
list(map(command_parser, COMMANDS))
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    unlisted = {"__mp_main__", "_missing_stdlib_info"}  # Python's own; the second is new in 3.15
    assert loaded - sys.stdlib_module_names - unlisted == {"cribscore"}
