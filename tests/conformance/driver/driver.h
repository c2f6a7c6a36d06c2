// What the driver calls of the corpus.
#pragma once

#include "mlir-c/Pass.h"
#include "mlir/Pass/PassManager.h"

using Refuse = llvm::function_ref<llvm::LogicalResult(const llvm::Twine &)>;

void registerCppPasses();
void registerCppPipelines();

// Calls `build<Name>` with the options in `text`.
llvm::LogicalResult buildInCpp(llvm::StringRef flag, llvm::StringRef text,
                               mlir::OpPassManager &manager, Refuse refuse);

extern "C" {
void rustRegisterInRustPasses();
void rustRegisterCorpusPasses();

// The test writes these in C. Each adds the case that has this `number`, and
// returns null or the reason why it could not.
const char *mlirAddCase(int number, MlirOpPassManager manager);
const char *rustAddCase(int number, MlirOpPassManager manager);
}
