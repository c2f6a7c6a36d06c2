"""Takes in the steps of another generated package, which has its own copy of every class here."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, runtime_checkable

from .pipeline_text import Nest, Node, Raw
from .steps import Step


@runtime_checkable
class OfAnyPackage(Protocol):
    """A pass, a pipeline or a nest, from this generated package or another."""

    _support: ClassVar[str]


@dataclass(frozen=True)
class Guest(Raw):
    """A pass or a pipeline of another package, which alone can expand it or check its options."""

    original: Any

    @property
    def home(self) -> Any:
        """The support package of `original`."""
        return sys.modules[self.original._support]


def adopted(node: Any) -> Node:
    """`node`, which may be another package's, in the classes of this one."""
    if isinstance(node, Node):
        return node
    if hasattr(node, "_definition"):
        return Guest(node._definition.flag, node._options_text, node)
    if hasattr(node, "anchor"):
        return Nest(node.anchor, tuple(map(adopted, node.steps)))
    if hasattr(node, "original"):
        return adopted(node.original)
    return Guest(node.flag, node.options, node)


def as_typed(node: Node) -> Step | None:
    """The instance of a generated class that `node` is, if it is one."""
    original: Any = node.original if isinstance(node, Guest) else node
    return original if hasattr(original, "_definition") else None


def as_text(node: Node) -> Raw:
    """The flag and the option text of a pass."""
    if isinstance(node, Step):
        return Raw(node._definition.flag, node._options_text)
    assert isinstance(node, Raw)
    return node
