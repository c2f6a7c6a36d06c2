"""Parses pipeline text into a tree of nodes, and prints such a tree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from .option_text import SPACE, block_end
from .slips import check_name, check_options, check_text

MOST_DEPTH = 128
NAME = re.compile(f"[^,(){{}}{SPACE}]+")


class Node:
    """One step in the tree of a pipeline."""

    # The name of this support package, by which another generated package finds it.
    _support: ClassVar[str] = __name__.rpartition(".")[0]


Nodes: TypeAlias = Sequence[Node]


@dataclass(frozen=True)
class Raw(Node):
    """A step that is known only as text."""

    flag: str
    options: str

    def __str__(self) -> str:
        return f"{self.flag}{{{self.options}}}" if self.options else self.flag


@dataclass(frozen=True)
class Nest(Node):
    """Steps that run on each operation of one name. `nest` makes one."""

    anchor: str
    steps: Nodes

    def __str__(self) -> str:
        # MLIR refuses a nest with no step.
        steps = print_nodes(self.steps)
        return f"{self.anchor}({steps})" if steps else ""


def print_nodes(nodes: Nodes) -> str:
    return ",".join(filter(None, map(str, nodes)))


def parse_nodes(text: str) -> list[Node]:
    check_text(text)
    steps, rest = _parse_steps(text, 0)
    if rest:
        raise ValueError(f"expected `,` before {rest!r} in {text!r}")
    return steps


def _parse_steps(text: str, depth: int) -> tuple[list[Node], str]:
    """The steps with which `text` starts, and the text after them."""
    if depth > MOST_DEPTH:
        raise ValueError(f"pipelines nest at most {MOST_DEPTH} deep")
    steps: list[Node] = []
    text = text.lstrip(SPACE)
    while steps or text[:1] not in ("", ")"):
        if not (name := NAME.match(text)):
            raise ValueError(f"expected a pass or an operation name at {text!r}")
        check_name(name[0])
        text = text[name.end() :].lstrip(SPACE)
        if text.startswith("("):
            inner, text = _parse_steps(text[1:], depth + 1)
            if not text.startswith(")"):
                raise ValueError(f"unclosed `{name[0]}(`")
            steps.append(Nest(name[0], tuple(inner)))
            text = text[1:]
        else:
            end = block_end(text) if text.startswith("{") else -1
            options = text[1:end] if end > 0 else ""
            check_options(name[0], options)
            steps.append(Raw(name[0], options))
            text = text[end + 1 :]
        text = text.lstrip(SPACE)
        if not text.startswith(","):
            break
        text = text[1:].lstrip(SPACE)
    return steps, text
