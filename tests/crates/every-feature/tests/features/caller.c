/* Calls every kind of generated function, and prints what came of it. */

#include <stdio.h>

#include "Awkward.h"
#include "Demo.h"
#include "Empty.h"
#include "Types.h"
#include "show.h"

/* Headers can be included twice, and together though they share an enum. */
#include "Demo.h"

static void show(MlirPass pass) {
  if (pass.ptr)
    showPass(pass);
  else
    printf("no pass: %s\n", mlirTypesLastError());
}

static void set(bool done) {
  if (!done || mlirTypesLastError())
    printf("not set: %s\n", mlirTypesLastError());
}

static void plain(void) {
  MlirTypesPlainOptions *it = mlirTypesPlainOptionsCreate();
  set(mlirTypesPlainOptionsSetABool(it, false));
  set(mlirTypesPlainOptionsSetAI32(it, -32));
  set(mlirTypesPlainOptionsSetAI64(it, INT64_MAX));
  set(mlirTypesPlainOptionsSetAU32(it, 32));
  set(mlirTypesPlainOptionsSetAU64(it, UINT64_MAX));
  set(mlirTypesPlainOptionsSetAF64(it, 0.1));
  set(mlirTypesPlainOptionsSetAString(it, "text"));
  set(mlirTypesPlainOptionsSetAEnum(it, MlirTypesRoundingDown));
  set(mlirTypesPlainOptionsSetACustom(it, "1.2.3.4"));

  set(mlirTypesPlainOptionsSetAString(it, NULL));
  set(mlirTypesPlainOptionsSetAString(it, "\xff"));
  set(mlirTypesPlainOptionsSetACustom(it, "nowhere"));
  set(mlirTypesPlainOptionsSetABool(NULL, true));
  show(mlirCreateTypesPlainWithOptions(it));
  show(mlirCreateTypesPlainWithOptions(NULL));
  mlirTypesPlainOptionsDestroy(it);
  mlirTypesPlainOptionsDestroy(NULL);
}

static const bool bools[] = {false, true};
static const int32_t i32s[] = {-1, 2};
static const int64_t i64s[] = {INT64_MIN, 3};
static const uint32_t u32s[] = {UINT32_MAX, 4};
static const uint64_t u64s[] = {UINT64_MAX, 5};
static const double f64s[] = {0.5, 1e300};
static const char *const addresses[] = {"1.1.1.1", "2.2.2.2"};
static const MlirTypesRounding enums[] = {MlirTypesRoundingUp,
                                          MlirTypesRoundingNearest};

static void optional(void) {
  MlirTypesOptionalOptions *it = mlirTypesOptionalOptionsCreate();
  set(mlirTypesOptionalOptionsSetABool(it, bools));
  set(mlirTypesOptionalOptionsSetAI32(it, i32s));
  set(mlirTypesOptionalOptionsSetAI64(it, i64s));
  set(mlirTypesOptionalOptionsSetAU32(it, u32s));
  set(mlirTypesOptionalOptionsSetAU64(it, u64s));
  set(mlirTypesOptionalOptionsSetAF64(it, f64s));
  set(mlirTypesOptionalOptionsSetAString(it, "text"));
  set(mlirTypesOptionalOptionsSetAEnum(it, enums));
  set(mlirTypesOptionalOptionsSetACustom(it, addresses[0]));
  set(mlirTypesOptionalOptionsSetAI32(it, NULL));
  set(mlirTypesOptionalOptionsSetPreset(it, NULL));
  show(mlirCreateTypesOptionalWithOptions(it));
  mlirTypesOptionalOptionsDestroy(it);
}

static void lists(void) {
  MlirTypesListsOptions *it = mlirTypesListsOptionsCreate();
  set(mlirTypesListsOptionsSetABool(it, bools, 2));
  set(mlirTypesListsOptionsSetAI32(it, i32s, 2));
  set(mlirTypesListsOptionsSetAI64(it, i64s, 2));
  set(mlirTypesListsOptionsSetAU32(it, u32s, 2));
  set(mlirTypesListsOptionsSetAU64(it, u64s, 2));
  set(mlirTypesListsOptionsSetAF64(it, f64s, 2));
  set(mlirTypesListsOptionsSetAString(it, NULL, 0));
  set(mlirTypesListsOptionsSetAEnum(it, enums, 2));
  set(mlirTypesListsOptionsSetACustom(it, addresses, 2));
  set(mlirTypesListsOptionsSetAI32(it, NULL, 2));
  show(mlirCreateTypesListsWithOptions(it));
  mlirTypesListsOptionsDestroy(it);
}

static void registered(void) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirRegisterEmptyPasses();
  mlirRegisterDemoPasses();
  mlirRegisterTypesImplied();
  set(true);
  mlirOpPassManagerAddPipeline(
      mlirPassManagerGetAsOpPassManager(manager),
      mlirStringRefCreateFromCString("count-ops{level=1},implied{a-u64=1}"),
      append, stdout);
  showPipeline(manager);
  mlirPassManagerDestroy(manager);
}

#ifdef OLD_NAMES
static void oldNames(void) {
  MlirLegacyTallyOpsOptions *it = mlirLegacyTallyOpsOptionsCreate();
  set(mlirLegacyCountOpsOptionsSetWeight(it, 2));
  set(mlirDemoCountOpsOptionsSetFactor(it, 10));
  set(mlirPastCountOpsOptionsSetRounding(it, MlirPastRoundingCeiling) &&
      !mlirPastLastError());
  set(mlirDemoCountOpsOptionsSetUnit(it, "op"));
  show(mlirCreateDemoTallyOpsWithOptions(it));
  show(mlirCreateDemoIdle());
  mlirDemoCountOpsOptionsDestroy(it);
}
#endif

int main(void) {
  context = mlirContextCreateWithThreading(false);
  plain();
  optional();
  lists();
  registered();
#ifdef OLD_NAMES
  oldNames();
#endif
  mlirContextDestroy(context);
  return 0;
}
