"""Runs cases in the real frameworks, and describes each value as a table from path to part.

It runs in the frameworks' environment: `real.py REQUEST.json OUTCOMES.json`.
"""

import ast
import json
import sys
import warnings
from pathlib import Path

LONGEST_SEQUENCE = 40


def split_case(source):
    """The statements of a case, and its final expression."""
    *statements, last = ast.parse(source).body
    return [ast.unparse(statement) for statement in statements], ast.unparse(last)


def dtype_name(dtype):
    if getattr(dtype, "kind", "") in ("U", "S", "T"):
        return "string"
    return getattr(dtype, "name", None) or str(dtype).removeprefix("torch.")


def small_numbers(value, dtype, shape):
    if dtype not in ("int32", "int64", "float64") or None in shape or len(shape) > 4 or sum(shape) > 24:
        return None
    try:
        return (value.numpy() if hasattr(value, "numpy") else value).reshape(-1).tolist()
    except (AttributeError, RuntimeError, TypeError, ValueError):
        return None


def describe(value, path, parts):
    kind = type(value).__name__
    if kind == "TensorShape" and value.rank is not None:
        value = value.as_list()
    if hasattr(value, "shape") and hasattr(value, "dtype") and not isinstance(value, type):
        dtype = dtype_name(value.dtype)
        shape = [None if size is None else int(size) for size in value.shape]
        is_scalar = any(cls.__name__ == "generic" for cls in type(value).__mro__)
        parts[path] = ["scalar" if is_scalar else "tensor", dtype, shape, small_numbers(value, dtype, shape)]
    elif isinstance(value, (tuple, list, range)):
        parts[path] = ["sequence", len(value)]
        for index, item in enumerate(value[:LONGEST_SEQUENCE]):
            describe(item, f"{path}[{index}]", parts)
    elif value is None or isinstance(value, (bool, int, float, str)):
        parts[path] = ["python", value]
    elif kind.lower().endswith("dtype"):
        parts[path] = ["dtype", dtype_name(value)]
    else:
        parts[path] = ["other", kind]
    return parts


def run_case(source, namespace):
    statements, expression = split_case(source)
    try:
        exec("\n".join(statements), namespace)
        value = eval(expression, namespace)
    except Exception as error:
        return {"raised": f"{type(error).__name__}: {' '.join(str(error).split())[:160]}"}
    return describe(value, "", {})


def main(request, destination):
    warnings.simplefilter("ignore")
    outcomes = []
    for setup, sources in json.loads(Path(request).read_text()):
        namespace = {"__name__": "__main__"}
        exec(setup, namespace)
        outcomes.append([run_case(source, dict(namespace)) for source in sources])
    Path(destination).write_text(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
