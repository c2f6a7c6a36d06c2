// What the nanobind functions of every group share. A value goes to its field
// of the options struct, or else to option text, which the pass then parses.

#ifndef PASSGEN_NANOBIND_SUPPORT_H
#define PASSGEN_NANOBIND_SUPPORT_H

#include <nanobind/nanobind.h>

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace passgen::python {

namespace nb = ::nanobind;

#define PASSGEN_BASICS_ONLY
namespace support {
#include "passgen-support.h"
} // namespace support
#undef PASSGEN_BASICS_ONLY

using support::Place;
using support::Refuse;

enum Presence { Required, Defaulted, MayBeNone };

/// Why a value is refused. `Argument` adds the name of the option.
struct Refusal {
  PyObject *exception;
  std::string reason;
};

[[noreturn]] inline void raise(PyObject *exception, const llvm::Twine &text) {
  PyErr_SetString(exception, text.str().c_str());
  throw nb::python_error();
}

inline void warn(const llvm::Twine &text) {
  if (PyErr_WarnEx(PyExc_DeprecationWarning, text.str().c_str(), 1) < 0)
    throw nb::python_error();
}

inline std::string shown(nb::handle value) { return nb::repr(value).c_str(); }

inline void expectType(bool holds, const std::string &type, nb::handle value) {
  if (!holds)
    throw Refusal{PyExc_TypeError,
                  "expected " + type + ", not " + shown(value)};
}

inline void expectValue(bool holds, const char *reason, nb::handle value) {
  if (!holds)
    throw Refusal{PyExc_ValueError, shown(value) + " " + reason};
}

/// A number or an array of NumPy's as Python's own. Other values stay.
inline nb::object plain(nb::handle value) {
  return nb::hasattr(value.type(), "tolist") ? value.attr("tolist")()
                                             : nb::borrow(value);
}

/// Converts an item of a built-in type, to its C++ type or to text.
template <typename T> struct Plain {
  T read(nb::handle given) const {
    nb::object value = plain(given);
    PyObject *object = value.ptr();
    bool isInteger = PyLong_Check(object) && !PyBool_Check(object);
    if constexpr (std::is_same_v<T, bool>) {
      expectType(PyBool_Check(object), "a bool", value);
      return object == Py_True;
    } else if constexpr (std::is_same_v<T, char>) {
      std::string text = Plain<std::string>().read(value);
      expectValue(text.size() == 1, "is not one ASCII character", value);
      return text[0];
    } else if constexpr (std::is_integral_v<T>) {
      expectType(isInteger, "an int", value);
      T number = 0;
      expectValue(nb::try_cast(value, number), "is out of range", value);
      return number;
    } else if constexpr (std::is_floating_point_v<T>) {
      expectType(isInteger || PyFloat_Check(object), "a float", value);
      double number = 0;
      bool fits = nb::try_cast(value, number) &&
                  (!std::isfinite(number) || std::isfinite(T(number)));
      expectValue(fits, "is out of range", value);
      expectValue(!isInteger || nb::float_(double(T(number))).equal(value),
                  "cannot be held exactly", value);
      return T(number);
    } else {
      expectType(PyUnicode_Check(object), "a str", value);
      Py_ssize_t size = 0;
      const char *bytes = PyUnicode_AsUTF8AndSize(object, &size);
      PyErr_Clear();
      expectValue(bytes, "is not UTF-8", value);
      return T(bytes, size);
    }
  }

  std::string text(nb::handle value) const {
    T item = read(value);
    if constexpr (std::is_same_v<T, bool>)
      return item ? "true" : "false";
    else if constexpr (std::is_floating_point_v<T>)
      return shown(nb::float_(double(item)));
    else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, char>)
      return std::to_string(item);
    else
      return std::string() + item;
  }
};

/// Converts a member of the Python enum `type`, whose values are flags.
template <typename T> struct Enum {
  nb::object type;
  std::map<std::string, T> values;

  T read(nb::handle value) const { return values.at(text(value)); }

  std::string text(nb::handle value) const {
    std::string name = Plain<std::string>().read(nb::getattr(type, "__name__"));
    expectType(value.type().is(type), "a " + name, value);
    return Plain<std::string>().read(nb::getattr(value, "value"));
  }
};

/// One keyword argument. Its `value` is null if the caller left it out.
struct Argument {
  nb::object value;
  Presence presence;
  std::string subject;
  /// The option text of the whole call.
  std::string &text;

  template <typename Field, typename Reader>
  void set(Field &field, Reader reader) {
    ifPresent([&] { field = reader.read(value); });
  }

  template <typename T, typename Reader>
  void set(std::optional<T> &field, Reader reader) {
    if (isNone())
      field.reset();
    ifPresent([&] { field = reader.read(value); });
  }

  template <typename T, unsigned Size, typename Reader>
  void set(llvm::SmallVector<T, Size> &field, Reader reader) {
    ifPresent([&] {
      field.clear();
      for (nb::handle item : list())
        field.push_back(reader.read(item));
    });
  }

  template <typename Map, typename KeyReader, typename Reader>
  void set(Map &field, KeyReader keyReader, Reader reader) {
    ifPresent([&] {
      field.clear();
      for (auto [key, item] : map())
        field[keyReader.read(key)] = reader.read(item);
    });
  }

  template <typename Reader> void write(const char *flag, Reader reader) {
    ifPresent([&] { assign(flag, quoted(reader, value)); });
  }

  template <typename Reader>
  void writeOptional(const char *flag, Reader reader) {
    if (isNone())
      assign(flag, "");
    ifPresent([&] {
      expectValue(!reader.text(value).empty(), "would be read as none", value);
      assign(flag, quoted(reader, value));
    });
  }

  template <typename Reader> void writeList(const char *flag, Reader reader) {
    ifPresent([&] {
      std::vector<std::string> items;
      for (nb::handle item : list())
        items.push_back(quoted(reader, item));
      assign(flag, "{" + llvm::join(items, ",") + "}");
    });
  }

  template <typename KeyReader, typename Reader>
  void writeMap(const char *flag, KeyReader keyReader, Reader reader) {
    ifPresent([&] {
      std::vector<std::string> entries;
      for (auto [key, item] : map())
        entries.push_back(quoted(keyReader, key) + "=" + quoted(reader, item));
      assign(flag, "{" + llvm::join(entries, ",") + "}");
    });
  }

private:
  bool isNone() const { return presence == MayBeNone && value.is_none(); }

  void ifPresent(llvm::function_ref<void()> convert) {
    try {
      if (value.is_valid() && !isNone())
        convert();
    } catch (const Refusal &refusal) {
      raise(refusal.exception, subject + ": " + refusal.reason);
    }
  }

  bool isA(const char *abstractClass) const {
    nb::object classes = nb::module_::import_("collections.abc");
    return nb::isinstance(value, nb::getattr(classes, abstractClass));
  }

  nb::list list() const {
    bool isText = PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr());
    expectType(isA("Sequence") && !isText, "a list", value);
    return nb::list(value);
  }

  nb::dict map() const {
    expectType(isA("Mapping"), "a mapping", value);
    nb::dict entries;
    entries.update(value);
    return entries;
  }

  template <typename Reader>
  static std::string quoted(const Reader &reader, nb::handle value) {
    std::string item = reader.text(value);
    expectValue(support::survivesMlir(item),
                "cannot be carried by MLIR's option parser", value);
    return support::inQuotes(item);
  }

  void assign(const char *flag, const std::string &written) {
    text += (text.empty() ? "" : " ") + (flag + ("=" + written));
  }
};

/// One call of a bound function.
class Call {
public:
  Call(std::string function, nb::handle module, mlir::OpPassManager &top,
       const nb::kwargs &given)
      : function(std::move(function)), module(module), top(top) {
    remaining.update(given);
  }

  nb::object type(const char *name) const { return module.attr(name); }

  /// Takes the option whose current keyword is the first of `keywords`.
  Argument take(std::vector<const char *> keywords, Presence presence,
                const char *deprecation = nullptr) {
    Argument argument{{}, presence, subject(keywords[0]), text};
    for (const char *keyword : keywords) {
      if (!remaining.contains(keyword))
        continue;
      if (argument.value.is_valid())
        raise(PyExc_TypeError, argument.subject + " is given under two names");
      if (keyword != keywords[0])
        warn(subject(keyword) + " is now `" + keywords[0] + "`");
      if (deprecation)
        warn(argument.subject + " is deprecated: " + deprecation);
      argument.value = plain(remaining.attr("pop")(keyword));
    }
    if (presence == Required && !argument.value.is_valid())
      raise(PyExc_TypeError, argument.subject + " is required");
    return argument;
  }

  /// Gives the option text to `parser`, which also checks the constraints.
  void parse(
      llvm::function_ref<llvm::LogicalResult(llvm::StringRef, Refuse)> parser) {
    refuseUnknownKeywords();
    // LLVM's parsers give their reason on standard error alone.
    std::string reason;
    if (llvm::failed(parser(text, support::KeepReason{reason})))
      raise(PyExc_ValueError,
            function + ": " +
                (reason.empty() ? "cannot parse " + text : reason));
  }

  /// The manager for `place`, nested under that of the caller where needed.
  mlir::OpPassManager &manager(Place place) {
    refuseUnknownKeywords();
    mlir::OpPassManager &nested = place.under(top);
    expectAnchor(place.anchor, nested);
    return nested;
  }

  void add(Place place, std::unique_ptr<mlir::Pass> pass) {
    parse([&](llvm::StringRef options, Refuse refuse) {
      return pass->initializeOptions(options, refuse);
    });
    mlir::OpPassManager &nested = manager(place);
    // MLIR would end the process.
    expectAnchor(pass->getOpName().value_or(""), nested);
    nested.addPass(std::move(pass));
  }

  /// Raises the `reason` for which a pipeline added no step, if there is one.
  void expectAdded(const std::string &reason) const {
    if (!reason.empty())
      raise(PyExc_ValueError, function + ": " + reason);
  }

  /// Adds what has no C++ of its own, by its flag in MLIR's registry.
  void addRegistered(Place place, llvm::StringRef flag) {
    const mlir::PassRegistryEntry *entry = support::registryEntry(flag);
    if (!entry)
      raise(PyExc_RuntimeError, "`" + flag + "` is not registered");
    parse([&](llvm::StringRef options, Refuse refuse) {
      return entry->addToPipeline(manager(place), options, refuse);
    });
  }

private:
  std::string subject(const char *keyword) const {
    return "option `" + (keyword + ("` of " + function));
  }

  void refuseUnknownKeywords() const {
    if (remaining.size())
      raise(PyExc_TypeError,
            function + " has no option " + shown(remaining.keys()[0]));
  }

  void expectAnchor(llvm::StringRef anchor, mlir::OpPassManager &nested) const {
    std::string reason = support::wrongAnchor(function, anchor, nested);
    if (!reason.empty())
      raise(PyExc_ValueError, reason);
  }

  std::string function;
  nb::handle module;
  mlir::OpPassManager &top;
  nb::dict remaining;
  std::string text;
};

/// Adds enums and functions to a module.
template <typename Manager> struct Binder {
  nb::module_ &module;

  /// `members` are names with flags. Groups may share an enum.
  void enumeration(const char *name, const char *doc,
                   std::vector<std::pair<const char *, const char *>> members) {
    if (nb::hasattr(module, name))
      return;
    nb::dict flags;
    for (auto [member, flag] : members)
      flags[member] = flag;
    nb::object type = nb::module_::import_("enum").attr("Enum")(name, flags);
    type.attr("__module__") = module.attr("__name__");
    type.attr("__doc__") = doc;
    module.attr(name) = type;
  }

  /// The first of `names` is the current one.
  void function(std::vector<std::string> names, const char *parameters,
                const char *doc, void (*body)(Call &)) {
    for (const std::string &name : names) {
      auto add = [name, current = names[0], scope = nb::handle(module),
                  body](Manager &manager, nb::kwargs given) {
        if (name != current)
          warn(name + " is now " + current);
        Call call(current, scope, manager, given);
        body(call);
      };
      std::string signature = "def " + name + "(pm" + parameters + ") -> None";
      module.def(name.c_str(), add, nb::arg("pm"), nb::arg("options"),
                 nb::sig(signature.c_str()), doc);
    }
  }
};

} // namespace passgen::python

#endif // PASSGEN_NANOBIND_SUPPORT_H
