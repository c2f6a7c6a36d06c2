// This file runs the command line of mlir-opt for src/opt_main.rs.
#include "bridge.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

bool passgenIsToolOption(MlirStringRef flag) {
  return llvm::cl::getRegisteredOptions().contains(unwrap(flag));
}

bool passgenOptMain(int argc, char **argv, MlirStringRef title,
                    MlirDialectRegistry dialects) {
  DialectRegistry &registry = *unwrap(dialects);
  registerAllDialects(registry);
  registerAllExtensions(registry);
  // gpu-module-to-binary translates to LLVM IR.
  registerAllGPUToLLVMIRTranslations(registry);
  return succeeded(MlirOptMain(argc, argv, unwrap(title), registry));
}
