// Uses MLIR's own C functions for GPU passes together with the generated ones.
#include "GPU.h"
#include "GPUNVVM.h"

#include <mlir-c/Dialect/GPU.h>
#include <stdio.h>

static void print(MlirStringRef piece, void *unused) {
  (void)unused;
  printf("%.*s", (int)piece.length, piece.length ? piece.data : "");
}

int main(void) {
  mlirRegisterGPUPasses();
  mlirRegisterGPUNVVMPasses();
  MlirPassManager manager = mlirPassManagerCreate(mlirContextCreate());
  mlirPassManagerAddOwnedPass(manager, mlirCreateGPUGpuNVVMAttachTarget());
  mlirPassManagerAddOwnedPass(manager, mlirCreateGPUGpuKernelOutliningPass());
  mlirPassManagerAddOwnedPass(manager, mlirCreateGPUNVVMGpuNVVMAttachTarget());
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), print,
                        NULL);
  return 0;
}
