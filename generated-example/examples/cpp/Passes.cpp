// The body of the pass. That of the pipeline is generated from its steps.

#include "Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace trace {
#define GEN_PASS_DEF_STRIPCALLS
#define GEN_PASS_DEF_RELEASE
#include "TracePasses.h.inc"

namespace {
struct StripCalls : impl::StripCallsBase<StripCalls> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([&](mlir::func::CallOp call) {
      if (call.getNumResults() == 0 &&
          llvm::is_contained(callees, call.getCallee())) {
        call.erase();
        ++stripped;
      }
    });
  }
};
} // namespace
} // namespace trace
