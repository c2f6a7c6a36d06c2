// This file tells Rust where a pass can run, and gives a running Rust pass what
// a C++ pass inherits from mlir::Pass.
#include "bridge.h"
#include "interface.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {

/// Names the protected members of a pass.
struct Protected : Pass {
  using Pass::canScheduleOn;
  using Pass::markAllAnalysesPreserved;
  using Pass::runPipeline;
};

/// The operation `name`, if it is one of MLIR's own. A nested pass manager has
/// no context to ask, so this keeps one.
std::optional<RegisteredOperationName> upstreamOperation(StringRef name) {
  static MLIRContext *context = [] {
    DialectRegistry all;
    registerAllDialects(all);
    return new MLIRContext(all, MLIRContext::Threading::DISABLED);
  }();
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  context->getOrLoadDialect(name.split('.').first);
  return RegisteredOperationName::lookup(name, context);
}

} // namespace

MlirStringRef passgenPassAnchor(MlirPass pass) {
  return wrap(unwrap(pass)->getOpName().value_or(""));
}

bool passgenPassRefuses(MlirPass pass, MlirStringRef operation) {
  bool (Pass::*accepts)(RegisteredOperationName) const =
      &Protected::canScheduleOn;
  auto known = upstreamOperation(unwrap(operation));
  return known && !(unwrap(pass)->*accepts)(*known);
}

bool passgenIsFunction(MlirStringRef operation) {
  auto known = upstreamOperation(unwrap(operation));
  return known && known->hasInterface(interfaceId("mlir::FunctionOpInterface"));
}

bool passgenManagerNestsImplicitly(MlirOpPassManager manager) {
  return unwrap(manager)->getNesting() == OpPassManager::Nesting::Implicit;
}

void passgenManagerFindUnloaded(MlirOpPassManager manager, MlirContext context,
                                PassgenSink names) {
  DialectRegistry needed;
  unwrap(manager)->getDependentDialects(needed);
  for (StringRef name : needed.getDialectNames())
    if (!unwrap(context)->getLoadedDialect(name))
      sendWord(names, name);
}

void passgenPassPreserveAnalyses(MlirPass running) {
  (unwrap(running)->*&Protected::markAllAnalysesPreserved)();
}

bool passgenPassRunPipeline(MlirPass running, MlirOpPassManager pipeline,
                            MlirOperation operation) {
  return succeeded((unwrap(running)->*&Protected::runPipeline)(
      *unwrap(pipeline), unwrap(operation)));
}
