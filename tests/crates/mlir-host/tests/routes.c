/* Adds declared pipelines from C, and prints the manager or the error. */
#include <stdio.h>

#include "Routes.h"
#include "Shrink.h"

static void print(MlirStringRef text, void *unused) {
  (void)unused;
  fwrite(text.data, 1, text.length, stdout);
}

int main(void) {
  MlirContext context = mlirContextCreate();
  MlirPassManager whole = mlirPassManagerCreate(context);
  MlirOpPassManager manager = mlirPassManagerGetAsOpPassManager(whole);
  MlirOpPassManager none = {NULL};
  const char *tags[] = {"f", "g"};

  TestRoutesRouteOptions *options = testRoutesRouteOptionsCreate();
  if (!testAddRoutesRouteWithOptions(manager, options))
    puts(testRoutesLastError());
  if (!testAddShrinkShrink(none))
    puts(testShrinkLastError());
  if (!testRoutesRouteOptionsSetName(options, "z") ||
      !testRoutesRouteOptionsSetTags(options, tags, 2) ||
      !testAddRoutesRouteWithOptions(manager, options) ||
      !testAddShrinkShrink(manager))
    return 1;
  testRoutesRouteOptionsDestroy(options);

  mlirPrintPassPipeline(manager, print, NULL);
  mlirPassManagerDestroy(whole);
  mlirContextDestroy(context);
  return 0;
}
