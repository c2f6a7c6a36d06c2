// The files of tests/tablegen/cases, with the C++ that they refer to.

#include "mlir/CAPI/Pass.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"

#include "mlir/Dialect/Arith/IR/ArithOpsDialect.h.inc"
#include "mlir/Dialect/SCF/IR/SCFOpsDialect.h.inc"

#include <cstring>

namespace demo {
enum class Order { Early, Late };
enum class Reach { Near, Far };
struct CustomBase : mlir::OperationPass<> {
  using OperationPass::OperationPass;
};
std::unique_ptr<mlir::Pass> makeSchedule();

enum class Mode { kFast, kSafe };
enum class Result { Ok };
struct Tag;
using UnitOp = mlir::ModuleOp;
using UnitInterface = mlir::FunctionOpInterface;
using DemoDialect = mlir::scf::SCFDialect;
} // namespace demo

#define DEMO_MODES llvm::cl::values(clEnumValN(demo::Mode::kFast, "fast", ""))
namespace other {
enum Mode { Fast };
}
using other::Fast;
namespace arith = mlir::arith;
template <typename> using Dialect = arith::ArithDialect;

#include "all.inc"

std::unique_ptr<mlir::Pass> demo::makeSchedule() {
  return std::make_unique<ScheduleStub>();
}

struct AwkwardProbe : AwkwardStub {
  using AwkwardStub::AwkwardStub;
  void print() {
    llvm::outs() << getDescription() << "|" << count.HelpStr << "|" << depth;
    for (int tile : tiles)
      llvm::outs() << "|" << tile;
    llvm::outs() << "\n";
  }
};

static void print(MlirPass pass) {
  std::unique_ptr<mlir::Pass>(unwrap(pass))
      ->printAsTextualPipeline(llvm::outs());
  llvm::outs() << "\n";
}

int main() {
  AwkwardProbe().print();
  AwkwardProbe(AwkwardOptions{}).print();
  // With no braces, a field that has no initializer would keep these bytes.
  alignas(AwkwardOptions) char memory[sizeof(AwkwardOptions)];
  std::memset(memory, 0xff, sizeof memory);
  AwkwardProbe(*new (memory) AwkwardOptions).print();

  print(mlirCreateCaseShrink());
  print(mlirCreateCaseSchedule());
  print(mlirCreateCaseTravel());
  print(mlirCreateCaseMapWires());
  print(mlirCreateCaseExtra());
}
