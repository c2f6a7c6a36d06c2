// The options, create, build and register functions of passes.toml.

#ifndef TRACE_PASSES_H
#define TRACE_PASSES_H

#include "mlir/Pass/Pass.h"

namespace trace {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "TracePasses.h.inc"
} // namespace trace

#endif // TRACE_PASSES_H
