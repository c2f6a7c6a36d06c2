// Sets an option of each type, and prints what the pass saw or why it failed.
#include "Values.h"

#include <stdio.h>

static void print(MlirStringRef piece, void *unused) {
  (void)unused;
  printf("%.*s", (int)piece.length, piece.length ? piece.data : "");
}

static void check(bool succeeded) {
  if (!succeeded)
    puts(testValuesLastError());
}

static void run(MlirPass pass) {
  check(pass.ptr);
  if (!pass.ptr)
    return;
  MlirContext context = mlirContextCreate();
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, pass);
  mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
  mlirOperationPrint(mlirModuleGetOperation(module), print, NULL);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
}

int main(void) {
  const char *keys[] = {"b", "a", "b"}, *paths[] = {"a b"};
  const int64_t sizes[] = {0, 1, -2};
  const TestValuesTier tiers[] = {TestValuesTierHigh};
  TestValuesShowValuesOptions *values = testValuesShowValuesOptionsCreate();
  check(testValuesShowValuesOptionsSetTiny(values, INT8_MIN));
  check(testValuesShowValuesOptionsSetShort(values, INT16_MIN));
  check(testValuesShowValuesOptionsSetByte(values, UINT8_MAX));
  check(testValuesShowValuesOptionsSetWord(values, UINT16_MAX));
  check(testValuesShowValuesOptionsSetSize(values, (size_t)1 << 32));
  check(testValuesShowValuesOptionsSetRatio(values, 2.5f));
  check(testValuesShowValuesOptionsSetMark(values, 'x'));
  check(testValuesShowValuesOptionsSetMark(values, '\xe9'));
  check(testValuesShowValuesOptionsSetFile(values, "/tmp/x"));
  check(testValuesShowValuesOptionsSetSizes(values, keys, sizes, 3));
  check(testValuesShowValuesOptionsSetTiers(values, tiers, paths, 1));
  check(testValuesShowValuesOptionsSetBody(values, "cse, inline"));
  check(testValuesShowValuesOptionsSetBody(values, "cse,"));
  run(testCreateValuesShowValuesWithOptions(values));
  testValuesShowValuesOptionsDestroy(values);

  TestValuesShowNameOptions *name = testValuesShowNameOptionsCreate();
  check(testValuesShowNameOptionsSetName(name, "a"));
  run(testCreateValuesShowNameWithOptions(name));
  check(testValuesShowNameOptionsSetTimes(name, 0));
  run(testCreateValuesShowNameWithOptions(name));
  testValuesShowNameOptionsDestroy(name);
  return 0;
}
