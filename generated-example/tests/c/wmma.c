#include "WMMA.h"

#include <mlir-c/RegisterEverything.h>
#include <stdio.h>

int main(int argc, char **argv) {
  MlirWMMAConvertGpuToAMDGPUOptions *options =
      mlirWMMAConvertGpuToAMDGPUOptionsCreate();
  if (argc != 2 || mlirWMMAConvertGpuToAMDGPUOptionsSetWarpSize(options, 48))
    return 1;
  puts(mlirWMMALastError());
  if (!mlirWMMAConvertGpuToAMDGPUOptionsSetWarpSize(options, 64))
    return 1;
  MlirPass pass = mlirCreateWMMAConvertGpuToAMDGPUWithOptions(options);
  mlirWMMAConvertGpuToAMDGPUOptionsDestroy(options);

  MlirDialectRegistry dialects = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(dialects);
  MlirContext context = mlirContextCreateWithRegistry(dialects, true);
  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argv[1]));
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
