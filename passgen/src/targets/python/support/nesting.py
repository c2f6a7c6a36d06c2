"""Puts each step under the anchors that lead to the operation on which it runs."""

from __future__ import annotations

from .guests import as_typed
from .operations import ANY, ROOT, has_own_functions, is_function, is_no_function
from .pipeline_text import Nest, Node, Nodes
from .steps import Step


def path_to(step: Step, here: str) -> tuple[str, ...]:
    """The anchors between the operation `here` and that on which `step` runs."""
    under, name = step._definition.under, type(step).__name__
    if step._definition.is_anchor_unknown and here == ROOT:
        raise ValueError(
            f"the operation that {name} runs on is known only by its C++ class: say where it "
            "stands, with nest(...), or give its ODS file to `passgen generate` with `--known`"
        )
    if under is None or here == ANY:
        return ()
    if here in under:
        return under[under.index(here) + 1 :]
    if under == (ANY,):
        return under if is_no_function(here) else ()
    anchor = under[-1] if under else ROOT
    # A module of any dialect holds what `builtin.module` does, but no kernel is a `func.func`.
    is_at_home = here.endswith(".module") and not (is_function(anchor) and has_own_functions(here))
    if here == ROOT or (under and is_at_home):
        return under
    raise ValueError(
        f"{name} runs on `{anchor}`, not on `{here}`: "
        f"move it out, or write nest({anchor!r}, ...) if `{here}` holds that"
    )


def under_anchors(nodes: Nodes, here: str) -> list[Node]:
    """`nodes` for the operation `here`, each under its anchor. Neighbours share their nests."""
    placed: list[Node] = []
    # The anchor and the steps of each nest that the step before was put in.
    opened: list[tuple[str, list[Node]]] = []
    for node in nodes:
        step = as_typed(node)
        path = path_to(step, here) if step else ()
        # An `any` runs only on operations that suit all of its passes, so it is never shared.
        while opened and (ANY in path or path[: len(opened)] != tuple(dict(opened))):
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
