"""Writes a reference of relations, in Markdown, from their declarations and doc comments."""

from collections.abc import Iterable
from pathlib import Path

from ramekin.engine.plan import Relation


def reference(relations: Iterable[Relation], root: Path | None = None) -> str:
    """One table for each file. Files under `root` are named relative to it."""
    by_file: dict[str, list[Relation]] = {}
    for relation in relations:
        path = Path(relation.file)
        shown = path.relative_to(root) if root and path.is_relative_to(root) else path
        by_file.setdefault(shown.as_posix(), []).append(relation)
    return "\n".join(f"## `{file}`\n\n{table(members)}" for file, members in by_file.items())


def table(relations: Iterable[Relation]) -> str:
    lines = ["| Relation | Columns | One row says |", "|---|---|---|"]
    for relation in relations:
        columns = ", ".join(
            f"{name}: {type}" for name, type in zip(relation.columns, relation.types, strict=True)
        )
        roles = " (input)" * relation.is_input + " (output)" * relation.is_output
        doc = relation.doc.replace("|", r"\|")
        lines.append(f"| `{relation.name}`{roles} | {columns} | {doc} |")
    return "\n".join(lines) + "\n"
