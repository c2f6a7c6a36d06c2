// This file tells the walk in src/walk.rs whether an operation that it saw
// earlier still exists. Its address may be dangling, so it is never
// dereferenced.
//
// A short list is searched for the address. In a long list that would make a
// walk quadratic, so the kernel is asked to copy the node, which it does safely
// for any address. MLIR unlinks a node before it frees it, so only a live node
// names its owner and has two neighbours that point back at it.
#include "bridge.h"

#include "mlir/CAPI/IR.h"

#include <cerrno>
#include <sys/uio.h>
#include <unistd.h>

using namespace mlir;

namespace {

/// So many steps from each end of a list cost about as much as asking the
/// kernel.
constexpr size_t searchedSteps = 64;

/// The bytes at an address that may be dangling.
template <typename T> class Copy {
public:
  explicit Copy(const void *address) {
    iovec to{bytes, sizeof(T)}, from{const_cast<void *>(address), sizeof(T)};
    ssize_t count = process_vm_readv(getpid(), &to, 1, &from, 1, 0);
    isMapped = count == sizeof(T);
    isRefused = count < 0 && errno != EFAULT;
  }
  T *operator->() { return reinterpret_cast<T *>(bytes); }

  bool isMapped;
  /// A sandbox may forbid the call.
  bool isRefused;

private:
  alignas(T) char bytes[sizeof(T)];
};

/// The links of a node, which LLVM keeps private.
struct Links {
  /// The low bit of `previous` may mark the list's sentinel.
  uintptr_t previous, next;
  const void *before() { return reinterpret_cast<void *>(previous & ~1); }
  const void *after() { return reinterpret_cast<void *>(next); }
};

template <typename Node> bool isLinked(Node *node) {
  static_assert(sizeof(llvm::ilist_node<Node>) == sizeof(Links));
  const void *address = static_cast<llvm::ilist_node<Node> *>(node);
  Copy<Links> own(address);
  if (!own.isMapped)
    return false;
  Copy<Links> before(own->before()), after(own->after());
  return before.isMapped && before->after() == address && after.isMapped &&
         after->before() == address;
}

Block *ownerOf(Copy<Operation> &copy) { return copy->getBlock(); }
Region *ownerOf(Copy<Block> &copy) { return copy->getParent(); }

/// Whether `node` is in `list`, which is alive.
template <typename List, typename Node> bool lists(List &list, Node *node) {
  size_t steps = 0;
  for (auto front = list.begin(), back = list.end(); front != back;) {
    if (&*front++ == node || (front != back && &*--back == node))
      return true;
    if (++steps != searchedSteps)
      continue;
    if (Copy<Node> copy(node); !copy.isRefused)
      return copy.isMapped && ownerOf(copy) == &list && isLinked(node);
  }
  return false;
}

bool holds(Operation *parent, Block *block, Operation *child) {
  return llvm::any_of(parent->getRegions(), [&](Region &region) {
    return lists(region, block) && lists(*block, child);
  });
}

} // namespace

// `parent` must be alive. The other handles may be dangling.
bool passgenHolds(MlirOperation parent, MlirBlock likely, MlirOperation child) {
  if (holds(unwrap(parent), unwrap(likely), unwrap(child)))
    return true;
  // The child may have moved, as when two blocks are merged.
  if (Copy<Operation> copy(child.ptr); !copy.isRefused)
    return copy.isMapped && holds(unwrap(parent), ownerOf(copy), unwrap(child));
  for (Region &region : unwrap(parent)->getRegions())
    for (Block &block : region)
      if (lists(block, unwrap(child)))
        return true;
  return false;
}
