"""The examples in docstrings run.

They are found in the source, since doctest's own finder passes over whatever names a public
module as its home, or has a compiled twin.
"""

import ast
import doctest
from importlib import import_module
from pathlib import Path

import pytest

import cribscore
from tests.extras import skip_without_extra

PACKAGE = Path(cribscore.__file__).parent
FILES = [path for path in sorted(PACKAGE.rglob("*.py")) if ">>> " in path.read_text("utf-8")]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_examples_print_what_they_show(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    name = ".".join(parts).removesuffix(".__init__")
    skip_without_extra(name)
    module = import_module(name)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            text, line = ast.get_docstring(node) or "", getattr(node, "lineno", 0)
            names = dict(vars(module))
            runner.run(doctest.DocTestParser().get_doctest(text, names, path.name, str(path), line))
    assert (runner.failures, runner.tries > 0) == (0, True)
