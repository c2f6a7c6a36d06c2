// This file tells the walk in src/walk.rs whether an operation that it saw
// earlier still exists.
#include "bridge.h"

#include "mlir/CAPI/IR.h"

using namespace mlir;

namespace {

/// Searches a list from both ends for an address. The address may be dangling,
/// so it is never dereferenced.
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

// `parent` must be alive. The other handles may be dangling.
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
