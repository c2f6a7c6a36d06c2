// Passes that append what they see of their options to the attribute
// `corpus.seen` of their operation.

#include "probes.h"

namespace corpus {
#define GEN_PASS_DEF_ASKS
#define GEN_PASS_DEF_BYHAND
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "Known.h.inc"
#pragma GCC diagnostic pop

#define GEN_PASS_DEF_PROBE
#define GEN_PASS_DEF_PRESET
#define GEN_PASS_DEF_HOLDER
#define GEN_PASS_DEF_ONFUNCTIONS
#include "ProbesPasses.h.inc"

namespace {

class Record {
public:
  explicit Record(llvm::StringRef flag) { stream << flag; }

  // Adds the value of `option`, and `!` if both ways of asking say it is given.
  template <typename Option, typename T>
  Record &add(const Option &option, const T &value) {
    unsigned times = option.getNumOccurrences();
    return add(option.ArgStr, value, option.hasValue(), times);
  }

  template <typename T>
  Record &add(llvm::StringRef name, const T &value, bool hasValue,
              unsigned times) {
    stream << " " << name << "=";
    print(value);
    stream << (hasValue != (times == 1) ? "?" : hasValue ? "!" : "");
    return *this;
  }

  void appendTo(mlir::Operation *operation) {
    mlir::Builder builder(operation->getContext());
    llvm::SmallVector<mlir::Attribute> seen;
    if (auto earlier = operation->getAttrOfType<mlir::ArrayAttr>("corpus.seen"))
      llvm::append_range(seen, earlier);
    seen.push_back(builder.getStringAttr(text));
    operation->setAttr("corpus.seen", builder.getArrayAttr(seen));
  }

private:
  template <typename T> void print(const T &value) {
    if constexpr (std::is_enum_v<T> || std::is_integral_v<T>)
      stream << int64_t(value);
    else
      stream << value;
  }
  void print(const std::string &value) { stream << "<" << value << ">"; }
  template <typename T> void print(const std::optional<T> &value) {
    if (value)
      print(*value);
  }
  template <typename K, typename V> void print(const std::pair<K, V> &entry) {
    print(entry.first);
    stream << "=";
    print(entry.second);
  }
  template <typename T> void print(const llvm::SmallVector<T> &items) {
    stream << "[";
    llvm::interleave(items, stream, [&](auto &item) { print(item); }, ",");
    stream << "]";
  }

  std::string text;
  llvm::raw_string_ostream stream{text};
};

template <typename Items> auto listed(const Items &items) {
  using Item = std::decay_t<decltype(*items.begin())>;
  return llvm::SmallVector<Item>(items.begin(), items.end());
}

struct Asks : impl::AsksBase<Asks> {
  using Base::Base;
  void runOnOperation() override {
    Record record("asks");
    record.add(a, a.getValue()).add(b, b.getValue());
    record.add(label, label.getValue()).add(names, listed(names));
    record.add(sizes, listed(sizes)).appendTo(getOperation());
  }
};

struct ByHand : impl::ByHandBase<ByHand> {
  void runOnOperation() override {
    Record("by-hand").add(label, label.getValue()).appendTo(getOperation());
  }
};

struct Probe : impl::ProbeBase<Probe> {
  using Base::Base;
  llvm::LogicalResult
  initializeOptions(llvm::StringRef text,
                    llvm::function_ref<llvm::LogicalResult(const llvm::Twine &)>
                        refuse) override {
    llvm::LogicalResult result = Base::initializeOptions(text, refuse);
    twice = 2 * options().count;
    return result;
  }
  void runOnOperation() override {
    ProbeOptions own = options();
    llvm::SmallVector<std::pair<std::string, int>> entries(own.limits.begin(),
                                                           own.limits.end());
    Record record("probe");
    record.add(count, own.count).add("twice", twice, false, 0);
    record.add(label, own.label).add(pace, own.pace).add(on, own.on);
    record.add(ratio, own.ratio).add(sizes, own.sizes).add(names, own.names);
    record.add(limits, entries).add(limit, own.limit).appendTo(getOperation());
  }
  int twice = 0;
};

struct Preset : impl::PresetBase<Preset> {
  using Base::Base;
  void runOnOperation() override {
    PresetOptions own = options();
    Record record("preset");
    record.add(declared, own.declared).add(coded, own.coded).add(cap, own.cap);
    record.add(note, own.note).add(mark, own.mark).add(letter, own.letter);
    record.appendTo(getOperation());
  }
};

struct Holder : impl::HolderBase<Holder> {
  using Base::Base;
  void runOnOperation() override {
    HolderOptions own = options();
    Record record("holder");
    record.add(id, *own.id).add(body, own.body.size());
    // A value of a user's type that a step hands over is no occurrence.
    record.add("grid", own.grid, grid.hasValue(), grid.hasValue());
    record.appendTo(getOperation());
    if (llvm::failed(runPipeline(own.body, getOperation())))
      signalPassFailure();
  }
};

struct OnFunctions : impl::OnFunctionsBase<OnFunctions> {
  void runOnOperation() override {
    Record("on-functions").appendTo(getOperation());
  }
};

} // namespace

std::unique_ptr<mlir::Pass> makeByHand() { return std::make_unique<ByHand>(); }
} // namespace corpus
