"""Run programs for real and record the dtype and shape of every tensor they bind.

    observe.py CHECKOUT CASES > truth.jsonl

CASES has one program a line: `ROOT<tab>ENTRY[<tab>ARGUMENTS]`. ROOT is relative to CHECKOUT and
ENTRY to ROOT. Each program runs in a scratch working directory, with TensorFlow functions eager.
Data sets that would be downloaded are replaced by blank ones of their documented shapes.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import importlib.machinery
import json
import os
import select
import shlex
import shutil
import signal
import sys
import tempfile
import traceback
import types
from pathlib import Path
from typing import Any, NoReturn

MAX_VALUES = 24  # distinct values kept for one slot; a slot that overflows is marked "more"

Slot = tuple[str, str, str, str]  # kind, file, function or line, name
Value = tuple[str, tuple[int | None, ...]]  # dtype, shape

tensors: dict[Slot, set[Value]] = {}
overflowed: set[Slot] = set()
non_tensors: set[Slot] = set()


def describe(value: object) -> Value | None:
    """The dtype and shape of a NumPy, PyTorch, JAX, TensorFlow or Keras tensor; None for the rest."""
    bases = {(c.__module__.partition(".")[0], c.__name__) for c in type(value).__mro__}
    tensor: Any = value
    if ("numpy", "ndarray") in bases:
        return ("string" if tensor.dtype.kind in "SU" else tensor.dtype.name), tensor.shape
    if ("torch", "Tensor") in bases:
        return str(tensor.dtype).removeprefix("torch."), tuple(map(int, tensor.shape))
    if "jax" in sys.modules and isinstance(value, sys.modules["jax"].Array):  # tracers and PRNG keys too
        return tensor.dtype.name.partition("<")[0], tuple(map(int, tensor.shape))  # "key<fry>" is "key"
    kinds = {"Tensor", "Variable", "RaggedTensor", "SparseTensor", "KerasTensor"}
    if any(lib in ("tensorflow", "keras", "tf_keras") and name in kinds for lib, name in bases):
        axes = tuple(None if axis is None else int(axis) for axis in tensor.shape)
        return getattr(tensor.dtype, "name", tensor.dtype), axes
    return None


def record(slot: Slot, value: object) -> object:
    try:
        seen = describe(value)
    except (TypeError, ValueError, RuntimeError):  # a symbolic tensor of unknown rank
        return value
    if seen is None:
        if type(value) in (bool, int, float, str, types.NoneType):
            non_tensors.add(slot)
    elif len(tensors.setdefault(slot, set())) < MAX_VALUES:
        tensors[slot].add(seen)
    elif seen not in tensors[slot]:
        overflowed.add(slot)
    return value


class Instrument(ast.NodeTransformer):
    """Report each parameter on entry, each returned value and each assigned name to `record`."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.scope: list[str] = []

    def probe(self, kind: str, where: str, name: str, value: ast.expr) -> ast.expr:
        slot = ast.Constant((kind, self.file, where, name))  # type: ignore[arg-type]
        return ast.Call(ast.Name("__record__", ast.Load()), [slot, value], [])

    def probe_names(self, kind: str, where: str, names: list[str], at: ast.stmt) -> list[ast.stmt]:
        probes = [ast.Expr(self.probe(kind, where, n, ast.Name(n, ast.Load()))) for n in names]
        return [ast.copy_location(probe, at) for probe in probes]

    def probe_targets(self, targets: list[ast.expr], at: ast.stmt) -> list[ast.stmt]:
        nodes = [node for target in targets for node in ast.walk(target)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        return self.probe_names("var", str(at.lineno), [n for n in stored if n != "_"], at)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.scope.append(node.name)
        self.generic_visit(node)
        self.scope.pop()
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.scope.append(node.name)
        self.generic_visit(node)
        names = [a.arg for a in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)]
        start = 0 if ast.get_docstring(node) is None else 1
        node.body[start:start] = self.probe_names("param", ".".join(self.scope), names, node)
        self.scope.pop()
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value is not None:
            node.value = self.probe("return", ".".join(self.scope), "", node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        return [node, *self.probe_targets(node.targets, node)]

    def visit_AugAssign(self, node: ast.AugAssign | ast.AnnAssign) -> list[ast.stmt]:
        return [node, *self.probe_targets([node.target] if node.value else [], node)]

    visit_AnnAssign = visit_AugAssign

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body[:0] = self.probe_targets([node.target], node)
        return node


def instrumented(path: Path, root: Path) -> types.CodeType:
    tree = Instrument(path.relative_to(root).as_posix()).visit(ast.parse(path.read_bytes()))
    return compile(ast.fix_missing_locations(tree), str(path), "exec", dont_inherit=True)


def instrument_imports(root: Path) -> None:
    loader: Any = importlib.machinery.SourceFileLoader
    plain = loader.get_code

    def get_code(self: Any, name: str) -> types.CodeType:
        path = Path(self.path).resolve()
        return instrumented(path, root) if path.is_relative_to(root) else plain(self, name)

    loader.get_code = get_code


def prepare_tensorflow() -> None:
    """Import it once for all programs; make it eager and offline."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    import numpy as np
    import tensorflow as tf

    def images(train: int, test: int, image: tuple[int, ...], label: tuple[int, ...], kind: str) -> Any:
        return lambda *_, **__: tuple(
            (np.zeros((count, *image), "uint8"), (np.arange(count) % 10).astype(kind).reshape(count, *label))
            for count in (train, test)
        )

    sets = tf.keras.datasets
    sets.mnist.load_data = sets.fashion_mnist.load_data = images(60000, 10000, (28, 28), (), "uint8")
    sets.cifar10.load_data = images(50000, 10000, (32, 32, 3), (1,), "uint8")
    sets.cifar100.load_data = images(50000, 10000, (32, 32, 3), (1,), "int64")
    tf.config.run_functions_eagerly(True)


def refuse_network(event: str, details: tuple[object, ...]) -> None:
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(details[1], tuple)):
        raise OSError("observed programs run offline")


def report(out: int, status: str) -> NoReturn:
    slots = [
        {"slot": slot, "values": sorted(values, key=repr)} | ({"more": True} if slot in overflowed else {})
        for slot, values in sorted(tensors.items())
    ]
    plain = sorted(slot for slot in non_tensors - tensors.keys() if slot[0] == "param")
    with open(out, "w") as pipe:
        json.dump({"status": status, "tensors": slots, "plain": plain}, pipe)
    os._exit(0)


def run_program(root: Path, entry: Path, arguments: list[str], seconds: int, out: int) -> NoReturn:
    quiet = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(quiet, stream)
    signal.signal(signal.SIGALRM, lambda *_: report(out, "cut"))
    signal.alarm(seconds)
    sys.addaudithook(refuse_network)
    sys.dont_write_bytecode = True
    sys.argv, sys.path[:1] = [str(entry), *arguments], [str(entry.parent), str(root)]
    builtins.__record__ = record  # type: ignore[attr-defined]
    instrument_imports(root)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = str(entry)
    try:
        exec(instrumented(entry, root), vars(main))
    except SystemExit as stop:
        report(out, "exited" if stop.code else "ok")
    except BaseException as error:
        own = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).is_relative_to(root)]
        place = f" at {Path(own[-1].filename).relative_to(root)}:{own[-1].lineno}" if own else ""
        report(out, f"raised {type(error).__name__}{place}")
    report(out, "ok")


def observe(root: Path, entry: str, arguments: list[str], seconds: int) -> dict[str, Any]:
    read, write = os.pipe()
    with tempfile.TemporaryDirectory() as scratch:
        if (child := os.fork()) == 0:
            folder = (root / entry).parent
            for data in folder.rglob("*"):  # small files that the program may open
                if data.is_file() and ".git" not in data.parts and data.stat().st_size < 1 << 22:
                    copy = scratch / data.relative_to(folder)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(data, copy)
            os.chdir(scratch)
            run_program(root, root / entry, arguments, seconds, write)
        os.close(write)
        with os.fdopen(read) as pipe:
            if not select.select([pipe], [], [], seconds + 20)[0]:
                os.kill(child, signal.SIGKILL)
            text = pipe.read()
        os.waitpid(child, 0)
    return json.loads(text) if text else {"status": "died", "tensors": [], "plain": []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--seconds", type=int, default=15, help="stop a program after this long")
    parser.add_argument("--preload", choices=("tensorflow", "torch", "jax"), help="import this only once")
    options = parser.parse_args()
    if options.preload == "tensorflow":
        prepare_tensorflow()
    elif options.preload:
        importlib.import_module(options.preload)
    for line in options.cases.read_text().splitlines():
        root, entry, text = [*line.split("\t"), ""][:3]
        arguments = shlex.split(text)
        seen = observe((options.checkout / root).resolve(), entry, arguments, options.seconds)
        case = {"root": root, "entry": entry, "argv": arguments}
        print(json.dumps(case | seen, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
