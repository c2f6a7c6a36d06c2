// Prints the interface of a pass.

#include "mlir/Pass/Pass.h"

template <typename PassT> void describe() {
  PassT pass;
  mlir::DialectRegistry registry;
  pass.getDependentDialects(registry);
  llvm::outs() << "pass " << pass.getName() << " on "
               << pass.getOpName().value_or("any") << " needs";
  for (llvm::StringRef dialect : registry.getDialectNames())
    llvm::outs() << " " << dialect;
  llvm::outs() << ": ";
  pass.printAsTextualPipeline(llvm::outs());
  llvm::outs() << "\n";
  auto create = [] { return std::make_unique<PassT>(); };
  mlir::PassInfo(pass.getArgument(), "", create).printHelpStr(0, 200);
}
