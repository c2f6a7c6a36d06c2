// The pipelines of the corpus in C++, with their C API.

#include "driver.h"
#include "probes.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Dialect/Bufferization/Pipelines/Passes.h"
#include "mlir/Dialect/GPU/Pipelines/Passes.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

namespace corpus {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "CorpusPasses.h.inc"

#define GEN_PIPELINE_DEFS
#include "CorpusPasses.h.inc"
} // namespace corpus

using namespace corpus;
#include "CorpusPasses.capi.cpp.inc"

void registerCppPasses() {
  registerKnownPasses();
  registerProbesPasses();
}

void registerCppPipelines() { registerCorpusPasses(); }

llvm::LogicalResult buildInCpp(llvm::StringRef flag, llvm::StringRef text,
                               mlir::OpPassManager &manager, Refuse refuse) {
#define PIPELINE(Name, Flag)                                                   \
  if (flag == Flag) {                                                          \
    Name##Options options;                                                     \
    if (llvm::failed(parse##Name##Options(text, options, refuse)))             \
      return llvm::failure();                                                  \
    build##Name(manager, options);                                             \
    return llvm::success();                                                    \
  }
#include "pipelines.inc"
  llvm::report_fatal_error("no pipeline is called " + flag);
}
