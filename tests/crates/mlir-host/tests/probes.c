// Creates, registers and runs Rust passes, and prints what came of each step.
#include "Probe.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>

static MlirContext context;

static MlirStringRef text(const char *string) {
  return mlirStringRefCreateFromCString(string);
}

static void print(MlirStringRef piece, void *unused) {
  (void)unused;
  printf("%.*s", (int)piece.length, piece.length ? piece.data : "");
}

static MlirLogicalResult report(MlirDiagnostic diagnostic, void *unused) {
  mlirDiagnosticPrint(diagnostic, print, unused);
  puts("");
  return mlirLogicalResultSuccess();
}

// Runs `pass`, unless it is null, and then `pipeline` on two functions.
static void run(MlirPass pass, const char *pipeline) {
  MlirModule module = mlirModuleCreateParse(
      context, text("func.func private @f() func.func private @g()"));
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager functions =
      mlirPassManagerGetNestedUnder(manager, text("func.func"));
  if (pass.ptr)
    mlirOpPassManagerAddOwnedPass(functions, pass);
  mlirOpPassManagerAddPipeline(functions, text(pipeline), print, NULL);
  if (mlirLogicalResultIsSuccess(
          mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))))
    mlirOperationPrint(mlirBlockGetFirstOperation(mlirModuleGetBody(module)),
                       print, NULL);
  puts(".");
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

int main(void) {
  MlirDialectRegistry dialects = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(dialects);
  context = mlirContextCreateWithRegistry(dialects, true);
  mlirDialectRegistryDestroy(dialects);
  mlirContextAttachDiagnosticHandler(context, report, NULL, NULL);
  testRegisterProbePasses();

  const int32_t limit = -2;
  TestProbeProbeStampOptions *options = testProbeProbeStampOptionsCreate();
  if (!testProbeProbeStampOptionsSetLabel(options, "typed") ||
      !testProbeProbeStampOptionsSetInk(options, TestProbeInkRed) ||
      !testProbeProbeStampOptionsSetLimit(options, &limit) ||
      !testProbeProbeStampOptionsSetScale(options, 0.25))
    puts(testProbeLastError());
  run(testCreateProbeProbeStampWithOptions(options), "cse");
  testProbeProbeStampOptionsDestroy(options);

  const MlirPass none = {NULL};
  run(none, "probe-stamp{label=parsed}");
  mlirContextEnableMultithreading(context, false);
  run(none, "probe-mishap{how=panic}");

  testRegisterProbeProbeStamp();
  puts(testProbeLastError());
  mlirContextDestroy(context);
  return 0;
}
