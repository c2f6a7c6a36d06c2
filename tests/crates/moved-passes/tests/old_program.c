// Written against MLIR 22's own header, before the passes moved.
#include <mlir-c/Dialect/GPU.h>
#include <stdio.h>

static void print(MlirStringRef piece, void *unused) {
  (void)unused;
  printf("%.*s", (int)piece.length, piece.length ? piece.data : "");
}

// MLIR 22 lacks the new options of these two, so they are only linked.
MlirPass (*linked[])(void) = {mlirCreateGPUGpuNVVMAttachTarget,
                              mlirCreateGPUGpuROCDLAttachTarget};

int main(void) {
  MlirPassManager manager = mlirPassManagerCreate(mlirContextCreate());
  mlirPassManagerAddOwnedPass(manager, mlirCreateGPUGpuXeVMAttachTarget());
  mlirPassManagerAddOwnedPass(manager, mlirCreateGPUGpuSPIRVAttachTarget());
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), print,
                        NULL);
  return 0;
}
