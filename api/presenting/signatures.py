"""One signature for each function that takes tensors. Axes on which its calls differ are left open."""

import keyword
import re
from collections.abc import Callable, Iterable, Iterator

from ramekin.results.functions import Function, Slot, joined_functions
from ramekin.results.places import Sources
from ramekin.results.values import ROW, axes, is_tensor

ARRAY_TYPES = {"numpy": "np.ndarray", "torch": "torch.Tensor", "tensorflow": "tf.Tensor", "jax": "jax.Array"}
DTYPE_WORDS = {
    "bfloat": "BFloat",
    "uint": "UInt",
    "float": "Float",
    "int": "Int",
    "complex": "Complex",
    "bool": "Bool",
}


class NoSignatureError(Exception):
    """Its message says why."""


def signatures(parts: Iterable[list[Function]], sources: Sources, style: str | None) -> Iterator[str]:
    functions = [
        function
        for function in joined_functions(function for part in parts for function in part)
        if any(is_tensor(value) for slot in function.parameters for value in slot.members)
    ]
    held = (value for function in functions for slot in function.parameters for value in slot.members)
    uses_tensorflow = any(is_tensor(value) and value[1].startswith("tensorflow.") for value in held)
    style = style or ("tf" if uses_tensorflow else "jaxtyping")
    for index, function in enumerate(functions):
        yield from [""] * (index > 0)
        yield f"# {sources.shown(function.file)}:{function.line} {function.name}"
        try:
            yield from list(STYLES[style](function))
        except NoSignatureError as reason:
            yield f"# no signature: {reason}"


def _dtype(slot: Slot) -> str:
    if others := sorted(value[1] if value[1:] else "None" for value in slot.members if not is_tensor(value)):
        what = "something unknown" if others[0] == "?" else f"{others[0]}, which is no tensor"
        raise NoSignatureError(f"`{slot.name}` may be {what}")
    dtypes = sorted({tensor[2] for tensor in slot.members})
    if not dtypes or "?" in dtypes:
        raise NoSignatureError(f"the dtype of `{slot.name}` is not known")
    if len(dtypes) > 1:
        raise NoSignatureError(f"`{slot.name}` has the dtypes {' and '.join(dtypes)}")
    return str(dtypes[0])


def _sizes(slot: Slot) -> list[int | None] | None:
    """None for an unknown rank, and for each axis that differs or is not known."""
    shapes = [sizes for tensor in slot.members if (sizes := axes(tensor)) is not None and ROW not in sizes]
    ranks = sorted({len(sizes) for sizes in shapes})
    if len(ranks) > 1:
        raise NoSignatureError(f"`{slot.name}` has the ranks {' and '.join(map(str, ranks))}")
    if len(shapes) < len(slot.members):
        return None
    return [
        axis[0][1] if len(set(axis)) == 1 and axis[0][0] == "Int" else None
        for axis in zip(*shapes, strict=True)
    ]


def _tf_signature(function: Function) -> Iterator[str]:
    slots = list(function.parameters)
    # TensorFlow lets a signature stop short of parameters that keep their defaults.
    while slots and not _is_needed(slots[-1]):
        slots.pop()
    yield "@tf.function(input_signature=["
    for slot in slots:
        if slot.kind not in ("positional", "either"):
            raise NoSignatureError(f"`{slot.name}` cannot be given by position")
        dtype = _dtype(slot)
        for kind in sorted({tensor[1] for tensor in slot.members}):
            if (
                kind.startswith(("torch.", "scipy."))
                or "Sparse" in kind
                or "Ragged" in kind
                or dtype == "object"
            ):
                raise NoSignatureError(
                    f"`{slot.name}` may be a {kind} of {dtype}, which no TensorSpec describes"
                )
        yield f'    tf.TensorSpec(shape={_sizes(slot)}, dtype=tf.{dtype}, name="{slot.name}"),'
    yield "])"


def _is_needed(slot: Slot) -> bool:
    if slot.kind == "surplus":
        return any(value[0] != "Other" or not value[2] for value in slot.members)
    return slot.is_passed and slot.kind != "options"


def annotations(function: Function) -> tuple[dict[str, str], list[str]]:
    """jaxtyping's, by parameter or `return`, and why some tensors have none."""
    found, reasons = {}, []
    bound: set[str] | None = set() if function.is_contract else None
    for slot in [*function.parameters, function.result]:
        try:
            if any(map(is_tensor, slot.members)):
                found[slot.name] = _jaxtyping_type(slot, bound)
        except NoSignatureError as reason:
            reasons.append(str(reason))
    return found, reasons


def _jaxtyping_signature(function: Function) -> Iterator[str]:
    types, reasons = annotations(function)
    listed = [function.slots[0].name] if function.is_method else []
    kinds = [slot.kind for slot in function.parameters]
    for slot, before, after in zip(function.parameters, ["", *kinds], [*kinds[1:], ""], strict=False):
        listed += ["*"] * (slot.kind == "keyword" and before not in ("keyword", "surplus"))
        typed = f": {types[slot.name]}" if slot.name in types else ""
        default = (" = ..." if typed else "=...") * slot.has_default
        listed.append({"surplus": "*", "options": "**"}.get(slot.kind, "") + slot.name + typed + default)
        listed += ["/"] * (slot.kind == "positional" and after != "positional")
    result = f" -> {types['return']}" if "return" in types else ""
    yield from (f"# no annotation: {reason}" for reason in reasons)
    yield f"def {function.name.rpartition('.')[2]}({', '.join(listed)}){result}: ..."


def _jaxtyping_type(slot: Slot, bound: set[str] | None) -> str:
    """For a contract, `bound` gathers the names of the axes so far."""
    given = Slot(slot.name, slot.kind, [value for value in slot.members if value[0] != "None"])
    if bound is not None and len(given.members) == 1:
        dtype, shape = given.members[0][2], " ".join(_named_axes(given.members[0][4], bound))
    else:
        dtype, sizes = _dtype(given), _sizes(given)
        shape = "..." if sizes is None else " ".join("_" if size is None else str(size) for size in sizes)
    family = dtype.rstrip("0123456789")
    word = DTYPE_WORDS[family] + dtype.removeprefix(family) if family in DTYPE_WORDS else "Shaped"
    kinds = {tensor[1] for tensor in given.members}
    arrays = sorted({ARRAY_TYPES.get(kind.partition(".")[0], kind) for kind in kinds})
    options = [f'{word}[{array}, "{shape}"]' for array in arrays]
    return " | ".join(options + ["None"] * (len(given.members) < len(slot.members)))


def _named_axes(shape: str, bound: set[str]) -> Iterator[str]:
    """jaxtyping takes identifiers, and formulas of those that earlier axes have bound."""
    for axis in [shape] if shape == "..." else filter(None, shape[1:-1].rstrip(",").split(", ")):
        word = axis if axis == "..." else re.sub(r"[.\[](?=\w)", "_", axis).replace("]", "")
        if word.isidentifier() and word != "None" and not keyword.iskeyword(word):
            bound.add(word)
        names = set(re.findall(r"[^\W\d]\w*", word))
        yield word if word != "?" and names <= bound else "_"


STYLES: dict[str, Callable[[Function], Iterator[str]]] = {
    "tf": _tf_signature,
    "jaxtyping": _jaxtyping_signature,
}
