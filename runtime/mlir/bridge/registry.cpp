// This file gives Rust the parts of MLIR's pass registry and pass managers that
// MLIR's C API lacks.
#include "bridge.h"
#include "options.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Pass/Pass.h"

#include <array>
#include <list>
#include <mutex>

namespace mlir::LLVM {
enum class Visibility : uint64_t;
} // namespace mlir::LLVM

using namespace mlir;
namespace cl = llvm::cl;

namespace {

/// Reaches the owning pointer behind a pass manager's iterator.
struct Slot : OpPassManager::pass_iterator {
  explicit Slot(OpPassManager::pass_iterator at)
      : OpPassManager::pass_iterator(at) {}
  std::unique_ptr<Pass> take() { return std::move(*wrapped()); }
};

void send(PassgenSink sink, const Twine &text) {
  std::string flat = text.str();
  sink.write(wrap(StringRef(flat)), sink.data);
}

const PassRegistryEntry *findEntry(StringRef flag) {
  if (const PassInfo *pass = PassInfo::lookup(flag))
    return pass;
  return PassPipelineInfo::lookup(flag);
}

/// The default of this pass's option is not among its enum's values, and MLIR
/// reads uninitialized memory when it prints such a value. So give it a name.
void makePrintable(Pass &pass) {
  if (pass.getArgument() != "llvm-use-default-visibility")
    return;
  auto *option = static_cast<detail::PassOptions::Option<LLVM::Visibility> *>(
      findOption(pass, "visibility"));
  if (option && !option->getParser().findArgStrForValue(option->getValue()))
    option->getParser().addLiteralOption("default", option->getValue(), "");
}

/// A tool fixes its list of pass flags before it loads plugins. This explains
/// why the bare flag of a later pass, which --help lists, does not work.
class BareFlag final : public cl::Option {
public:
  explicit BareFlag(StringRef flag) : Option(cl::ZeroOrMore, cl::ReallyHidden) {
    setArgStr(flag);
    addArgument();
  }

private:
  size_t getOptionWidth() const override { return 0; }
  void printOptionInfo(size_t) const override {}
  void printOptionValue(size_t, bool) const override {}
  void setDefault() override {}
  bool handleOccurrence(unsigned, StringRef, StringRef) override {
    return error("a plugin's pass runs only from --pass-pipeline");
  }
};

/// Guards LLVM's table of command-line options, which listing flags changes.
std::mutex commandLine;

} // namespace

bool passgenHasAssertions() {
#ifdef NDEBUG
  return false;
#else
  return true;
#endif
}

bool passgenIsPass(MlirStringRef flag) {
  return PassInfo::lookup(unwrap(flag)) != nullptr;
}

bool passgenIsPipeline(MlirStringRef flag) {
  return PassPipelineInfo::lookup(unwrap(flag)) != nullptr;
}

// Old flags of passes come here too: a pipeline, unlike a pass, may go by a
// flag that is not its passes' own.
void passgenRegisterPipeline(MlirStringRef flag, MlirStringRef summary,
                             const PassgenOption *options, size_t optionCount,
                             PassgenBuild build, void *data,
                             void (*drop)(void *data)) {
  std::shared_ptr<void> owned(data, drop);
  auto add = [=](OpPassManager &manager, StringRef text,
                 function_ref<LogicalResult(const Twine &)> onError) {
    std::string error;
    bool added =
        build(owned.get(), wrap(&manager), wrap(text), sinkInto(error));
    return added ? success() : onError(error);
  };

  std::vector<std::array<std::string, 3>> texts;
  for (const PassgenOption &option : ArrayRef(options, optionCount))
    texts.push_back({unwrap(option.flag).str(), unwrap(option.typeName).str(),
                     unwrap(option.help).str()});
  // Rust parses the options; these only lay out the help.
  auto describe = [texts](
                      function_ref<void(const detail::PassOptions &)> show) {
    detail::PassOptions all;
    std::list<detail::PassOptions::Option<std::string>> shown;
    for (const auto &[name, typeName, help] : texts)
      shown.emplace_back(all, name, cl::desc(help), cl::value_desc(typeName));
    show(all);
  };
  registerPassPipeline(unwrap(flag), unwrap(summary), add, describe);
}

// Only a parser for the command line can list MLIR's registry. It takes the
// flags as its values, and tells them once it has no name of its own.
void passgenListFlags(PassgenSink flags) {
  std::scoped_lock lock(commandLine);
  PassNameCLParser parser("passgen-flags", "");
  cl::Option *option = cl::getRegisteredOptions().lookup("passgen-flags");
  option->removeArgument();
  option->ArgStr = "";
  SmallVector<StringRef> values;
  option->getExtraOptionNames(values);
  for (StringRef value : values)
    sendWord(flags, value);
}

void passgenListOptions(MlirStringRef flag, PassgenSink options) {
  if (const PassRegistryEntry *entry = findEntry(unwrap(flag)))
    optionsHandler (*entry)([&](const detail::PassOptions &all) {
      for (auto *option : listedOptions(all))
        sendWord(options, option->getArgStr());
    });
}

void passgenExplainBareFlag(MlirStringRef flag) {
  static std::list<BareFlag> entries;
  std::scoped_lock lock(commandLine);
  if (!cl::getRegisteredOptions().contains(unwrap(flag)))
    entries.emplace_back(findEntry(unwrap(flag))->getPassArgument());
}

bool passgenStatisticsRequested() {
  std::scoped_lock lock(commandLine);
  cl::Option *option =
      cl::getRegisteredOptions().lookup("mlir-pass-statistics");
  return option && static_cast<cl::opt<bool> *>(option)->getValue();
}

// MLIR's registry can only add a pass to a manager, so create the pass in a
// temporary manager and take it out.
MlirPass passgenPassCreate(MlirStringRef flag, MlirStringRef options,
                           PassgenSink error) {
  OpPassManager scratch;
  if (!passgenManagerAddFlag(wrap(&scratch), flag, options, error) ||
      scratch.size() != 1)
    return {nullptr};
  return wrap(Slot(scratch.begin()).take().release());
}

void passgenPassMarkGiven(MlirPass pass, MlirStringRef option) {
  setMarks(*unwrap(pass), unwrap(option), /*hasValue=*/true, /*occurrences=*/1);
}

// An option that the pass's constructor assigns has a value from the start, so
// ask `untouched`, which is the same pass made with no options, or null.
void passgenPassMarkUntouched(MlirPass pass, MlirStringRef option,
                              MlirPass untouched, bool compares) {
  auto *twin =
      untouched.ptr ? findOption(*unwrap(untouched), unwrap(option)) : nullptr;
  auto printed = [](auto *option) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    option->print(stream);
    return text;
  };
  auto *own = findOption(*unwrap(pass), unwrap(option));
  if (compares && twin && own && printed(own) != printed(twin))
    return;
  setMarks(*unwrap(pass), unwrap(option), twin && twin->hasValue(),
           /*occurrences=*/0);
}

void passgenPassDestroy(MlirPass pass) { delete unwrap(pass); }

MlirOpPassManager passgenManagerCreate(MlirStringRef anchor) {
  return wrap(new OpPassManager(unwrap(anchor)));
}

void passgenManagerDestroy(MlirOpPassManager manager) {
  delete unwrap(manager);
}

MlirStringRef passgenManagerAnchor(MlirOpPassManager manager) {
  return wrap(unwrap(manager)->getOpAnchorName());
}

// MLIR's own addPass aborts on a wrong anchor.
bool passgenManagerAdd(MlirOpPassManager manager, MlirPass pass,
                       PassgenSink error) {
  std::unique_ptr<Pass> owned(unwrap(pass));
  std::optional<StringRef> needed = owned->getOpName();
  std::optional<StringRef> found = unwrap(manager)->getOpName();
  if (needed && found && *needed != *found &&
      unwrap(manager)->getNesting() == OpPassManager::Nesting::Explicit) {
    send(error, "pass `" + owned->getArgument() + "` runs on `" + *needed +
                    "`, not on `" + *found + "`; write `" + *needed + "(" +
                    owned->getArgument() + ")`");
    return false;
  }
  unwrap(manager)->addPass(std::move(owned));
  return true;
}

bool passgenManagerAddFlag(MlirOpPassManager manager, MlirStringRef flag,
                           MlirStringRef options, PassgenSink error) {
  auto onError = [&](const Twine &message) {
    send(error, message);
    return failure();
  };
  if (const PassInfo *pass = PassInfo::lookup(unwrap(flag))) {
    if (failed(pass->addToPipeline(*unwrap(manager), unwrap(options), onError)))
      return false;
    makePrintable(*std::prev(unwrap(manager)->end()));
    return true;
  }

  // MLIR aborts if a pipeline adds a pass with the wrong anchor, so build the
  // pipeline in a manager that has no anchor.
  OpPassManager scratch;
  const PassPipelineInfo *pipeline = PassPipelineInfo::lookup(unwrap(flag));
  if (!pipeline ||
      failed(pipeline->addToPipeline(scratch, unwrap(options), onError)))
    return false;
  return passgenManagerMoveAll(wrap(&scratch), manager, error);
}

void passgenManagerAddDialects(MlirOpPassManager manager,
                               MlirDialectRegistry dialects) {
  unwrap(manager)->getDependentDialects(*unwrap(dialects));
}

// Afterwards `from` is empty, whether or not `to` took every pass.
bool passgenManagerMoveAll(MlirOpPassManager from, MlirOpPassManager to,
                           PassgenSink error) {
  bool moved = true;
  for (auto at = unwrap(from)->begin(); moved && at != unwrap(from)->end();
       ++at)
    moved = passgenManagerAdd(to, wrap(Slot(at).take().release()), error);
  unwrap(from)->clear();
  return moved;
}

void passgenEmitWarning(MlirLocation location, MlirStringRef message) {
  emitWarning(unwrap(location), unwrap(message));
}

void passgenEmitError(MlirLocation location, MlirStringRef message) {
  emitError(unwrap(location), unwrap(message));
}
