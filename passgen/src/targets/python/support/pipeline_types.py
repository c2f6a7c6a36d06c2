"""Adds the types of options that hold steps, and so take whatever `pipeline` takes."""

from __future__ import annotations

from .item_types import Type
from .option_text import quoted, unwrapped
from .pipeline_text import parse_nodes, print_nodes
from .pipelines import as_nodes


class _PipelineText(Type):
    """Text that MLIR later reads as steps."""

    holds_steps = True

    def check(self, value: object) -> object:
        return super().check(value if isinstance(value, str) else print_nodes(as_nodes([value])))


class _WrappedPipeline(_PipelineText):
    """An `OpPassManager` of MLIR's, such as `func.func(cse)`."""

    is_wrapped = True


class _Pipeline(_PipelineText):
    """The type `pipeline`, whose text is parsed at once and printed in its plain form."""

    def check(self, value: object) -> object:
        return print_nodes(parse_nodes(str(super().check(value))))

    def quote(self, item: str) -> str:
        braced = "{" + item + "}"
        return braced if unwrapped(braced) == item else quoted(item)


PIPELINE = _Pipeline()
PIPELINE_TEXT = _PipelineText()
WRAPPED_PIPELINE = _WrappedPipeline()
