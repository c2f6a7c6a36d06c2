"""Puts steps together into a whole pipeline, and hands that to a `PassManager`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

from .expansion import expand_pipelines
from .item_types import wrong_type
from .nesting import under_anchors
from .operations import ROOT
from .pipeline_text import NAME, Nest, Node, Nodes, parse_nodes, print_nodes
from .placement import check_placement, without_wrapper
from .slips import check_name, check_text
from .steps import Step

_Manager = TypeVar("_Manager")


class Pipeline:
    """A whole pipeline, which `pipeline` makes. `str()` gives its text."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes

    def add_to(self, manager: _Manager) -> _Manager:
        """Adds the steps to a `PassManager` that runs on modules, and returns the manager."""
        bound: Any = manager
        # A manager prints as its pipeline.
        if (anchor := re.match(r"(\w+\.[\w.]+)\(", str(manager))) and anchor[1] != ROOT:
            raise ValueError(f"this manager runs on `{anchor[1]}`, not on `{ROOT}`")
        if steps := print_nodes(self._nodes):
            bound.add(steps)
        return manager

    def run(self, manager_class: Any, module: Any) -> None:
        """Runs the steps on `module`, given the class `PassManager` of the module's bindings."""
        with module.context:
            manager_class.parse(str(self)).run(module.operation)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Pipeline) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"pipeline({str(self)!r})"

    def __str__(self) -> str:
        return f"{ROOT}({print_nodes(self._nodes)})"


Steps: TypeAlias = Step | Pipeline | Nest | str


def as_nodes(steps: Sequence[object]) -> list[Node]:
    nodes: list[Node] = []
    for step in steps:
        if isinstance(step, str):
            nodes += parse_nodes(step)
        elif isinstance(step, Pipeline):
            nodes += step._nodes
        elif isinstance(step, (Step, Nest)):
            nodes.append(step)
        else:
            raise wrong_type("a pass, a pipeline, a nest or pipeline text", step)
    return nodes


def pipeline(*steps: Steps, expand: bool = False) -> Pipeline:
    """The pipeline that runs `steps` on a module, each under its anchor.

    A step is a pass, a pipeline, a `nest`, or pipeline text, which stays where it is put. With
    `expand`, declared pipelines are replaced by their steps, and so need not be registered.
    """
    nodes: list[Node] = []
    for step in steps:
        found = as_nodes([step])
        nodes += without_wrapper(found) if isinstance(step, str) else found
    placed = under_anchors(nodes, ROOT)
    check_placement(placed, ROOT)
    return Pipeline(expand_pipelines(placed) if expand else placed)


def nest(anchor: str, *steps: Steps) -> Nest:
    """Runs `steps` on each operation called `anchor`, such as `func.func` or `any`."""
    if not isinstance(anchor, str):
        raise wrong_type("the name of an operation", anchor)
    if not NAME.fullmatch(anchor):
        raise ValueError(f"{anchor!r} is not the name of an operation")
    check_text(anchor)
    check_name(anchor)
    return Nest(anchor, tuple(as_nodes(steps)))
