// The same kinds of mistake in options, statistics and enum values.
include "mlir/Pass/PassBase.td"

class Switch<string name> : Option<name, name, "bool", "false", "">;

def Members : Pass<"members"> {
  let options = [
    Option<"a", "", "int", "1", "">,
    Option<"b", "two words", "int", "1", "">,
    Option<"b", "same-field", "int", "1", "">,
    Option<"not-a-name", "c", "int", "1", "">,
    Option<"d", "dry-run", "bool", "", "">,
    Option<"e", "dry_run", "bool", "", "">,
    Switch<"new">,
    Option<"f", "f", "std::string", "0", "">,
    Option<"g", "g", "std::string", "\"open", "">,
    Option<"h", "h", "i64", "1", "">,
    Option<"i", "i", "int", "3000000000", "">,
    ListOption<"j", "j", "int", "", [{llvm::cl::list_init<int>({1, "two"})}]>,
    Option<"k", "k", "Mode", "Mode::A", "", [{llvm::cl::values(
      clEnumValN(Mode::A, "same", ""),
      clEnumValN(Mode::B, "same", ""),
      clEnumValN(Mode::C, "", ""),
      clEnumValN(Mode::D, "two words", ""))}]>,
    ListOption<"l", "l", "enum Level", "">,
  ];
  let statistics = [
    Statistic<"m", "count", "">,
    Statistic<"n", "count", "">,
    Statistic<"o", "", "">,
    Statistic<"delete", "deleted", "">,
    Statistic<"a", "as-an-option", "">,
    Statistic<"getName", "as-a-method", "">,
  ];
}
