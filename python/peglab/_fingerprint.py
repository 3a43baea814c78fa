"""Tells whether the user's code is what it was when a comparison was cut short."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

# Past this, the code is taken to have changed, rather than keep the user waiting.
_MOST_PARTS = 100_000


def fingerprint(functions: object) -> str | None:
    """A digest of some functions, and of the functions and values that they name.

    It does not look inside libraries or arrays, so peglab also runs a sample of the saved runs again.
    """
    digest, seen, waiting = hashlib.sha256(), {}, [functions]
    # An odd object may raise anything when it is looked at. Its code then has no fingerprint.
    with suppress(Exception):
        for _ in range(_MOST_PARTS):
            if not waiting:
                return digest.hexdigest()
            value = waiting.pop()
            if isinstance(value, str | bytes | int | float | None):
                digest.update(f"{value!a},".encode())
            elif id(value) not in seen:
                seen[id(value)] = value
                digest.update(type(value).__name__.encode())
                waiting.extend(_parts(value))
    return None


def _parts(value: object) -> Iterator[object]:
    match value:
        case FunctionType():
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
            for cell in value.__closure__ or ():
                with suppress(ValueError):
                    yield cell.cell_contents
            if _is_the_users(value.__globals__):
                yield from map(value.__globals__.get, _names(value.__code__))
        case CodeType():
            yield from (value.co_code, value.co_consts, value.co_names)
        case MethodType():
            yield from (value.__func__, value.__self__)
        case partial():
            yield from (value.func, value.args, value.keywords)
        case dict():
            yield from value.items()
        case list() | tuple():
            yield from value
        case set() | frozenset():
            yield from sorted(value, key=repr)
        case ModuleType():
            yield value.__name__
            if _is_the_users(vars(value)):
                yield from (item for item in vars(value).items() if not item[0].startswith("__"))
        case type():
            yield from (
                value.__bases__,
                *(m for m in vars(value).values() if isinstance(m, FunctionType)),
            )
        case _:
            yield from (
                type(value),
                getattr(value, "__name__", None),
                getattr(value, "__dict__", None),
            )


def _is_the_users(module: dict[str, Any]) -> bool:
    """Whether a module's names are those of a script or a notebook. A library's change as it runs."""
    is_standard = module["__name__"].partition(".")[0] in sys.stdlib_module_names
    return not is_standard and "-packages" not in (module.get("__file__") or "")


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
