// This file calls the closures of src/walk.rs and src/patterns.rs. It listens
// to their rewriter, so that it never hands them an operation that is gone.
#include "bridge.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace {

template <typename List>
auto *nodeAt(List &list, typename List::iterator position) {
  return position == list.end() ? nullptr : &*position;
}

/// An operation that is being worked on, and what to enter next inside it. All
/// is null once the operation has been erased.
struct Cursor {
  Operation *operation = nullptr;
  Block *nextBlock = nullptr;
  Operation *nextOperation = nullptr;
};

/// Keeps cursors off whatever a rewriter erases or moves. Walks and patterns
/// can run inside each other, so a tracker passes on all that it hears.
class Tracker final : public RewriterBase::ForwardingListener {
public:
  Tracker(OpBuilder::Listener *outer, bool isPattern)
      : ForwardingListener(outer), isPattern(isPattern),
        enclosing(std::exchange(innermost, this)) {}
  ~Tracker() override { innermost = enclosing; }

  /// The tracker of the innermost walk or pattern on this thread, if any.
  static thread_local Tracker *innermost;

  const bool isPattern;
  Tracker *const enclosing;
  /// From the outermost operation inwards.
  SmallVector<Cursor> cursors;

private:
  void notifyOperationErased(Operation *erased) override {
    for (Cursor &cursor : cursors) {
      if (cursor.operation == erased)
        cursor = {};
      if (cursor.nextOperation == erased)
        cursor.nextOperation = erased->getNextNode();
    }
    ForwardingListener::notifyOperationErased(erased);
  }

  void notifyBlockErased(Block *erased) override {
    for (Cursor &cursor : cursors)
      if (cursor.nextBlock == erased)
        cursor.nextBlock = erased->getNextNode();
    ForwardingListener::notifyBlockErased(erased);
  }

  void notifyOperationInserted(Operation *moved,
                               OpBuilder::InsertPoint from) override {
    for (Cursor &cursor : cursors)
      if (cursor.nextOperation == moved && from.isSet())
        cursor.nextOperation = nodeAt(*from.getBlock(), from.getPoint());
    ForwardingListener::notifyOperationInserted(moved, from);
  }

  void notifyBlockInserted(Block *moved, Region *from,
                           Region::iterator position) override {
    for (Cursor &cursor : cursors)
      if (cursor.nextBlock == moved && from)
        cursor.nextBlock = nodeAt(*from, position);
    ForwardingListener::notifyBlockInserted(moved, from, position);
  }
};

thread_local Tracker *Tracker::innermost = nullptr;

class Walk {
public:
  Walk(MLIRContext *context, bool isPreOrder, PassgenVisitor visitor)
      : tracker(Tracker::innermost, /*isPattern=*/false),
        rewriter(context, &tracker), isPreOrder(isPreOrder), visitor(visitor) {}

  /// Walks `operation` and all that it holds. False means that the walk ends.
  bool enter(Operation *operation) {
    tracker.cursors.push_back({operation});
    MlirWalkResult result = isPreOrder ? visit() : MlirWalkResultAdvance;
    if (result == MlirWalkResultAdvance && !enterRegions())
      result = MlirWalkResultInterrupt;
    else if (!isPreOrder && cursor().operation)
      result = visit();
    tracker.cursors.pop_back();
    return result != MlirWalkResultInterrupt;
  }

private:
  Cursor &cursor() { return tracker.cursors.back(); }

  MlirWalkResult visit() {
    Operation *operation = cursor().operation;
    if (operation->getBlock())
      rewriter.setInsertionPoint(operation);
    else
      rewriter.clearInsertionPoint();
    return visitor.call(visitor.data, 0, wrap(operation), wrap(&rewriter));
  }

  bool enterRegions() {
    for (unsigned index = 0;
         cursor().operation && index < cursor().operation->getNumRegions();
         ++index) {
      Region &region = cursor().operation->getRegion(index);
      cursor().nextBlock = nodeAt(region, region.begin());
      while (Block *block = cursor().nextBlock) {
        cursor().nextBlock = block->getNextNode();
        cursor().nextOperation = nodeAt(*block, block->begin());
        while (Operation *inner = cursor().nextOperation) {
          cursor().nextOperation = inner->getNextNode();
          if (!enter(inner))
            return false;
        }
      }
    }
    return true;
  }

  Tracker tracker;
  IRRewriter rewriter;
  bool isPreOrder;
  PassgenVisitor visitor;
};

class RustPattern final : public RewritePattern {
public:
  RustPattern(MLIRContext *context, StringRef name, size_t index,
              PassgenPatterns patterns)
      : RewritePattern(name, /*benefit=*/1, context), index(index),
        patterns(patterns) {}

  LogicalResult matchAndRewrite(Operation *operation,
                                PatternRewriter &rewriter) const override {
    OpBuilder::Listener *driver = rewriter.getListener();
    Tracker tracker(driver, /*isPattern=*/true);
    tracker.cursors.push_back({operation});
    rewriter.setListener(&tracker);
    RewriterBase *base = &rewriter;
    bool changed =
        patterns.call(patterns.data, index, wrap(operation), wrap(base));
    rewriter.setListener(driver);
    // After a failure, MLIR offers the operation to the next pattern.
    return success(changed || !tracker.cursors.back().operation);
  }

private:
  size_t index;
  PassgenPatterns patterns;
};

} // namespace

void passgenWalk(MlirOperation root, bool isPreOrder, PassgenVisitor visitor) {
  Walk(unwrap(root)->getContext(), isPreOrder, visitor).enter(unwrap(root));
}

bool passgenApplyPatterns(MlirOperation root, const MlirStringRef *names,
                          size_t count, const void *config,
                          PassgenPatterns patterns) {
  MLIRContext *context = unwrap(root)->getContext();
  RewritePatternSet set(context);
  for (auto [index, name] : llvm::enumerate(ArrayRef(names, count)))
    set.add<RustPattern>(context, unwrap(name), index, patterns);
  auto settings = *static_cast<const GreedyRewriteConfig *>(config);
  settings.setListener(Tracker::innermost);
  return succeeded(
      applyPatternsGreedily(unwrap(root), std::move(set), settings));
}

bool passgenHoldsTrackedOperations(MlirOperation operation) {
  auto isInside = [&](const Cursor &cursor) {
    return cursor.operation &&
           unwrap(operation)->isProperAncestor(cursor.operation);
  };
  // The driver of a pattern has listed every operation that it has yet to try.
  for (Tracker *at = Tracker::innermost; at; at = at->enclosing)
    if (at->isPattern || llvm::any_of(at->cursors, isInside))
      return true;
  return false;
}

bool passgenDialectLacks(MlirContext context, MlirStringRef operation,
                         PassgenSink others) {
  StringRef name = unwrap(operation);
  Dialect *dialect = unwrap(context)->getLoadedDialect(name.split('.').first);
  if (!dialect || dialect->allowsUnknownOperations() ||
      unwrap(context)->isOperationRegistered(name))
    return false;
  for (RegisteredOperationName other :
       unwrap(context)->getRegisteredOperationsByDialect(
           dialect->getNamespace()))
    sendWord(others, other.getStringRef());
  return true;
}
