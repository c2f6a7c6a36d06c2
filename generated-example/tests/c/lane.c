// Usage: lane FILE WAVE-SIZE. Runs a pass of MLIR's, then one written in Rust.
#include "GPUROCDL.h"
#include "ROCDLExtras.h"

#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>

static MlirPass createAnnotation(uint32_t waveSize) {
  MlirPass pass = {NULL};
  MlirROCDLExtrasRocdlAnnotateLaneIdOptions *options =
      mlirROCDLExtrasRocdlAnnotateLaneIdOptionsCreate();
  if (mlirROCDLExtrasRocdlAnnotateLaneIdOptionsSetWaveSize(options, waveSize))
    pass = mlirCreateROCDLExtrasRocdlAnnotateLaneIdWithOptions(options);
  if (!pass.ptr)
    fprintf(stderr, "error: %s\n", mlirROCDLExtrasLastError());
  mlirROCDLExtrasRocdlAnnotateLaneIdOptionsDestroy(options);
  return pass;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  MlirPass annotation = createAnnotation((uint32_t)atoi(argv[2]));
  MlirDialectRegistry dialects = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(dialects);
  MlirContext context = mlirContextCreateWithRegistry(dialects, true);
  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argv[1]));
  if (mlirModuleIsNull(module) || !annotation.ptr)
    return 1;

  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager kernels = mlirPassManagerGetNestedUnder(
      manager, mlirStringRefCreateFromCString("gpu.module"));
  mlirOpPassManagerAddOwnedPass(kernels,
                                mlirCreateGPUROCDLConvertGpuOpsToROCDLOps());
  mlirOpPassManagerAddOwnedPass(kernels, annotation);
  MlirOperation root = mlirModuleGetOperation(module);
  if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, root)))
    return 1;
  mlirOperationDump(root);
  return 0;
}
