"""Declares an option, which checks a whole value and spells it for option text."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .deprecation import warn
from .enums import Enum, history_of
from .item_types import Real, Type, item_type, plain, wrong_type
from .option_text import Items, Shape, quoted
from .quoting import (
    carries,
    fits_in_pipeline,
    join_items,
    mlir_ends_at,
    respell,
    why_lost,
)

REQUIRED = inspect.Parameter.empty


class _FrozenMap(Mapping[Any, Any]):
    def __init__(self, entries: Mapping[Any, Any]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: Any) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(self._entries)


@dataclass
class Option:
    """A declared option. As an attribute of a step, it gives the value or else the default."""

    flag: str
    type: Type
    shape: Shape
    key: Type | None
    default: Any
    min: float | None
    max: float | None
    one_of: Sequence[object]
    former_flags: Sequence[str]
    deprecated: str | None
    # Whether MLIR's own pass has another default, so that this one must always be given.
    is_restated: bool
    name: str = ""

    def __set_name__(self, owner: object, name: str) -> None:
        self.name = name

    def __get__(self, step: Any, owner: object) -> Any:
        return self if step is None else step._given.get(self.name, self.default)

    def check(self, value: object) -> Any:
        value = plain(value)
        if self.key:
            if not isinstance(value, Mapping):
                raise wrong_type("a mapping", value)
            entries = {self.key.check(plain(key)): self._check_item(value[key]) for key in value}
            if len(entries) < len(value):
                raise ValueError(f"two keys of {value!r} are the same in option text")
            return _FrozenMap({key: entries[key] for key in sorted(entries, key=_order)})
        if self.shape == "list":
            if not isinstance(value, Sequence) or isinstance(value, (str, bytes, bytearray)):
                raise wrong_type("a list", value)
            return tuple(map(self._check_item, value))
        return None if value is None and self.shape == "optional" else self._check_item(value)

    def _check_item(self, value: object) -> object:
        checked: Any = self.type.check(plain(value))
        # A bound is rounded as the value is. `not` also refuses a NaN.
        round_bound = self.type.check if isinstance(self.type, Real) else lambda bound: bound
        if self.min is not None and not checked >= round_bound(self.min):
            raise ValueError(f"{value!r} is not at least {self.min}")
        if self.max is not None and not checked <= round_bound(self.max):
            raise ValueError(f"{value!r} is not at most {self.max}")
        if self.one_of and checked not in map(round_bound, self.one_of):
            raise ValueError(f"{value!r} is not one of {list(self.one_of)}")
        return checked

    def items(self, value: Any) -> Items:
        if value is None:
            return ()
        if self.key:
            entries = ((self.key.item(key), self.type.item(value[key])) for key in value)
            return tuple(item for entry in entries for item in entry)
        return tuple(map(self.type.item, value if self.shape == "list" else [value]))

    def read(self, items: Items) -> object:
        if self.key:
            return dict(zip(map(self.key.read, items[::2]), map(self.type.read, items[1::2])))
        values = [self.type.read(item) for item in items]
        return values if self.shape == "list" else next(reversed(values), None)

    def says_nothing(self, value: object) -> bool:
        """Whether `value` is left out. MLIR would count even an empty list as given."""
        is_empty = value is None or value in ((), {})
        return is_empty and value == self.default and not self.is_restated

    def spell(self, value: object, is_read_by_mlir: bool) -> str:
        """What follows the `=`. Raises `ValueError` if the value would not arrive unchanged."""
        items = self.items(value)
        wrapped = [self.type.quote(item) for item in items]
        if self.key:
            keys = [
                f'"{key}"' if "=" in key and quoted(key) == key else quoted(key)
                for key in items[::2]
            ]
            wrapped = [f"{key}={item}" for key, item in zip(keys, wrapped[1::2])]
        usual = join_items(self.shape, wrapped)
        written: str | None
        if not is_read_by_mlir:
            written = usual if fits_in_pipeline(usual) else None
        elif self.shape == "one" and items == ("",):
            # MLIR 19 would keep the quotes of `""`.
            written = ""
        elif self.key:
            # The generated parser of a map knows no doubled quote.
            has_both = any('"' in item and "'" in item for item in items)
            is_carried = not has_both and mlir_ends_at(usual) and fits_in_pipeline(usual)
            written = usual if is_carried else None
        else:
            # Behind an optional is a parser that takes `""` as an empty string.
            shape = "one" if self.shape == "optional" and items else self.shape
            written = usual if carries(usual, shape, items) else respell(shape, items)
        if written is None:
            raise ValueError(f"MLIR's option parser cannot carry {value!r}: {why_lost(items)}")
        return written


def _order(key: Any) -> Any:
    return key.value if isinstance(key, Enum) else key


def warn_if_deprecated(subject: str, declared: Option, value: Any) -> None:
    if declared.deprecated is not None:
        warn(f"{subject} is deprecated: {declared.deprecated}")
    values = value if isinstance(value, tuple) else [value]
    for member in [*value, *value.values()] if isinstance(value, Mapping) else values:
        if isinstance(member, Enum):
            note = history_of(type(member)).deprecated.get(member.value)
            if note is not None:
                warn(f"{member} in {subject} is deprecated: {note}")


def option(
    flag: str,
    item: Type | type[Enum],
    shape: Shape = "one",
    *,
    key: Type | type[Enum] | None = None,
    default: object = REQUIRED,
    min: float | None = None,
    max: float | None = None,
    one_of: Sequence[object] = (),
    former_flags: Sequence[str] = (),
    deprecated: str | None = None,
    is_restated: bool = False,
) -> Any:
    """Declares an option. A `default` of `None` leaves the value to the pass."""
    keys = None if key is None else item_type(key)
    facts = (min, max, one_of, former_flags, deprecated, is_restated)
    declared = Option(flag, item_type(item), shape, keys, default, *facts)
    if default is not REQUIRED and default is not None:
        declared.default = declared.check(default)
    return declared


@dataclass(frozen=True)
class FormerOption:
    current: str

    def __get__(self, step: object, owner: object) -> Any:
        if step is None:
            return self
        warn(f"this option of {type(step).__name__} is now `{self.current}`")
        return getattr(step, self.current)


def former(current: str) -> Any:
    """Declares a former name of the option whose name is now `current`."""
    return FormerOption(current)
