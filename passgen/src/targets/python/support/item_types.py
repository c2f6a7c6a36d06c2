"""Checks one item of an option against its type, and turns it into text and back."""

from __future__ import annotations

import math
import os
import re
import struct
from dataclasses import dataclass
from typing import Any, ClassVar

from .enums import Enum
from .option_text import quoted


class Type:
    """The type of one item. This base class is text."""

    # Whether MLIR later reads the item as pipeline text.
    holds_steps: ClassVar[bool] = False
    # Whether that text is wrapped in the operation that it runs on.
    is_wrapped: ClassVar[bool] = False

    def check(self, value: object) -> object:
        """`value` as an instance keeps it. Raises `TypeError` or `ValueError`."""
        if not isinstance(value, str):
            raise wrong_type("a str", value)
        # A subclass of `str`, such as an enum, may print as something else than it holds.
        text = str.__str__(value)
        if re.search("[\ud800-\udfff]", text):
            raise ValueError(f"{text!r} is not UTF-8")
        return text

    def item(self, value: Any) -> str:
        """The text of a checked `value`."""
        return str(value)

    def read(self, item: str) -> object:
        """The value, still to be checked, that `item` stands for in option text."""
        return item

    def quote(self, item: str) -> str:
        return quoted(item)


def plain(value: Any) -> Any:
    """A number or an array of NumPy's as Python's own. Any other `value` stays as it is."""
    return value.tolist() if hasattr(type(value), "tolist") else value


def wrong_type(expected: str, value: object) -> TypeError:
    return TypeError(f"expected {expected}, not {type(value).__name__} {value!r}")


class _Bool(Type):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise wrong_type("a bool", value)
        return value

    def item(self, value: bool) -> str:
        return "true" if value else "false"

    def read(self, item: str) -> bool:
        if item not in ("", "true", "True", "TRUE", "1", "false", "False", "FALSE", "0"):
            raise ValueError(f"{item!r} is not `true` or `false`")
        return item.lower() not in ("false", "0")


@dataclass(frozen=True)
class Integer(Type):
    bits: int
    signed: bool = True

    def check(self, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int):
            raise wrong_type("an int", value)
        least = -(1 << self.bits - 1) if self.signed else 0
        greatest = least + (1 << self.bits) - 1
        if not least <= value <= greatest:
            raise ValueError(f"{value} is not from {least} to {greatest}")
        return int(value)

    def read(self, item: str) -> int:
        return int(item, 8 if re.fullmatch(r"-?0\d+", item) else 0)


@dataclass(frozen=True)
class Real(Type):
    bits: int

    def check(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            raise wrong_type("a float", value)
        try:
            number = self._nearest(float(value))
        except OverflowError:
            raise ValueError(f"{value} is beyond the range of f{self.bits}") from None
        if isinstance(value, int) and number != value:
            raise ValueError(f"f{self.bits} cannot hold {value} exactly")
        # The fewest digits that give the same number, so that an f32 of 0.1 stays 0.1.
        if self.bits == 32 and math.isfinite(number):
            for digits in range(1, 10):
                short = float(f"{number:.{digits}g}")
                if abs(short) < 2.0**128 - 2.0**103 and self._nearest(short) == number:
                    return short
        return number

    def _nearest(self, number: float) -> float:
        form = "<f" if self.bits == 32 else "<d"
        return float(struct.unpack(form, struct.pack(form, number))[0])

    def item(self, value: float) -> str:
        return re.sub(r"e\+?(-?)0*", r"e\1", repr(value)).replace("nan", "NaN")

    def read(self, item: str) -> float:
        return float.fromhex(item) if "x" in item.lower() else float(item)


class _Char(Type):
    def check(self, value: object) -> object:
        text = str(super().check(value))
        if len(text) != 1 or not text.isascii():
            raise ValueError(f"{text!r} is not one ASCII character")
        return text


class _Path(Type):
    def check(self, value: object) -> object:
        return super().check(os.fspath(value) if isinstance(value, os.PathLike) else value)


@dataclass(frozen=True)
class _Member(Type):
    of: type[Enum]

    def check(self, value: object) -> Enum:
        if not isinstance(value, self.of):
            raise wrong_type(f"a {self.of.__name__}", value)
        return value

    def item(self, value: Enum) -> str:
        return str(value.value)

    def read(self, item: str) -> Enum:
        return self.of(item)


BOOL = _Bool()
STRING = Type()
CHAR = _Char()
PATH = _Path()


def item_type(declared: Type | type[Enum]) -> Type:
    return declared if isinstance(declared, Type) else _Member(declared)
