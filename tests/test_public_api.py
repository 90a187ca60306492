"""A line of data/api.txt is a promise. Add lines, and extend a signature, but break none."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import get_type_hints

import pytest

import cribscore
from cribscore._cli.main import COMMANDS, command_parser
from tests import public_api
from tests.extras import skip_without_extra
from tests.published import DATA

PINNED = (DATA / "api.txt").read_text().splitlines()


def module_of(line):
    return max((m for m in public_api.MODULES if line.startswith(f"cribscore{m}.")), default=None)


@pytest.mark.parametrize("module", public_api.MODULES)
def test_names_and_signatures(module):
    skip_without_extra(module)
    assert list(public_api.names(module)) == [line for line in PINNED if module_of(line) == module]


def annotated(value):
    """A function, or a class with its own methods and properties."""
    if inspect.isfunction(value):
        yield value
    elif inspect.isclass(value):
        yield value
        for name in dir(value):
            member = inspect.getattr_static(value, name, None)
            member = getattr(member, "fget", None) or getattr(member, "__func__", member)
            if inspect.isfunction(member) and member.__module__.startswith("cribscore"):
                yield member


@pytest.mark.parametrize("module", public_api.MODULES)
def test_annotations_can_be_read_at_run_time(module):
    skip_without_extra(module)
    names = import_module(f"cribscore{module}")
    for name in names.__all__:
        for each in annotated(getattr(names, name)):
            assert get_type_hints(each).keys() >= inspect.get_annotations(each).keys()


def test_command_flags():
    assert list(public_api.flags()) == [line for line in PINNED if module_of(line) is None]


def test_every_other_module_is_private():
    modules = [module.name for module in pkgutil.walk_packages(cribscore.__path__, "cribscore.")]
    found = {name.removeprefix("cribscore") for name in modules if "._" not in name}
    assert found == {*public_api.MODULES[1:], ".adapters", ".adapters.openspiel"}
    assert set(cribscore.__all__) <= set(dir(cribscore))
    assert not hasattr(cribscore, "nothing")


def test_the_manual_covers_every_name_and_command():
    docs = Path(__file__).parent.parent / "docs"
    reference = "".join(page.read_text("utf-8") for page in docs.glob("reference/*.md"))
    for name in [*(f".{name}" for name in cribscore.__all__), *public_api.MODULES[1:]]:
        assert f"::: cribscore{name}\n" in reference
    assert set(COMMANDS) <= {page.stem for page in docs.glob("commands/*.md")}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_explains_every_flag(command):
    parser = command_parser(command)
    for action in parser._actions:
        for flag in action.option_strings:
            assert flag in parser.format_help()
            assert action.help, flag
