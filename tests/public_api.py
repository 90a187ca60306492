"""Lists the public surface. `python -m tests.public_api` prints it in the form that is pinned."""

import dataclasses
import enum
import inspect
import re
from importlib import import_module

from cribscore._cli.main import COMMANDS, command_parser
from cribscore._protocol.state import GameState, Position

MODULES = [
    "",
    ".boardless",
    ".eliminator",
    ".classic",
    ".bots",
    ".advice",
    ".arena",
    ".encoding",
    ".vector",
    ".batch",
    ".adapters.gymnasium",
    ".adapters.pettingzoo",
]


def signature(function):
    """Names, kinds and defaults: all that a call depends on."""
    parameters = inspect.signature(function).parameters.values()
    bare = [
        each.replace(annotation=each.empty)
        for each in parameters
        if each.name not in ("self", "cls")
    ]
    text = re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(bare)))
    return re.sub(r"Rules\([^)]*\)", "Rules()", text)


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    elif issubclass(kind, Exception):
        yield f"{name} is a {kind.__base__.__name__}"
    elif not name.endswith("State"):
        yield name + signature(kind.__new__ if "__new__" in vars(kind) else kind.__init__)
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    for attribute in sorted({*vars(kind), *fields, *(vars(Position) if kind is GameState else ())}):
        value = getattr(kind, attribute, None)
        if not attribute.startswith("_") and not isinstance(value, enum.Enum):
            yield f"{name}.{attribute}{signature(value) if callable(value) else ''}"


def names(suffix):
    module = import_module(f"cribscore{suffix}")
    for short in sorted(module.__all__):
        name, value = f"{module.__name__}.{short}", getattr(module, short)
        if inspect.isclass(value):
            yield from members(name, value)
        else:
            yield name + (signature(value) if inspect.isfunction(value) else "")


def flags():
    for command in COMMANDS:
        for action in command_parser(command)._actions:
            for flag in action.option_strings:
                yield f"cribscore {command} {flag}{'' if action.nargs == 0 else ' VALUE'}"


if __name__ == "__main__":
    print(*(line for suffix in MODULES for line in names(suffix)), *flags(), sep="\n")
