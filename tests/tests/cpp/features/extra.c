/* Prints and runs the pipeline in its argument. With none, sets options that
 * only C++ has a type for. */

#include <stdio.h>

#include "Awkward.h"
#include "Demo.h"
#include "Extra.h"
#include "Types.h"

static MlirContext context;

static void append(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, (FILE *)file);
}

static void print(MlirPassManager manager) {
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), append,
                        stdout);
  puts("");
  fflush(stdout);
}

static void show(MlirPass pass) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, pass);
  print(manager);
  mlirPassManagerDestroy(manager);
}

static void set(bool done) {
  if (!done || mlirExtraLastError())
    printf("not set: %s\n", mlirExtraLastError());
}

static void ownTypes(void) {
  const char *grids[] = {"2x3", "4x5"};
  const uint64_t sizes[] = {7, 10};
  MlirExtraOwnTypesOptions *it = mlirExtraOwnTypesOptionsCreate();
  show(mlirCreateExtraOwnTypesWithOptions(it));
  set(mlirExtraOwnTypesOptionsSetGrid(it, "8x2"));
  set(mlirExtraOwnTypesOptionsSetGrid(it, "1x1"));
  set(mlirExtraOwnTypesOptionsSetGrid(it, "round"));
  set(mlirExtraOwnTypesOptionsSetGrids(it, grids, 2));
  set(mlirExtraOwnTypesOptionsSetSpare(it, "6x7"));
  set(mlirExtraOwnTypesOptionsSetSide(it, MlirExtraSideLeft));
  set(mlirExtraOwnTypesOptionsSetSide(it, (MlirExtraSide)2));
  set(mlirExtraOwnTypesOptionsSetSize(it, &sizes[0]));
  set(mlirExtraOwnTypesOptionsSetSize(it, &sizes[1]));
  set(mlirExtraOwnTypesOptionsSetSteps(it, NULL, 0));
  show(mlirCreateExtraOwnTypesWithOptions(it));
  set(mlirExtraOwnTypesOptionsSetSize(it, NULL));
  set(mlirExtraOwnTypesOptionsSetSpare(it, NULL));
  show(mlirCreateExtraOwnTypesWithOptions(it));
  mlirExtraOwnTypesOptionsDestroy(it);
}

static void byHand(void) {
  const char *labels[] = {"a,b", "", "c}", "it's"};
  MlirExtraByHandPassOptions *it = mlirExtraByHandPassOptionsCreate();
  set(mlirExtraByHandPassOptionsSetLabel(it, "say \"{x}\""));
  set(mlirExtraByHandPassOptionsSetLabel(it, " padded "));
  set(mlirExtraByHandPassOptionsSetLabel(it, "\"'"));
  set(mlirExtraByHandPassOptionsSetLabels(it, labels, 4));
  set(mlirExtraByHandPassOptionsSetRatio(it, 0.25));
  set(mlirExtraByHandPassOptionsSetSide(it, NULL));
  show(mlirCreateExtraByHandPassWithOptions(it));
  mlirExtraByHandPassOptionsDestroy(it);
}

static bool run(const char *pipeline) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  mlirRegisterAwkwardPasses();
  mlirRegisterDemoPasses();
  mlirRegisterDemoPasses();
  mlirRegisterExtraPasses();
  mlirRegisterTypesPasses();
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager),
          mlirStringRefCreateFromCString(pipeline), append, stderr)))
    return false;
  print(manager);
  return mlirLogicalResultIsSuccess(
      mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
}

int main(int argc, char **argv) {
  context = mlirContextCreateWithThreading(false);
  if (argc > 1)
    return !run(argv[1]);
  ownTypes();
  byHand();
  mlirContextDestroy(context);
  return 0;
}
