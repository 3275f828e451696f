"""Writes the page that lists what the rules and stubs model: `operations.py DESTINATION`."""

import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from inferred import analyse

from ramekin import rules

INTRODUCTION = """# Modelled operations

`make operations` writes this page from the rules and stubs. It lists each library's functions, classes and
constants, and those methods of tensors that are rows in the rules. A class in the stubs has further methods.
"""


def public_names():
    """The modelled names in each namespace outside the standard library."""
    packages = sorted(path.name for path in rules.FOLDER.glob("libraries/*/stubs/*"))
    result = analyse("".join(f"import {package}\n" for package in packages))
    operations = {api for (api,) in result.rows("probe_operation")}
    members = {path for (path,) in result.rows("probe_member")}
    hidden_roots = {*sys.stdlib_module_names, "primitive", "probe"}
    # The operations under a class are reached through its members, often by other names.
    classes = {path.rpartition(".")[0] for path in members}
    names = {path for (path,) in result.rows("probe_name") if path.rpartition(".")[0] not in classes}
    namespaces = defaultdict(set)
    for path in names | members:
        namespace, _, name = path.rpartition(".")
        is_private = any(part.startswith("_") and not part.endswith("__") for part in path.split("."))
        # An operation below another is one of its cases, which no program can name.
        if (
            namespace
            and not is_private
            and namespace not in operations
            and path.split(".")[0] not in hidden_roots
        ):
            namespaces[namespace].add(name)
    return namespaces


def page(namespaces):
    parts, library = [INTRODUCTION], None
    for namespace in sorted(namespaces, key=lambda name: name.split(".")):
        if library != (library := namespace.split(".")[0]):
            parts.append(f"## {library}\n")
        names = " ".join(f"`{name}`" for name in sorted(namespaces[namespace], key=lambda n: (n.lower(), n)))
        parts.append(textwrap.fill(f"**{namespace}:** {names}", 116, break_long_words=False) + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(public_names()))
