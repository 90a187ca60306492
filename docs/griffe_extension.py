"""Fits the docstrings to the reference that mkdocstrings builds from them."""

import re
from typing import Any

import griffe


class Reference(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """Fence each example, since Markdown would take ">>>" for a quotation."""
        if obj.docstring:
            example = r"(?m)^>>> .*(\n.+)*"
            obj.docstring.value = re.sub(example, r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        """Show the arguments of a class that is made by `__new__`, and an enum's members."""
        if cls.docstring and any(str(base).endswith("Enum") for base in cls.bases):
            names = [f"`{name}`" for name in cls.members if name.isupper()]
            cls.docstring.value += f"\n\nThe members are {', '.join(names)}."
        if "__new__" in cls.members:
            cls.set_member("__init__", cls.members["__new__"])
