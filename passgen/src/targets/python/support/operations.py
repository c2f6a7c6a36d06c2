"""Says where operations stand in IR, and what passes run on. `_known` fills the tables."""

from __future__ import annotations

from dataclasses import dataclass

ROOT = "builtin.module"
ANY = "any"


@dataclass(frozen=True)
class Operation:
    is_function: bool
    is_symbol: bool
    is_symbol_table: bool
    # The operations that can hold it, if it is known that no others can.
    parents: tuple[str, ...]


# Every name that a pipeline can be nested under. `None` means that only the name is known.
OPERATIONS: dict[str, Operation | None] = {}
# The dialects of a tool whose operations are not listed, so that any name may be one.
OPEN_DIALECTS: set[str] = set()
# By flag, the operation or the interface of each pass and pipeline that has one.
ANCHORS: dict[str, str] = {}


def is_interface(anchor: str) -> bool:
    return "." not in anchor


def is_function(name: str) -> bool:
    return (known := OPERATIONS.get(name)) is not None and known.is_function


def is_no_function(name: str) -> bool:
    """Only its ODS record tells an operation's interfaces, but a module is never a function."""
    known = OPERATIONS.get(name)
    return not known.is_function if known else name.endswith(".module")


def has_own_functions(name: str) -> bool:
    """Whether a kind of function belongs in `name` alone, as `gpu.func` does in `gpu.module`."""
    return any(
        known and known.is_function and known.parents == (name,) for known in OPERATIONS.values()
    )


def is_misplaced(name: str, parent: str) -> bool:
    """Whether the operation `name` is known never to stand directly in `parent`."""
    inner, outer = OPERATIONS.get(name), OPERATIONS.get(parent)
    if not (inner and outer):
        return False
    if inner.parents:
        return parent not in inner.parents
    return inner.is_symbol and not outer.is_symbol_table
