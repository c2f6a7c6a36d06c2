include "mlir/Pass/PassBase.td"
def Peel : Pass<"peel", "scf::ForOp">;
def Outline : Pass<"outline", "::mlir::gpu::LaunchOp">;
def OnKernels : Pass<"on-kernels", "gpu::GPUFuncOp">;
def OnOwn : Pass<"on-own", "toy::FuncOp">;
