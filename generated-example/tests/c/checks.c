// Uses and misuses the generated C API. This file is both C99 and C++.
#include "GPU.h"
#include "GPUNVVM.h"
#include "GPUROCDL.h"
#include "GPUSPIRV.h"
#include "GPUXeVM.h"

#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define CONVERT(function) mlirGPUROCDLConvertGpuOpsToROCDLOpsOptions##function
#define ATTACH(function) mlirGPUROCDLGpuROCDLAttachTargetOptions##function

typedef MlirGPUROCDLConvertGpuOpsToROCDLOpsOptions ConvertOptions;
typedef MlirGPUROCDLGpuROCDLAttachTargetOptions AttachOptions;

static const char kernel[] = "gpu.module @kernels {"
                             "  gpu.func @square(%x: memref<8xf32>) kernel {"
                             "    %i = gpu.thread_id x"
                             "    %v = memref.load %x[%i] : memref<8xf32>"
                             "    %square = arith.mulf %v, %v : f32"
                             "    memref.store %square, %x[%i] : memref<8xf32>"
                             "    gpu.return"
                             "  }"
                             "}";

static MlirContext context;
static char text[1 << 14];

static void check(bool holds, const char *condition, int line) {
  if (holds)
    return;
  const char *error = mlirGPUROCDLLastError();
  fprintf(stderr, "line %d: %s\nerror: %s\ntext: %s\n", line, condition,
          error ? error : "none", text);
  exit(1);
}

static bool has(const char *part) { return strstr(text, part) != NULL; }

static bool errorHas(const char *part) {
  const char *error = mlirGPUROCDLLastError();
  return error && strstr(error, part);
}

static void append(MlirStringRef piece, void *unused) {
  (void)unused;
  CHECK(strlen(text) + piece.length < sizeof text);
  if (piece.length)
    strncat(text, piece.data, piece.length);
}

// Leaves the pass in `text`, as MLIR prints it.
static void print(MlirPass pass) {
  CHECK(pass.ptr != NULL);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, pass);
  text[0] = '\0';
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), append,
                        NULL);
  mlirPassManagerDestroy(manager);
}

// Leaves the converted kernel in `text`.
static void convert(const ConvertOptions *options) {
  MlirPass pass = mlirCreateGPUROCDLConvertGpuOpsToROCDLOpsWithOptions(options);
  CHECK(pass.ptr != NULL);
  MlirModule module =
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(kernel));
  MlirOperation root = mlirModuleGetOperation(module);
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirStringRef anchor = mlirStringRefCreateFromCString("gpu.module");
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, anchor),
                                pass);
  CHECK(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, root)));
  text[0] = '\0';
  mlirOperationPrint(root, append, NULL);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

static void registersGroups(void) {
  mlirRegisterGPUXeVMXeGPUBlocking();
  CHECK(mlirGPUXeVMLastError() == NULL);
  mlirRegisterGPUPasses();
  CHECK(mlirGPULastError() == NULL);
  mlirRegisterGPUROCDLPasses();
  mlirRegisterGPUROCDLPasses();
  CHECK(mlirGPUROCDLLastError() == NULL);

  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirStringRef pipeline = mlirStringRefCreateFromCString(
      "builtin.module(xegpu-blocking,rocdl-attach-target{chip=gfx90a})");
  CHECK(mlirLogicalResultIsSuccess(mlirParsePassPipeline(
      mlirPassManagerGetAsOpPassManager(manager), pipeline, append, NULL)));
  mlirPassManagerDestroy(manager);
}

static void createsWithDefaults(void) {
  print(mlirCreateGPUGpuKernelOutliningPass());
  CHECK(has("gpu-kernel-outlining"));
  print(mlirCreateGPUNVVMGpuNVVMAttachTarget());
  CHECK(has("chip=sm_50"));
  print(mlirCreateGPUSPIRVSPIRVUpdateVCEPass());
  CHECK(has("spirv-update-vce"));
  print(mlirCreateGPUXeVMXeGPUPropagateLayout());
  CHECK(has("layout-kind=lane"));
}

static void allowedDialectsLimitTheConversion(void) {
  const char *dialects[] = {"arith", "memref"};
  ConvertOptions *options = CONVERT(Create)();
  CHECK(CONVERT(SetChipset)(options, "gfx942"));

  CHECK(CONVERT(SetAllowedDialects)(options, dialects, 1));
  convert(options);
  CHECK(has("llvm.fmul") && has("memref.store") && !has("llvm.store"));

  CHECK(CONVERT(SetAllowedDialects)(options, dialects, 2));
  convert(options);
  CHECK(has("llvm.fmul") && !has("memref.store") && has("llvm.store"));

  CHECK(CONVERT(SetAllowedDialects)(options, NULL, 0));
  convert(options);
  CHECK(has("llvm.fmul") && !has("memref.store") && has("llvm.store"));
  CONVERT(Destroy)(options);
}

static void setsEveryKindOfValue(void) {
  char chip[] = "gfx90a";
  ConvertOptions *options = CONVERT(Create)();
  CHECK(CONVERT(SetChipset)(options, chip));
  chip[0] = '?';
  CHECK(CONVERT(SetIndexBitwidth)(options, 32));
  CHECK(CONVERT(SetUseBarePtrMemrefCallConv)(options, true));
  CHECK(CONVERT(SetRuntime)(options, MlirGPUROCDLRuntimeHIP));
  MlirPass pass = mlirCreateGPUROCDLConvertGpuOpsToROCDLOpsWithOptions(options);
  CONVERT(Destroy)(options);
  print(pass);
  CHECK(has("chipset=gfx90a") && has("index-bitwidth=32"));
  CHECK(has("use-bare-ptr-memref-call-conv=true") && has("runtime=HIP"));
}

static void refusesNull(void) {
  const char *withNull[] = {"arith", NULL};
  CHECK(!CONVERT(SetChipset)(NULL, "gfx942") && errorHas("are null"));
  CHECK(!mlirCreateGPUROCDLConvertGpuOpsToROCDLOpsWithOptions(NULL).ptr);
  CHECK(errorHas("the options of `convert-gpu-to-rocdl` are null"));
  CONVERT(Destroy)(NULL);

  ConvertOptions *options = CONVERT(Create)();
  CHECK(!CONVERT(SetChipset)(options, NULL) && errorHas("`chipset`"));
  CHECK(!CONVERT(SetAllowedDialects)(options, NULL, 2) && errorHas("null"));
  CHECK(!CONVERT(SetAllowedDialects)(options, withNull, 2));
  CHECK(errorHas("`allowed-dialects`"));
  CONVERT(Destroy)(options);
}

static void refusesBadValuesAndKeepsTheOldOnes(void) {
  const char *notText[] = {"a.bc", "\xff\xfe"};
  AttachOptions *options = ATTACH(Create)();
  CHECK(ATTACH(SetChip)(options, "gfx1100"));
  CHECK(!ATTACH(SetChip)(options, notText[1]) && errorHas("not UTF-8"));
  CHECK(!ATTACH(SetL)(options, notText, 2) && errorHas("not UTF-8"));
  CHECK(!ATTACH(SetO)(options, 4) && errorHas("at most 3"));
  MlirPass pass = mlirCreateGPUROCDLGpuROCDLAttachTargetWithOptions(options);
  CHECK(mlirGPUROCDLLastError() == NULL);
  print(pass);
  CHECK(has("chip=gfx1100") && has("O=2") && !has("a.bc"));

  CHECK(ATTACH(SetFeatures)(options, " padded "));
  CHECK(!mlirCreateGPUROCDLGpuROCDLAttachTargetWithOptions(options).ptr);
  CHECK(errorHas("option `features`") && errorHas("cannot carry"));
  ATTACH(Destroy)(options);

  ConvertOptions *other = CONVERT(Create)();
  CHECK(!CONVERT(SetRuntime)(other, (MlirGPUROCDLRuntime)3));
  CHECK(errorHas("3 is not a value of `Runtime`"));
  CONVERT(Destroy)(other);
}

int main(void) {
  MlirDialectRegistry dialects = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(dialects);
  context = mlirContextCreateWithRegistry(dialects, false);
  mlirDialectRegistryDestroy(dialects);

  registersGroups();
  createsWithDefaults();
  allowedDialectsLimitTheConversion();
  setsEveryKindOfValue();
  refusesNull();
  refusesBadValuesAndKeepsTheOldOnes();

  mlirContextDestroy(context);
  puts("ok");
  return 0;
}
