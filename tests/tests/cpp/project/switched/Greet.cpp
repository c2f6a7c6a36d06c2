#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#define GEN_PASS_DECL
#define GEN_PASS_DEF_GREET
#define GEN_PASS_REGISTRATION
#include "Passes.h.inc"

struct Greet : impl::GreetBase<Greet> {
  using Base::Base;
  void runOnOperation() override { llvm::errs() << word << "\n"; }
};

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Switched", "1", registerDemoPasses};
}
