// Prints whether Rust passes meet conditions that MLIR asserts.
#include "Probe.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;

static std::string printed(const OpPassManager &manager) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  manager.printAsTextualPipeline(stream);
  return text;
}

int main() {
  testRegisterProbePasses();
  OpPassManager manager("func.func");
  if (succeeded(parsePassPipeline("probe-stamp{weight=10}", manager,
                                  llvm::nulls())) ||
      manager.size() != 1)
    return 1;

  // In PassOptions::copyOptionValuesFrom.
  OpPassManager clone(manager);
  llvm::outs() << "a refused pass lists the options of its clone: "
               << (printed(manager) == printed(clone)) << "\n";

  // In MLIRContext::appendDialectRegistry, while passes run.
  DialectRegistry needed;
  manager.getDependentDialects(needed);
  llvm::outs() << "a pass with no dialects adds nothing to a context: "
               << needed.isSubsetOf(DialectRegistry()) << "\n";
}
