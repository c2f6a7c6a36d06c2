/* Prints passes as MLIR does, for the C programs that drive every feature. */

#include <mlir-c/Pass.h>
#include <stdio.h>

static MlirContext context;

static void append(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, (FILE *)file);
}

static void showPipeline(MlirPassManager manager) {
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), append,
                        stdout);
  puts("");
  fflush(stdout);
}

/* Frees the pass too. */
static void showPass(MlirPass pass) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, pass);
  showPipeline(manager);
  mlirPassManagerDestroy(manager);
}
