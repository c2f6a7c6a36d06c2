// The passes of tests/features/defs and of extra.toml, with their C API.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace demo {
struct Grid {
  unsigned rows = 0, columns = 0;
};
using Layout = Grid;
enum Side { kLeft = 5, kRight = 7 };
constexpr unsigned kLimit = 12;
constexpr int kSteps[] = {3, 4};
std::unique_ptr<mlir::Pass> makeByHand();
} // namespace demo

template <> struct llvm::cl::parser<demo::Grid> : basic_parser<demo::Grid> {
  using basic_parser::basic_parser;
  bool parse(Option &option, StringRef, StringRef text, demo::Grid &grid) {
    auto [rows, columns] = text.split('x');
    if (rows.getAsInteger(10, grid.rows) ||
        columns.getAsInteger(10, grid.columns))
      return option.error("expected a grid");
    return false;
  }
  static void print(raw_ostream &stream, const demo::Grid &grid) {
    stream << grid.rows << "x" << grid.columns;
  }
  void printOptionDiff(const Option &, const demo::Grid &, const OptVal &,
                       size_t) const {}
};

namespace demo {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#define GEN_PASS_DEF_LOOP
#include "AwkwardPasses.h.inc"

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#define GEN_PASS_DEF_TALLYOPS
#define GEN_PASS_DEF_IDLE
#define GEN_PASS_DEF_CANONICALIZE
#include "DemoPasses.h.inc"

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "EmptyPasses.h.inc"

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#define GEN_PASS_DEF_OWNTYPES
#define GEN_PASS_DEF_BYHANDPASS
#include "ExtraPasses.h.inc"

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#define GEN_PASS_DEF_PLAIN
#define GEN_PASS_DEF_OPTIONAL
#define GEN_PASS_DEF_LISTS
#define GEN_PASS_DEF_IMPLIED
#define GEN_PASS_DEF_FOREIGN
#include "TypesPasses.h.inc"

#define STUB(Name)                                                             \
  struct Name : impl::Name##Base<Name> {                                       \
    using Base::Base;                                                          \
    void runOnOperation() override {}                                          \
  };
STUB(Idle)
STUB(Canonicalize)
STUB(OwnTypes)
STUB(ByHandPass)
STUB(Plain)
STUB(Lists)
STUB(Implied)
STUB(Foreign)

struct Loop : impl::LoopBase<Loop> {
  using Base::Base;
  void runOnOperation() override {
    llvm::outs().write_escaped(text) << "\n";
    llvm::outs().flush();
  }
};

struct Optional : impl::OptionalBase<Optional> {
  using Base::Base;
  // Through a copy, as when a pass manager runs on several threads.
  void runOnOperation() override {
    std::unique_ptr<Pass> pass = clone();
    auto &copy = llvm::cast<Optional>(*pass);
    llvm::outs() << copy.aI32.value_or(-1) << " " << copy.aBool.has_value()
                 << " " << copy.preset.value_or("none") << "\n";
    llvm::outs().flush();
  }
};

// Code that was written before the pass was renamed.
LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_PUSH
struct CountOps : impl::TallyOpsBase<CountOps> {
  using TallyOpsBase::TallyOpsBase;
  void runOnOperation() override { opsSeen += factor; }
};
void (*registerByOldName)() = registerPastPasses;
std::unique_ptr<mlir::Pass> createByOldNames() {
  registerTallyOpsPass();
  registerByHand();
  TallyOpsOptions options;
  options.rounding = Rounding::Ceiling;
  return createTallyOps(options);
}
LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_POP

std::unique_ptr<mlir::Pass> makeByHand() {
  return std::make_unique<ByHandPass>();
}
} // namespace demo

using namespace demo;

extern "C" {
#include "AwkwardPasses.capi.cpp.inc"
}
#include "DemoPasses.capi.cpp.inc"
#include "EmptyPasses.capi.cpp.inc"
#include "ExtraPasses.capi.cpp.inc"
#include "TypesPasses.capi.cpp.inc"
