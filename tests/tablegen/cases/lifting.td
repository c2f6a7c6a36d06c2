// C++ that is lifted, C++ that only looks as if it could be, and text that TOML must quote.
include "mlir/Pass/PassBase.td"

defvar modes = [{llvm::cl::values(clEnumValN(demo::Mode::kFast, "fast", "Quick."),
                                  clEnumValN(demo::Mode::kSafe, "safe", "Slow" " but sure."))}];

def Lift : Pass<"lift", "::demo::UnitOp"> {
  let summary = "A summary with \"quotes\", a back\\slash and  two spaces, long enough that TOML has to fold it over two lines: \"\"\"";
  let description = [{ Starts on the line of its bracket,
    and goes on with ''' and """ and \n.

        Code stays indented.
  }];
  let dependentDialects = ["::demo::DemoDialect", "arith::ArithDialect"];
  let options = [
    Option<"octal", "octal", "int32_t", "010", "First line,\n  second line.\"">,
    Option<"allOnes", "all-ones", "unsigned int", "~0u", "">,
    Option<"narrowOnes", "narrow-ones", "size_t", "-1U", "">,
    Option<"lowest", "lowest", "long long", "INT64_MIN", "">,
    Option<"million", "million", "::std::int64_t", "1'000'000LL /* exactly */", "">,
    Option<"ratio", "ratio", "float", "2.5e-1f", "">,
    Option<"rounded", "rounded", "double", "0.1f", "">,
    Option<"whole", "whole", "double", "-3", "">,
    Option<"joined", "joined", "std::string", [{std::string("a\"b" R"(\c)")}], "">,
    Option<"sum", "sum", "int", "1 + 2", "", "llvm::cl::Hidden">,
    ListOption<"sizes", "sizes", "int64_t", "", "llvm::cl::Hidden, llvm::cl::list_init<int64_t>({1, -2})">,
    Option<"mode", "mode", "demo::Mode", "::demo::Mode::kSafe", "", modes>,
    Option<"sameMode", "same-mode", "demo::Mode", "", "", modes>,
    Option<"otherMode", "other-mode", "other::Mode", "Fast", "",
           [{llvm::cl::values(clEnumValN(Fast, "fast", ""), clEnumValN(Fast, "quick", ""))}]>,
    Option<"result", "result", "demo::Result", "demo::Result::Ok", "",
           [{llvm::cl::values(clEnumValN(demo::Result::Ok, "ok", "")), llvm::cl::Hidden}]>,
    Option<"byMacro", "by-macro", "demo::Mode", "demo::Mode::kFast", "", "DEMO_MODES">,
  ];
}

def LiftInterface : InterfacePass<"lift-interface", "::demo::UnitInterface"> {
  let dependentDialects = ["Dialect<demo::Tag>"];
}
