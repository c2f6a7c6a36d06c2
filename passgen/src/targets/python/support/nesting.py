"""Puts each step under the anchors that lead to the operation on which it runs."""

from __future__ import annotations

from .pipeline_text import Nest, Node, Nodes
from .steps import Step

ROOT = "builtin.module"
_ANY = "any"


def _path(step: Step, here: str) -> tuple[str, ...]:
    """The anchors between the operation `here` and that on which `step` runs."""
    under = step._definition.under
    if under is None or here == _ANY:
        return ()
    if here in under:
        return under[under.index(here) + 1 :]
    # A module of any dialect holds what `builtin.module` does. Other operations are unknown.
    if here == ROOT or (under and here.endswith(".module")):
        return under
    if under == (_ANY,):
        return ()
    anchor = under[-1] if under else ROOT
    raise ValueError(
        f"{type(step).__name__} runs on `{anchor}`, not on `{here}`: "
        f"move it out, or write nest({anchor!r}, ...) if `{here}` holds that"
    )


def under_anchors(nodes: Nodes, here: str) -> list[Node]:
    """`nodes` for the operation `here`, each under its anchor. Neighbours share their nests."""
    placed: list[Node] = []
    # The anchor and the steps of each nest that the step before was put in.
    opened: list[tuple[str, list[Node]]] = []
    for node in nodes:
        path = _path(node, here) if isinstance(node, Step) else ()
        # An `any` runs only on operations that suit all of its passes, so it is never shared.
        while opened and (_ANY in path or path[: len(opened)] != tuple(dict(opened))):
            opened.pop()
        for anchor in path[len(opened) :]:
            inner: list[Node] = []
            (opened[-1][1] if opened else placed).append(Nest(anchor, inner))
            opened.append((anchor, inner))
        target = opened[-1][1] if opened else placed
        if isinstance(node, Nest):
            target.append(Nest(node.anchor, under_anchors(node.steps, node.anchor)))
        else:
            target.append(node)
    return placed
