// Passes whose C++ mlir-tblgen generates, so that MLIR's own parser reads their options.
include "mlir/Pass/PassBase.td"

def Asks : Pass<"asks"> {
  let options = [
    Option<"a", "a", "int", "0", "">,
    Option<"b", "b", "unsigned", "0", "">,
    Option<"label", "label", "std::string", [{"none"}], "">,
    ListOption<"names", "names", "std::string", "">,
    ListOption<"sizes", "sizes", "int", "", "::llvm::cl::list_init<int>({4, 8})">,
  ];
}

def ByHand : Pass<"by-hand"> {
  let constructor = "makeByHand()";
  let options = [Option<"label", "label", "std::string", [{"none"}], "">];
}
