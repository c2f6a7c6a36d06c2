// The declarations of the corpus in C++.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace corpus {
struct Grid {
  unsigned rows = 0, columns = 0;
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &stream, Grid grid) {
  return stream << grid.rows << "x" << grid.columns;
}

std::unique_ptr<mlir::Pass> makeByHand();
} // namespace corpus

template <> struct llvm::cl::parser<corpus::Grid> : basic_parser<corpus::Grid> {
  using basic_parser::basic_parser;
  bool parse(Option &option, StringRef, StringRef text, corpus::Grid &grid) {
    auto [rows, columns] = text.split('x');
    return (rows.getAsInteger(10, grid.rows) ||
            columns.getAsInteger(10, grid.columns)) &&
           option.error("expected a grid");
  }
  void printOptionDiff(const Option &, const corpus::Grid &, const OptVal &,
                       size_t) const {}
};

namespace corpus {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "Known.h.inc"

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ProbesPasses.h.inc"
} // namespace corpus
