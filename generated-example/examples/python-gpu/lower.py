"""Compiles the kernels of a file to PTX, with an edited copy of MLIR's own NVVM pipeline."""

import argparse
import pathlib

from mlir.dialects import gpu
from mlir.ir import Context, Module
from mlir.passmanager import PassManager
from passes import (
    GpuKernelOutlining,
    GpuLaunchSinkIndexComputations,
    GpuLowerToNvvmPipeline,
    GpuModuleToBinary,
    NvvmAttachTarget,
    Pipeline,
    pipeline,
)


def lowering(chip: str) -> Pipeline:
    # MLIR builds its pipeline in C++, and a pass manager prints the steps that came of that.
    named = pipeline(GpuLowerToNvvmPipeline(cubin_format="isa"))
    steps = pipeline(str(PassManager.parse(str(named))))
    return (
        steps.insert_before(GpuKernelOutlining, GpuLaunchSinkIndexComputations())
        .with_options(NvvmAttachTarget, chip=chip, features="+ptx80")
        .cut_after(GpuModuleToBinary)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=pathlib.Path)
    parser.add_argument("--chip", default="sm_80")
    arguments = parser.parse_args()

    with Context():
        module = Module.parse(arguments.file.read_text())
        lowering(arguments.chip).run(PassManager, module)
        for operation in module.body.operations:
            if isinstance(operation, gpu.BinaryOp):
                # The bindings have no stub for this class.
                compiled = gpu.ObjectAttr(operation.objects[0])  # type: ignore[attr-defined]
                print(compiled.object.decode().rstrip("\0"))


if __name__ == "__main__":
    main()
