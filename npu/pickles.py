"""Follow a pickle's opcodes as data. Nothing that it names is imported, and nothing is called."""

import io
import pickletools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ramekin.npu.header import PackError

MAX_PICKLE_BYTES = 32 << 20
MAX_OPCODES = 4_000_000

_LITERALS = {
    *("INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "BINFLOAT"),
    *("STRING", "BINSTRING", "SHORT_BINSTRING", "UNICODE", "BINUNICODE", "SHORT_BINUNICODE", "BINUNICODE8"),
    *("BINBYTES", "SHORT_BINBYTES", "BINBYTES8", "BYTEARRAY8"),
}
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False, "EMPTY_TUPLE": ()}
_MAPPINGS = ("collections.OrderedDict", "collections.defaultdict", "builtins.dict")


class Name(NamedTuple):
    """What the pickle would import."""

    dotted: str


@dataclass(eq=False)
class Made:
    """What the pickle would make by calling `maker`, or with None, would fetch by a persistent id."""

    maker: object
    arguments: object
    state: object = None
    entries: dict[object, object] = field(default_factory=dict)


def read_pickle(content: io.BytesIO) -> object:
    """The next pickle in `content`, as plain values, `Name` and `Made`."""
    machine = _Machine()
    try:
        for count, (opcode, argument, _) in enumerate(pickletools.genops(content)):
            if count > MAX_OPCODES:
                raise PackError(f"its pickle has more than {MAX_OPCODES:,} opcodes")
            machine.step(opcode.name, argument)
        return machine.stack.pop()
    except PackError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise PackError(f"its pickle is damaged or cut short: {str(error)[:100]}") from None


class _Machine:
    def __init__(self) -> None:
        self.stack: list[Any] = []
        self._marks: list[int] = []
        self._memo: dict[int, object] = {}

    def step(self, name: str, argument: Any) -> None:
        stack = self.stack
        match name:
            case "BINPUT" | "LONG_BINPUT" | "PUT":
                self._memo[argument] = stack[-1]
            case "BINGET" | "LONG_BINGET" | "GET":
                stack.append(self._memo[argument])
            case "MEMOIZE":
                self._memo[len(self._memo)] = stack[-1]
            case "MARK":
                self._marks.append(len(stack))
            case "TUPLE" | "FROZENSET":
                stack.append(tuple(self._marked()))
            case "TUPLE1" | "TUPLE2" | "TUPLE3":
                stack.append(tuple(self._last(int(name[-1]))))
            case "EMPTY_LIST" | "EMPTY_SET" | "LIST":
                stack.append(self._marked() if name == "LIST" else [])
            case "APPEND" | "APPENDS" | "ADDITEMS":
                items = self._last(1) if name == "APPEND" else self._marked()
                if isinstance(stack[-1], list):
                    stack[-1] += items
            case "EMPTY_DICT" | "DICT":
                stack.append(_entries(self._marked() if name == "DICT" else []))
            case "SETITEM" | "SETITEMS":
                entries = _entries(self._last(2) if name == "SETITEM" else self._marked())
                (stack[-1].entries if isinstance(stack[-1], Made) else stack[-1]).update(entries)
            case "GLOBAL":
                stack.append(Name(argument.replace(" ", ".")))
            case "STACK_GLOBAL":
                stack.append(Name(".".join(self._last(2))))
            case "REDUCE" | "NEWOBJ" | "NEWOBJ_EX":
                stack.append(_made(*self._last(3 if name == "NEWOBJ_EX" else 2)[:2]))
            case "BUILD":
                [state] = self._last(1)
                if isinstance(stack[-1], Made):
                    stack[-1].state = state
            case "BINPERSID":
                stack.append(Made(None, stack.pop()))
            case "POP" | "POP_MARK":
                self._last(1) if name == "POP" else self._marked()
            case "DUP":
                stack.append(stack[-1])
            case "PROTO" | "FRAME" | "STOP":
                pass
            case _ if name in _LITERALS or name in _CONSTANTS:
                stack.append(_CONSTANTS.get(name, argument))
            case _:
                raise PackError(f"its pickle has the opcode {name}, which no checkpoint needs")

    def _marked(self) -> list[Any]:
        return self._last(len(self.stack) - self._marks.pop())

    def _last(self, count: int) -> list[Any]:
        if not 0 <= count <= len(self.stack):
            raise IndexError("too few values")
        start = len(self.stack) - count
        items = self.stack[start:]
        del self.stack[start:]
        return items


def _entries(items: list[Any]) -> dict[object, object]:
    """Only names and numbers are keys, since hashing a nested tuple can take for ever."""
    pairs = zip(items[::2], items[1::2], strict=True)
    return {key if isinstance(key, str | int) else None: value for key, value in pairs}


def _made(maker: object, arguments: Any) -> object:
    if not isinstance(maker, Name) or maker.dotted not in _MAPPINGS:
        return Made(maker, arguments)
    # Python 2 gave an OrderedDict its pairs as an argument.
    pairs = arguments[0] if arguments and isinstance(arguments[0], list) else ()
    return _entries([part for pair in pairs[:MAX_OPCODES] for part in pair[:2]])
