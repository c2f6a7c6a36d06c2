#include "GPUROCDL.h"

#include <mlir-c/RegisterEverything.h>
#include <stdio.h>

static MlirPass createLowering(const char *chip) {
  const char *dialects[] = {"arith", "memref"};
  MlirPass pass = {NULL};
  MlirGPUROCDLConvertGpuOpsToROCDLOpsOptions *options =
      mlirGPUROCDLConvertGpuOpsToROCDLOpsOptionsCreate();
  if (mlirGPUROCDLConvertGpuOpsToROCDLOpsOptionsSetChipset(options, chip) &&
      mlirGPUROCDLConvertGpuOpsToROCDLOpsOptionsSetAllowedDialects(options,
                                                                   dialects, 2))
    pass = mlirCreateGPUROCDLConvertGpuOpsToROCDLOpsWithOptions(options);
  if (!pass.ptr)
    fprintf(stderr, "error: %s\n", mlirGPUROCDLLastError());
  mlirGPUROCDLConvertGpuOpsToROCDLOpsOptionsDestroy(options);
  return pass;
}

int main(int argc, char **argv) {
  MlirDialectRegistry dialects = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(dialects);
  MlirContext context = mlirContextCreateWithRegistry(dialects, true);
  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argc > 1 ? argv[1] : "-"));
  MlirPass pass = createLowering("gfx942");
  if (mlirModuleIsNull(module) || !pass.ptr)
    return 1;

  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager kernels = mlirPassManagerGetNestedUnder(
      manager, mlirStringRefCreateFromCString("gpu.module"));
  mlirOpPassManagerAddOwnedPass(kernels, pass);
  MlirOperation root = mlirModuleGetOperation(module);
  if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, root)))
    return 1;
  mlirOperationDump(root);
  return 0;
}
