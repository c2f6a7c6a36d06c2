"""Holds the steps and conditions in which a declared pipeline's generated `_steps` is written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from .item_types import BOOL, CHAR, Integer, Real
from .option_text import Items
from .options import Option
from .pipeline_text import Node, Nodes

# What a `char` with no default starts as.
_ZERO_CHAR = ("\0",)


@dataclass(frozen=True)
class Refusal:
    """An argument that has no text. It stops an expansion that comes to its step."""

    reason: str

    def error(self) -> ValueError:
        return ValueError(self.reason)


@dataclass(frozen=True)
class Held:
    """Steps that are an item of an option. Expansion makes text of them, in their `wrapper`."""

    wrapper: str | None
    steps: Nodes


Argument: TypeAlias = tuple[str | Held, ...] | Refusal | None


@dataclass(frozen=True)
class Call(Node):
    """A step of a declared pipeline. An argument that is `None` is left unset."""

    flag: str
    arguments: Mapping[str, Argument] = field(default_factory=dict)


@dataclass(frozen=True)
class Hook(Node):
    """A step of a declared pipeline that is its author's code."""

    name: str


class Values:
    """The options of a declared pipeline, by flag, as its steps see them."""

    def __init__(self, options: Iterable[Option], items: Iterable[Items]) -> None:
        self._options = {declared.flag: declared for declared in options}
        self._items = dict(zip(self._options, items))
        for flag, declared in self._options.items():
            if declared.type is CHAR and declared.shape == "one":
                self._items[flag] = self._items[flag] or _ZERO_CHAR

    def items(self, flag: str) -> Items | None:
        """The items of an option, unless only code can set it."""
        return self._items.get(flag)

    def items_or(self, flag: str, if_empty: Items | Refusal | None) -> Items | Refusal | None:
        return self.items(flag) or if_empty

    def char_or(self, flag: str, if_zero: Items | Refusal | None) -> Items | Refusal | None:
        return if_zero if self.items(flag) == _ZERO_CHAR else self.items(flag)

    def each(self, flag: str) -> Items:
        return self._items[flag]

    def text(self, flag: str) -> str:
        return "".join(self._items[flag])

    def is_true(self, flag: str) -> bool:
        return self.items(flag) == ("true",)

    def is_present(self, flag: str) -> bool:
        return bool(self.items(flag))

    def is_empty(self, flag: str) -> bool:
        return not self.items(flag)

    def is_empty_text(self, flag: str) -> bool:
        return not any(self._items[flag])

    def is_among(self, flag: str, flags: Items) -> bool:
        return any(item in flags for item in self._items[flag])

    def compare(self, flag: str, sign: str, literal: float | str) -> bool:
        """Compares the option with `literal`. An absent optional is only unequal."""
        if not (items := self._items.get(flag)):
            return sign == "!="
        value: Any = items[0] if isinstance(literal, str) else self._options[flag].read(items)
        if value == literal:
            return sign in ("==", "<=", ">=")
        return sign == "!=" or bool(
            value < literal if "<" in sign else ">" in sign and value > literal
        )

    def compare_with(self, flag: str, sign: str, other: str) -> bool:
        """Compares the option with an `other` of its kind."""
        if not (items := self._items[other]):
            return sign == "!="
        declared = self._options[other]
        value: Any = (
            declared.read(items) if isinstance(declared.type, (Integer, Real)) else items[0]
        )
        return self.compare(flag, sign, value)


def truth(holds: bool) -> Items:
    return (BOOL.item(holds),)


def when(holds: bool, then: Nodes, otherwise: Nodes = ()) -> Nodes:
    return then if holds else otherwise
