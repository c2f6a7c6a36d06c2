// What the C functions of every group share. `Options` is the type behind the
// options of one pass: its `fields` make a `newPass()`, which then parses its
// `settings`. A pipeline has `parse` in place of `newPass`, which puts the
// settings in a copy of the fields.

#ifndef PASSGEN_C_API_SUPPORT_H
#define PASSGEN_C_API_SUPPORT_H

#include "mlir/CAPI/Pass.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <cstdio>
#include <map>
#include <optional>
#include <string>

namespace passgen::capi {

#define PASSGEN_BASICS_ONLY
namespace support {
#include "passgen-support.h"
} // namespace support
#undef PASSGEN_BASICS_ONLY

/// The text of a value, by the flag of its option.
using Settings = std::map<std::string, std::string>;

enum class Shape { One, Optional, List };

/// Whose rules read the text of an option.
enum class Reader { Mlir, Passgen };

/// Empty unless this thread's latest call failed.
inline thread_local std::string error;

inline const char *lastError() {
  return error.empty() ? nullptr : error.c_str();
}

inline bool fail(const llvm::Twine &reason) {
  error = reason.str();
  return false;
}

inline MlirPass release(std::unique_ptr<mlir::Pass> pass) {
  return wrap(pass.release());
}

template <typename Options> bool exist(const Options *options) {
  return options || fail(llvm::Twine("the options of `") + Options::passFlag +
                         "` are null");
}

inline std::string textOf(const Settings &settings) {
  std::string text;
  for (const auto &[flag, value] : settings)
    text += (text.empty() ? "" : " ") + flag + "=" + value;
  return text;
}

inline llvm::LogicalResult refuse(const llvm::Twine &reason) {
  return llvm::success(fail(reason));
}

/// Null if the pass refuses its options.
template <typename Options>
std::unique_ptr<mlir::Pass> create(const Options *options) {
  if (!exist(options))
    return nullptr;
  std::string text = textOf(options->settings);
  std::unique_ptr<mlir::Pass> pass = options->newPass();
  if ((text.empty() && !Options::isConstrained) ||
      llvm::succeeded(pass->initializeOptions(text, refuse)))
    return pass;
  // LLVM's parsers give their reason on standard error alone.
  if (error.empty())
    fail("the pass cannot parse the value");
  return nullptr;
}

/// The C++ options of a pipeline, unless it refuses them.
template <typename Options>
std::optional<decltype(Options::fields)> resolve(const Options *options) {
  if (!exist(options))
    return std::nullopt;
  auto fields = options->fields;
  if (llvm::failed(Options::parse(textOf(options->settings), fields, refuse)))
    return std::nullopt;
  return fields;
}

/// Adds a pipeline by its `addSteps`, which gives the reason for a failure.
template <typename Fields>
bool add(MlirOpPassManager manager,
         std::string (*addSteps)(mlir::OpPassManager &, const Fields &),
         const Fields &fields = {}) {
  if (!manager.ptr)
    return fail("the pass manager is null");
  std::string reason = addSteps(*unwrap(manager), fields);
  return reason.empty() || fail(reason);
}

template <typename Options> bool accepts(const Options &options) {
  if constexpr (Options::isPipeline)
    return resolve(&options).has_value();
  else
    return create(&options) != nullptr;
}

/// Appends what C passed to `result`. `table` holds the values of an enum.
template <typename T, typename Item>
bool read(const Item *items, size_t count, llvm::ArrayRef<T> table,
          llvm::SmallVector<T> &result) {
  if (!items && count)
    return fail("a list of " + llvm::Twine(count) + " items is null");
  for (Item item : llvm::ArrayRef(items, count)) {
    if constexpr (std::is_enum_v<Item>) {
      if (size_t(item) >= table.size())
        return fail(llvm::Twine(int(item)) + " is no value of the enum");
      result.push_back(table[item]);
    } else if constexpr (std::is_pointer_v<Item>) {
      if (!item)
        return fail("the string is null");
      const auto *bytes = reinterpret_cast<const llvm::UTF8 *>(item);
      if (!llvm::isLegalUTF8String(&bytes,
                                   bytes + llvm::StringRef(item).size()))
        return fail("the string is not UTF-8");
      result.push_back(item);
    } else if constexpr (!std::is_same_v<T, std::string>) {
      result.push_back(item);
    } else if constexpr (std::is_same_v<Item, char>) {
      result.push_back(std::string(1, item));
    } else if constexpr (std::is_floating_point_v<Item>) {
      char digits[32];
      std::snprintf(digits, sizeof digits, "%.17g", item);
      result.push_back(digits);
    } else {
      result.push_back(std::to_string(item));
    }
  }
  return true;
}

/// Keeps what `edit` does to `options` only if their owner accepts it.
template <typename Options, typename Edit>
bool change(Options *options, const char *flag, Edit edit) {
  if (!exist(options))
    return false;
  Options changed = *options;
  // A later setter may give a required option or make a rule hold, which a pass
  // checks last. MLIR's `initializeOptions` tells its reason only as text.
  if (edit(changed) &&
      (accepts(changed) || llvm::StringRef(error).ends_with("` is required") ||
       llvm::StringRef(error).starts_with("the options of `"))) {
    error.clear();
    *options = std::move(changed);
    return true;
  }
  std::string subject =
      std::string("option `") + flag + "` of `" + Options::passFlag + "`";
  if (!llvm::StringRef(error).starts_with(subject))
    error = subject + ": " + error;
  return false;
}

template <typename T, typename Options, typename Field, typename Fields,
          typename Item>
bool setField(Options *options, const char *flag, Field Fields::*field,
              const Item *items, size_t count, llvm::ArrayRef<T> table = {}) {
  return change(options, flag, [&](Options &changed) {
    llvm::SmallVector<T> values;
    if (!read(items, count, table, values))
      return false;
    if constexpr (std::is_same_v<Field, llvm::SmallVector<T>>)
      changed.fields.*field = std::move(values);
    else
      changed.fields.*field = values.empty() ? Field() : Field(values.front());
    return true;
  });
}

/// Refuses a value that MLIR's parser would change.
inline bool quote(std::string &value, Shape shape, Reader reader) {
  bool isLost = !support::survivesMlir(value) ||
                (value.empty() && shape == Shape::Optional);
  if (reader == Reader::Mlir && isLost)
    return fail("option text cannot carry the value `" + value + "`");
  value = support::inQuotes(value);
  return true;
}

template <typename Options, typename Key, typename Item>
bool setMap(Options *options, const char *flag, const Key *keys,
            const Item *items, size_t count,
            llvm::ArrayRef<std::string> keyTable,
            llvm::ArrayRef<std::string> table) {
  return change(options, flag, [&](Options &changed) {
    llvm::SmallVector<std::string> entries, values;
    if (!read(keys, count, keyTable, entries) ||
        !read(items, count, table, values))
      return false;
    for (size_t at = 0; at < count; ++at)
      entries[at] =
          support::inQuotes(entries[at]) + "=" + support::inQuotes(values[at]);
    changed.settings[flag] = "{" + llvm::join(entries, ",") + "}";
    return true;
  });
}

template <typename Options, typename Item>
bool setText(Options *options, const char *flag, Shape shape, Reader reader,
             const Item *items, size_t count,
             llvm::ArrayRef<std::string> table = {}) {
  return change(options, flag, [&](Options &changed) {
    llvm::SmallVector<std::string> values;
    if (!read(items, count, table, values))
      return false;
    for (std::string &value : values)
      if (!quote(value, shape, reader))
        return false;
    std::string text = llvm::join(values, ",");
    // With no value, a plain option goes back to a default that only C++ knows.
    if (shape == Shape::One && values.empty())
      changed.settings.erase(flag);
    else
      changed.settings[flag] = shape == Shape::List ? "{" + text + "}" : text;
    return true;
  });
}

} // namespace passgen::capi

#endif // PASSGEN_C_API_SUPPORT_H
