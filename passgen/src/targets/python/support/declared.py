"""Holds the steps and conditions in which a declared pipeline's generated `_steps` is written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .item_types import BOOL, CHAR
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
class Call(Node):
    """A step of a declared pipeline. An argument that is `None` is left unset."""

    flag: str
    arguments: Mapping[str, Items | Refusal | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Hook(Node):
    """A step of a declared pipeline that is its author's code."""

    name: str


class Values:
    """The options of a declared pipeline, by flag, as its steps see them."""

    def __init__(self, options: Iterable[Option], items: Iterable[Items]) -> None:
        self._options = {declared.flag: declared for declared in options}
        self._items = dict(zip(self._options, items))
        for flag in filter(self._is_plain_char, self._options):
            self._items[flag] = self._items[flag] or _ZERO_CHAR

    def _is_plain_char(self, flag: str) -> bool:
        return self._options[flag].type is CHAR and self._options[flag].shape == "one"

    def items(self, flag: str) -> Items | None:
        """The items of an option, unless only code can set it."""
        return self._items.get(flag)

    def items_or(self, flag: str, if_empty: Items | Refusal | None) -> Items | Refusal | None:
        items = self.items(flag)
        is_empty = not items or (items == _ZERO_CHAR and self._is_plain_char(flag))
        return if_empty if is_empty else items

    def holds(self, flag: str) -> bool:
        """Whether a bool is true, another optional is present, or a text or list is not empty."""
        if not (items := self._items.get(flag)):
            return False
        declared = self._options[flag]
        if declared.shape in ("list", "map"):
            return True
        if declared.type is BOOL:
            return items == ("true",)
        return declared.shape == "optional" or items != ("",)

    def among(self, flag: str, *flags: str) -> bool:
        return any(item in flags for item in self._items.get(flag, ()))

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


def truth(holds: bool) -> Items:
    return (BOOL.item(holds),)


def when(holds: bool, then: Nodes, otherwise: Nodes = ()) -> Nodes:
    return then if holds else otherwise
