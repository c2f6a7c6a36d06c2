#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "StepsPasses.h.inc"

// The C API must not depend on any help text either.
#include "StepsPasses.capi.cpp.inc"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Steps", "1", mlirRegisterStepsPasses};
}
