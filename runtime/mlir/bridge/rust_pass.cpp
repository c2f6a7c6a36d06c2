// This file defines RustPass, the one mlir::Pass subclass that hosts every pass
// written in Rust. It forwards to the hooks in src/hosted.rs.
#include "bridge.h"
#include "interface.h"
#include "options.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Pass/Pass.h"

#include <mutex>

using namespace mlir;
namespace cl = llvm::cl;

namespace {

/// An option's value, as Rust printed it. A plain string would be quoted again.
struct Printed {
  Printed(std::string text = {}) : text(std::move(text)) {}
  std::string text;
};

raw_ostream &operator<<(raw_ostream &os, const Printed &value) {
  return os << value.text;
}

/// An owned PassgenClass, shared by a pass and its clones.
struct Class {
  struct Option {
    std::string flag, typeName, help;
  };

  explicit Class(const PassgenClass &info)
      : id(TypeID::getFromOpaquePointer(info.id)), flag(unwrap(info.flag)),
        name(unwrap(info.name)), summary(unwrap(info.summary)),
        anchor(unwrap(info.anchor)), hooks(info.hooks) {
    if (info.interface.length)
      interface = interfaceId(unwrap(info.interface));
    for (MlirStringRef dialect : ArrayRef(info.dialects, info.dialectCount))
      dialects.push_back(unwrap(dialect).str());
    for (const PassgenOption &option : ArrayRef(info.options, info.optionCount))
      options.push_back({unwrap(option.flag).str(),
                         unwrap(option.typeName).str(),
                         unwrap(option.help).str()});
  }

  std::optional<StringRef> opName() const {
    return anchor.empty() ? std::nullopt : std::optional<StringRef>(anchor);
  }

  TypeID id;
  std::string flag, name, summary, anchor;
  std::optional<TypeID> interface;
  std::vector<std::string> dialects;
  std::vector<Option> options;
  PassgenHooks hooks;
};

const DialectRegistry &upstream() {
  static const DialectRegistry all = [] {
    DialectRegistry registry;
    registerAllDialects(registry);
    return registry;
  }();
  return all;
}

/// MLIR loads what it can before a run. So a dialect that it knows is missing
/// only for a pass that another pass starts during the run.
StringRef whyNotLoaded(MLIRContext *context, StringRef dialect) {
  if (context->getDialectRegistry().getDialectAllocator(dialect) ||
      upstream().getDialectAllocator(dialect))
    return "cannot be loaded while passes run; add it to the `dialects` of the "
           "pass that runs this one";
  return "is neither part of MLIR nor registered in this context";
}

/// Loads dialects by name. A registry entry would need each dialect's real
/// TypeID; an extension of the ever-present builtin dialect needs none.
class LoadDialects final : public DialectExtensionBase {
public:
  explicit LoadDialects(std::vector<std::string> names)
      : DialectExtensionBase({"builtin"}), names(std::move(names)) {}

  void apply(MLIRContext *context, MutableArrayRef<Dialect *>) const override {
    for (const std::string &name : names) {
      if (context->getOrLoadDialect(name))
        continue;
      if (auto load = upstream().getDialectAllocator(name))
        load(context);
    }
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<LoadDialects>(names);
  }

private:
  std::vector<std::string> names;
};

class RustPass final : public Pass {
public:
  RustPass(std::shared_ptr<const Class> shared, void *state)
      : Pass(shared->id, shared->opName()), info(std::move(shared)),
        state(state) {
    for (const Class::Option &option : info->options)
      options.push_back(
          std::make_unique<Shown>(*this, option.flag, cl::desc(option.help),
                                  cl::value_desc(option.typeName)));
  }
  RustPass(const RustPass &) = delete;
  ~RustPass() override { info->hooks.drop(state); }

  StringRef getName() const override { return info->name; }
  StringRef getArgument() const override { return info->flag; }
  StringRef getDescription() const override { return info->summary; }
  const void *getState() const { return state; }

  void getDependentDialects(DialectRegistry &registry) const override {
    // MLIR asserts that a context's registry does not grow while passes run, as
    // it would when one pass runs this one in a pass manager of its own.
    if (!info->dialects.empty())
      registry.addExtension(info->id,
                            std::make_unique<LoadDialects>(info->dialects));
    info->hooks.addDialects(state, wrap(&registry));
  }

  LogicalResult initializeOptions(
      StringRef text,
      function_ref<LogicalResult(const Twine &)> onError) override {
    std::string error;
    bool configured = info->hooks.configure(state, wrap(text), sinkInto(error));
    // MLIR adds a pass to its manager even after a failure, and asserts that a
    // pass and its clone list the same options.
    showValues();
    return configured ? success() : onError(error);
  }

  /// MLIR has no hook to leave an absent option out of what it prints, so this
  /// edits its list. Until then the pass lists every option, as its help needs.
  void showValues() {
    auto &printed = listedOptions(*this);
    printed.clear();
    for (auto [index, option] : llvm::enumerate(options)) {
      Printed value;
      if (!info->hooks.print(state, index, sinkInto(value.text)))
        continue;
      option->setValue(value);
      printed.push_back(option.get());
    }
  }

  std::unique_ptr<RustPass> copy(bool sibling) const {
    return std::make_unique<RustPass>(info, info->hooks.clone(state, sibling));
  }

private:
  /// Rust parses the options; the parser here only lays out the help.
  using Shown = Option<Printed, cl::parser<std::string>>;

  std::unique_ptr<Pass> clonePass() const override {
    std::unique_ptr<RustPass> sibling = copy(/*sibling=*/true);
    sibling->showValues();
    return sibling;
  }

  bool canScheduleOn(RegisteredOperationName name) const override {
    if (info->interface)
      return name.hasInterface(*info->interface);
    return info->anchor.empty() || name.getStringRef() == info->anchor;
  }

  LogicalResult initialize(MLIRContext *context) override {
    for (const std::string &dialect : info->dialects)
      if (!context->getLoadedDialect(dialect))
        return emitError(UnknownLoc::get(context))
               << "pass `" << info->flag << "` needs the dialect `" << dialect
               << "`, which " << whyNotLoaded(context, dialect);
    return success();
  }

  void runOnOperation() override {
    if (!info->hooks.run(state, wrap(this), wrap(getOperation())))
      signalPassFailure();
  }

  std::shared_ptr<const Class> info;
  void *state;
  std::vector<std::unique_ptr<Shown>> options;
};

// Identifies Rust passes without RTTI, since MLIR may be built without it.
std::mutex idsMutex;
llvm::DenseSet<TypeID> rustIds;

} // namespace

MlirPass passgenRustPassCreate(const PassgenClass *info, void *state) {
  auto pass = std::make_unique<RustPass>(std::make_shared<Class>(*info), state);
  pass->showValues();
  std::scoped_lock lock(idsMutex);
  rustIds.insert(pass->getTypeID());
  return wrap(static_cast<Pass *>(pass.release()));
}

const void *passgenRustPassState(MlirPass pass) {
  std::scoped_lock lock(idsMutex);
  if (!rustIds.contains(unwrap(pass)->getTypeID()))
    return nullptr;
  return static_cast<RustPass *>(unwrap(pass))->getState();
}

void passgenRustPassRegister(MlirPass prototype) {
  std::shared_ptr<RustPass> owned(static_cast<RustPass *>(unwrap(prototype)));
  registerPass([owned] { return owned->copy(/*sibling=*/false); });
}
