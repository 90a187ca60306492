"""Regular expressions keep to what every supported Python matches rightly."""

import ast
import re
from pathlib import Path

import cribscore

# PyPy 7.3.19 ignores the least count of a possessive repeat, so there "7a++" matches "7". Its
# fullmatch also fails on an atomic group. A possessive star is matched rightly.
WRONG_ON_PYPY = re.compile(r"\+\+|\d,?\}\+|\(\?>")


def test_no_pattern_has_a_construct_that_pypy_gets_wrong():
    found = [
        f"{path.name}, line {node.lineno}"
        for path in Path(cribscore.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and WRONG_ON_PYPY.search(str(node.value))
    ]
    assert found == []
