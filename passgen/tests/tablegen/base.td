// The classes that passes derive from: MLIR's with -DMLIR, and otherwise just their fields.
#ifdef MLIR
include "mlir/Pass/PassBase.td"
#else
class Option<string n, string a, string t, string default, string desc, string f = ""> {
  string cppName = n; string argument = a; string type = t;
  string defaultValue = default; string description = desc; string additionalOptFlags = f;
}
class Statistic<string c, string n, string d> {
  string cppName = c; string name = n; string description = d;
}
class PassBase<string flag, string base> {
  string argument = flag; string baseClass = base;
  string summary = ""; string description = ""; string constructor = "";
  list<string> dependentDialects = []; list<Option> options = []; list<Statistic> statistics = [];
}
class Pass<string flag> : PassBase<flag, "::mlir::OperationPass<>">;
#endif

// A pass whose summary is the value under test.
class Show<string text> : Pass<!tolower(NAME)> { let summary = "<" # text # ">"; }
