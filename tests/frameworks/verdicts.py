"""Compares what was inferred for a case with what the real framework did."""

import dataclasses
import math

EXACT, UNKNOWN, WRONG = range(3)
PYTHON_SORTS = {bool: "bool", int: "int", float: "float", str: "text", type(None): "none"}


def compare_shape(text, shape):
    if text == "...":
        return UNKNOWN
    axes = [axis.strip() for axis in text.strip("(),").split(",") if axis]
    if len(axes) != len(shape):
        return WRONG
    if any(axis not in ("None", "?", str(size)) for axis, size in zip(axes, shape, strict=True)):
        return WRONG
    return UNKNOWN if "?" in axes else EXACT


def compare_dtype(name, real):
    return UNKNOWN if name == "?" else EXACT if name == real else WRONG


def same_value(sort, text, value):
    if sort == "float":
        return math.isclose(float(text), value, rel_tol=1e-4, abs_tol=1e-5)
    return text == str(int(value) if sort == "bool" else value)


def compare_part(part, real):
    match part, real:
        case ("unknown", _, _), _:
            return UNKNOWN
        case (form, dtype, text), [("tensor" | "scalar") as real_form, real_dtype, shape, _]:
            # Without a rank, a scalar cannot be told from an array.
            if form != real_form and (form, text) != ("tensor", "..."):
                return WRONG
            return max(compare_dtype(dtype, real_dtype), compare_shape(text, shape))
        case ("sequence", total, _), ["sequence", length]:
            return UNKNOWN if int(total) < 0 else EXACT if int(total) == length else WRONG
        case ("dtype", name, _), ["dtype", real_name]:
            return compare_dtype(name, real_name)
        case ("dtype", name, _), ["python", str(real_name)]:
            return compare_dtype(name, real_name)
        case ("python", sort, text), ["python", value]:
            return EXACT if sort == PYTHON_SORTS[type(value)] and same_value(sort, text, value) else WRONG
        case ("varying", sort, _), ["python", value]:
            return EXACT if sort == PYTHON_SORTS[type(value)] or (sort, value) == ("int", None) else WRONG
        case (form, _, _), ["other", _] if form != "tensor":
            return EXACT
    return WRONG


def wrong_numbers(inferred, path, real):
    numbers = real[3] if real[0] in ("tensor", "scalar") and real[3] else []
    for index, number in enumerate(numbers):
        for form, sort, text in inferred.parts.get(f"{path}#{index}", ()):
            if form == "python" and not same_value(sort, text, number):
                return f"number {index} of value{path} is {number}, not {text}"
    return None


def judge(case, real, inferred, is_blurred):
    """What is amiss with a case, or None."""
    if is_blurred:
        case = dataclasses.replace(case, may_be_unknown=True, may_miss_error=True)
    if "raised" in real:
        if real["raised"].startswith(("NameError", "ModuleNotFoundError")):
            return f"broken case: {real['raised']}"
        raised = real["raised"].partition(":")[0].removeprefix("UFunc")
        if inferred.classes and not is_blurred and raised not in {name for *_, name in inferred.classes}:
            return f"wrong class: {raised} for {sorted({row[:2] for row in inferred.classes})}"
        if inferred.errors or case.may_miss_error or any(cause == "raises" for cause, _ in inferred.gaps):
            return None
        return f"missed error: {real['raised']}"
    if inferred.errors:
        return f"false error: {inferred.errors[0]}"
    for path, part in real.items():
        members = inferred.parts.get(path, ())
        # Where the analysis had to follow both sides of a test, one member that fits is enough.
        verdict = (min if is_blurred else max)(
            (compare_part(member, part) for member in members), default=UNKNOWN
        )
        if verdict == WRONG or (verdict == UNKNOWN and not case.may_be_unknown):
            found = " | ".join(" ".join(member).strip() for member in sorted(members)) or "nothing"
            word = "wrong" if verdict == WRONG else "unknown"
            gaps = "".join(f" [{cause}: {detail}]" for cause, detail in inferred.gaps[:2])
            return f"{word}: value{path} is {' '.join(map(str, part[:3]))}, inferred {found}{gaps}"
        if problem := wrong_numbers(inferred, path, part):
            return f"wrong: {problem}"
    return None
