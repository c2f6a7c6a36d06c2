"""Names the types with which generated classes annotate their options."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterator, Mapping
from typing import Protocol, TypeAlias, TypeVar

_T_co = TypeVar("_T_co", covariant=True)

Map: TypeAlias = Mapping
Path: TypeAlias = str | os.PathLike[str]

# These aliases serve a class in which an option called `int` or so hides the built-in type.
Bool: TypeAlias = builtins.bool
Int: TypeAlias = builtins.int
Float: TypeAlias = builtins.float
Str: TypeAlias = builtins.str


class List(Protocol[_T_co]):
    """A list or a tuple. A `str` is none, because its `__contains__` takes only a `str`."""

    def __contains__(self, item: object, /) -> bool: ...
    def __getitem__(self, index: int, /) -> _T_co: ...
    def __iter__(self) -> Iterator[_T_co]: ...
    def __len__(self) -> int: ...
    def __reversed__(self) -> Iterator[_T_co]: ...
