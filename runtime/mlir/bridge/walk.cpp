// Tells a walk whether an operation that it noted earlier still exists.
#include "bridge.h"

#include "mlir/CAPI/IR.h"

using namespace mlir;

namespace {

/// Looks for an address from both ends of a list, and never reads through it.
template <typename List, typename Node> bool lists(List &list, Node *node) {
  for (auto front = list.begin(), back = list.end(); front != back;) {
    if (&*front++ == node)
      return true;
    if (front != back && &*--back == node)
      return true;
  }
  return false;
}

} // namespace

// Only `parent` need be alive.
bool passgenHolds(MlirOperation parent, MlirBlock likely, MlirOperation child) {
  for (Region &region : unwrap(parent)->getRegions())
    if (lists(region, unwrap(likely)) && lists(*unwrap(likely), unwrap(child)))
      return true;
  // The child may have moved, as when two blocks are merged.
  for (Region &region : unwrap(parent)->getRegions())
    for (Block &block : region)
      if (lists(block, unwrap(child)))
        return true;
  return false;
}
