"""The logic behind the passes and pipelines that the package around this one declares.

A value goes one way. Its option's `Type` checks it and turns it into *items*, which are plain
texts: one for a plain option, any number for a list, keys and values by turns for a map. The items
are then quoted for MLIR's parser, and `pipeline` puts the steps under their anchors.

Imports go one way too. A module imports only from those before it here:

- Text: `option_text`, `slips`, `quoting`, `pipeline_text`.
- Values: `hints`, `deprecation`, `enums`, `item_types`, `options`.
- Steps: `declared`, `steps`, `guests`, `operations`, `nesting`, `placement`, `expansion`.
- Pipelines: `placed`, `editing`, `pipelines`, `pipeline_types`.

Another generated package calls `expand_pipelines` and `with_options`, and reads `ANCHORS`, for the
steps that it has taken from this one.
"""

from .declared import Call, Held, Hook, Refusal, Values, truth, when
from .editing import with_options
from .enums import Enum, history
from .expansion import expand_pipelines
from .hints import Bool, Float, Int, List, Map, Path, Str
from .item_types import BOOL, CHAR, PATH, STRING, Integer, Real, Type
from .operations import ANCHORS, OPEN_DIALECTS, OPERATIONS, Operation
from .options import REQUIRED, former, option
from .pipeline_text import Nest, Node, Nodes
from .pipeline_types import PIPELINE, PIPELINE_TEXT, WRAPPED_PIPELINE
from .pipelines import Pipeline, StepLike, nest, pipeline
from .placed import PlacedPass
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
    "PlacedPass",
    "Real",
    "Refusal",
    "Step",
    "StepLike",
    "Str",
    "Type",
    "Values",
    "expand_pipelines",
    "former",
    "history",
    "nest",
    "option",
    "pipeline",
    "truth",
    "when",
    "with_options",
]
