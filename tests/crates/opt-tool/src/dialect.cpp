// A project's own dialect, which accepts any operation.
#include "mlir/IR/Dialect.h"
#include "mlir/CAPI/Registration.h"

using namespace mlir;

namespace {

struct ToyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyDialect)
  static StringRef getDialectNamespace() { return "toy"; }
  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    allowUnknownOperations();
  }
};

} // namespace

extern "C" {
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Toy, toy, ToyDialect)
}
