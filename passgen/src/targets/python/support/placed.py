"""Turns the tree of a pipeline into a flat list of passes, which is easy to edit, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from .guests import as_text
from .option_text import read_assignments, unwrapped
from .pipeline_text import Nest, Node, Nodes


@dataclass(frozen=True, eq=False, repr=False)
class PlacedPass:
    """A pass of a `Pipeline`, with the nests that it stands in. `pipeline` puts it back in them."""

    _support: ClassVar[str] = Node._support
    _node: Node
    # From the outermost inwards. Passes stand in one nest if they have the same object here.
    _nests: tuple[Nest, ...]

    @property
    def flag(self) -> str:
        return as_text(self._node).flag

    @property
    def options(self) -> Mapping[str, str]:
        """By flag, the text of each option that is given."""
        given = read_assignments(as_text(self._node).options)
        return {flag: unwrapped(written or "") for flag, written in given}

    @property
    def under(self) -> tuple[str, ...]:
        """The operations between the module and the pass, such as `("gpu.module",)`."""
        return tuple(nest.anchor for nest in self._nests)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, PlacedPass) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"<PlacedPass {self}>"

    def __str__(self) -> str:
        return str(as_tree([self])[0])


def as_list(nodes: Nodes, nests: tuple[Nest, ...] = ()) -> Iterator[PlacedPass]:
    """The passes of `nodes`, which stand in `nests`."""
    for node in nodes:
        if isinstance(node, Nest):
            yield from as_list(node.steps, (*nests, node))
        else:
            yield PlacedPass(node, nests)


def as_tree(passes: Iterable[PlacedPass], depth: int = 0) -> list[Node]:
    """`passes` in their nests, but for the outermost `depth`. Neighbours keep a nest they shared."""

    def nest_id(placed: PlacedPass) -> int | None:
        return id(placed._nests[depth]) if depth < len(placed._nests) else None

    nodes: list[Node] = []
    for nest, group in groupby(passes, nest_id):
        neighbours = list(group)
        if nest is None:
            nodes += (placed._node for placed in neighbours)
        else:
            nodes.append(Nest(neighbours[0].under[depth], as_tree(neighbours, depth + 1)))
    return nodes
