"""The logic behind the passes and pipelines that the package around this one declares.

A value goes one way. Its option's `Type` checks it and turns it into *items*, which are plain
texts: one for a plain option, any number for a list, keys and values by turns for a map. The items
are then quoted for MLIR's parser, and `pipeline` puts the steps under their anchors.

Imports go one way too. A module imports only from those before it here:

- Text: `option_text`, `slips`, `quoting`, `pipeline_text`.
- Values: `hints`, `deprecation`, `enums`, `item_types`, `options`.
- Steps: `declared`, `steps`, `operations`, `nesting`, `placement`, `expansion`, `pipelines`,
  `pipeline_types`.
"""

from .declared import Call, Held, Hook, Refusal, Values, truth, when
from .enums import Enum, history
from .hints import Bool, Float, Int, List, Map, Path, Str
from .item_types import BOOL, CHAR, PATH, STRING, Integer, Real, Type
from .operations import ANCHORS, OPEN_DIALECTS, OPERATIONS, Operation
from .options import REQUIRED, former, option
from .pipeline_text import Nest, Node, Nodes
from .pipeline_types import PIPELINE, PIPELINE_TEXT, WRAPPED_PIPELINE
from .pipelines import Pipeline, Steps, nest, pipeline
from .steps import Former, Step

__all__ = [
    "ANCHORS",
    "BOOL",
    "CHAR",
    "OPEN_DIALECTS",
    "OPERATIONS",
    "PATH",
    "PIPELINE",
    "PIPELINE_TEXT",
    "REQUIRED",
    "STRING",
    "WRAPPED_PIPELINE",
    "Bool",
    "Call",
    "Enum",
    "Float",
    "Former",
    "Held",
    "Hook",
    "Int",
    "Integer",
    "List",
    "Map",
    "Nest",
    "Node",
    "Nodes",
    "Operation",
    "Path",
    "Pipeline",
    "Real",
    "Refusal",
    "Step",
    "Steps",
    "Str",
    "Type",
    "Values",
    "former",
    "history",
    "nest",
    "option",
    "pipeline",
    "truth",
    "when",
]
