"""One PDFium function over many objects or characters. Plain addresses pass several times as fast."""

import ctypes
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any, TypeAlias

from pypdfium2 import raw

Box: TypeAlias = tuple[float, ...]
"""Left, bottom, right and top."""


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def results(name: str, *arguments: int | Iterable[int]) -> list[Any]:
    """What the function returns for each set of arguments. An integer is the same in every call."""
    return list(map(plain(name), *(repeat(each) if isinstance(each, int) else each for each in arguments)))


def outputs(name: str, items: Sequence[int], of: int | None = None) -> list[list[Any]]:
    """A list for each number that the function writes, given each object, or each index `of` a text page."""
    given: list[int | Sequence[int]] = [items] if of is None else [of, items]
    pointers = getattr(raw, name).argtypes[len(given) :]
    kind = pointers[0]._type_
    # A rectangle or a matrix is a row of floats.
    number: Any = ctypes.c_float if issubclass(kind, ctypes.Structure) else kind
    step = len(pointers) * ctypes.sizeof(kind)
    width = step // ctypes.sizeof(number)
    table = (number * (width * len(items)))()
    start, end = ctypes.addressof(table), ctypes.addressof(table) + ctypes.sizeof(table)
    results(name, *given, *(range(start + i * ctypes.sizeof(kind), end, step) for i in range(len(pointers))))
    return [table[column::width] for column in range(width)]


def bounds(objects: list[int]) -> list[Box]:
    return list(zip(*outputs("FPDFPageObj_GetBounds", objects), strict=True))


@cache
def plain(name: str) -> Any:
    """The function, with addresses in place of its pointers."""
    function = getattr(raw, name)
    kinds = (function.restype, *function.argtypes)
    bare = [ctypes.c_void_p if hasattr(each, "contents") else each for each in kinds]
    return ctypes.PYFUNCTYPE(*bare)(ctypes.cast(function, ctypes.c_void_p).value or 0)
