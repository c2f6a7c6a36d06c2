"""Puts steps together into a whole pipeline, which can be edited and handed to a `PassManager`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, ClassVar, TypeAlias, TypeVar, overload

from .editing import At, Target, occurrences, placed_in, select, with_options
from .expansion import expand_options
from .guests import OfAnyPackage, adopted
from .item_types import wrong_type
from .operations import ROOT
from .pipeline_text import NAME, Nest, Node, parse_nodes, print_nodes
from .placed import PlacedPass, as_list, as_tree
from .placement import without_wrapper
from .slips import check_name, check_text

_Manager = TypeVar("_Manager")

StepLike: TypeAlias = OfAnyPackage | str
"""What `pipeline` and `nest` take: a pass, a pipeline or a nest of any package, or pipeline text."""


class Pipeline:
    """A whole pipeline, which `pipeline` makes. `str()` gives its text.

    It is an immutable sequence of its passes, those in nests too. Each edit gives a new pipeline.
    An edit names a pass by its flag or its class. If the pass occurs more than once, `at` says
    which: 0 for the first, -1 for the last, or "all".
    """

    _support: ClassVar[str] = Node._support

    def __init__(self, passes: Iterable[PlacedPass], is_expanded: bool) -> None:
        self._nodes = as_tree(passes)
        self._passes = tuple(as_list(self._nodes))
        self._is_expanded = is_expanded

    def add_to(self, manager: _Manager) -> _Manager:
        """Adds the steps to a `PassManager` that runs on modules, and returns the manager."""
        bound: Any = _reading_text(manager, "add")
        # A manager prints as its pipeline.
        if (anchor := re.match(r"(\w+\.[\w.]+)\(", str(manager))) and anchor[1] != ROOT:
            raise ValueError(f"this manager runs on `{anchor[1]}`, not on `{ROOT}`")
        if steps := print_nodes(self._nodes):
            bound.add(steps)
        return manager

    def run(self, manager_class: Any, module: Any) -> None:
        """Runs the steps on `module`, given the class `PassManager` of the module's bindings."""
        parse = _reading_text(manager_class, "parse").parse
        with module.context:
            parse(str(self)).run(module.operation)

    def insert_before(self, target: Target, /, *steps: StepLike, at: At = None) -> Pipeline:
        """The pipeline with `steps` before `target`, in its nest if they can stand there."""
        return self._edited(target, at, lambda old: [*self._beside(old, steps), old])

    def insert_after(self, target: Target, /, *steps: StepLike, at: At = None) -> Pipeline:
        """The pipeline with `steps` after `target`, in its nest if they can stand there."""
        return self._edited(target, at, lambda old: [old, *self._beside(old, steps)])

    def replace(self, target: Target, /, *steps: StepLike, at: At = None) -> Pipeline:
        """The pipeline with `steps` for `target`, in its nest if they can stand there."""
        return self._edited(target, at, lambda old: self._beside(old, steps))

    def drop(self, target: Target, /, *, at: At = None) -> Pipeline:
        """The pipeline without `target`."""
        return self.replace(target, at=at)

    def with_options(self, target: Target, at: At = None, /, **options: object) -> Pipeline:
        """The pipeline in which `target` has these `options`, and its others as before.

        `at` is given by position here, since a pass may have an option of that name.
        """

        def changed(old: PlacedPass) -> Iterator[PlacedPass]:
            node = with_options(old._node, options)
            return as_list(expand_options(node) if self._is_expanded else [node], old._nests)

        return self._edited(target, at, changed)

    def cut_before(self, target: Target, /, *, at: int | None = None) -> Pipeline:
        """The part of the pipeline that runs before `target`."""
        return self[: self.index(target, at=at)]

    def cut_after(self, target: Target, /, *, at: int | None = None) -> Pipeline:
        """The part of the pipeline that ends with `target`."""
        return self[: self.index(target, at=at) + 1]

    def index(self, target: Target, /, *, at: int | None = None) -> int:
        """The position of `target` among the passes."""
        if isinstance(at, str):
            raise wrong_type("the number of one occurrence", at)
        return select(self._passes, target, at)[0]

    def _edited(
        self, target: Target, at: At, edit: Callable[[PlacedPass], Iterable[PlacedPass]]
    ) -> Pipeline:
        chosen = set(select(self._passes, target, at))
        parts = (edit(old) if number in chosen else [old] for number, old in enumerate(self))
        return Pipeline((placed for part in parts for placed in part), self._is_expanded)

    def _beside(self, old: PlacedPass, steps: Sequence[StepLike]) -> Iterator[PlacedPass]:
        for is_whole, neighbours in groupby(steps, _is_for_the_module):
            nodes = as_nodes(neighbours, unwrap=True)
            yield from placed_in(() if is_whole else old._nests, nodes, self._is_expanded)

    def __contains__(self, target: Target) -> bool:
        return bool(occurrences(self._passes, target))

    @overload
    def __getitem__(self, position: int) -> PlacedPass: ...
    @overload
    def __getitem__(self, position: slice) -> Pipeline: ...
    def __getitem__(self, position: int | slice) -> PlacedPass | Pipeline:
        if isinstance(position, slice):
            return Pipeline(self._passes[position], self._is_expanded)
        return self._passes[position]

    def __iter__(self) -> Iterator[PlacedPass]:
        return iter(self._passes)

    def __len__(self) -> int:
        return len(self._passes)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Pipeline) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"pipeline({str(self)!r})"

    def __str__(self) -> str:
        return f"{ROOT}({print_nodes(self._nodes)})"


def _reading_text(manager: Any, method: str) -> Any:
    if not hasattr(manager, method):
        raise TypeError(
            f"{manager!r} has no `{method}`, so it reads no pipeline text: "
            "bind the passes with `passgen generate --emit nanobind`"
        )
    return manager


def _is_placed(step: object) -> bool:
    return hasattr(type(step), "_support") and hasattr(step, "_nests")


def _is_for_the_module(step: object) -> bool:
    """Whether `step` says that it runs on the module itself, wherever it is put."""
    if isinstance(step, str):
        nodes = parse_nodes(step)
        return without_wrapper(nodes) is not nodes
    return _is_placed(step) or hasattr(step, "_nodes")


def as_nodes(steps: Iterable[Any], unwrap: bool = False) -> list[Node]:
    """The nodes of `steps`. With `unwrap`, text may be wrapped as for `--pass-pipeline`."""
    nodes: list[Node] = []
    for is_placed, neighbours in groupby(steps, _is_placed):
        if is_placed:
            nodes += as_tree(PlacedPass(adopted(step._node), step._nests) for step in neighbours)
            continue
        for step in neighbours:
            if isinstance(step, str):
                nodes += without_wrapper(parse_nodes(step)) if unwrap else parse_nodes(step)
            elif hasattr(type(step), "_support"):
                nodes += map(adopted, getattr(step, "_nodes", [step]))
            else:
                raise wrong_type("a pass, a pipeline, a nest or pipeline text", step)
    return nodes


def pipeline(*steps: StepLike, expand: bool = False) -> Pipeline:
    """The pipeline that runs `steps` on a module, each under its anchor.

    A step is a pass, a pipeline, a `nest`, or pipeline text, which stays where it is put. With
    `expand`, declared pipelines are replaced by their steps, and so need not be registered.
    """
    return Pipeline(placed_in((), as_nodes(steps, unwrap=True), expand), expand)


def nest(anchor: str, *steps: StepLike) -> Nest:
    """Runs `steps` on each operation called `anchor`, such as `func.func` or `any`."""
    if not isinstance(anchor, str):
        raise wrong_type("the name of an operation", anchor)
    if not NAME.fullmatch(anchor):
        raise ValueError(f"{anchor!r} is not the name of an operation")
    check_text(anchor)
    check_name(anchor)
    return Nest(anchor, tuple(as_nodes(steps)))
