// The same passes as src/lib.rs.
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

struct Idle : PassWrapper<Idle, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Idle)
  StringRef getArgument() const override { return "idle"; }
  void runOnOperation() override {}
};

struct Mark : PassWrapper<Mark, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Mark)
  StringRef getArgument() const override { return "mark"; }
  void runOnOperation() override {
    getOperation()->setAttr("marked", UnitAttr::get(&getContext()));
  }
};

struct Keep : PassWrapper<Keep, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Keep)
  StringRef getArgument() const override { return "keep"; }
  void runOnOperation() override { markAllAnalysesPreserved(); }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Trivial", "1", [] {
            PassRegistration<Idle>();
            PassRegistration<Mark>();
            PassRegistration<Keep>();
          }};
}
