// The code that generated C++ calls: it reads, prints and checks option text,
// and collects the steps of pipelines. A function that can fail returns its
// reason, which is empty on success.
//
// Users include generated C++ inside their own namespaces, and a guard would
// keep this code from a second one. So it has neither a guard nor a namespace:
// whoever includes it opens a namespace for it first.
//
// A generated file that must stand alone carries only the paragraphs that it
// uses. So each paragraph declares one name, with which its `///` comment
// starts. An indented paragraph without such a comment goes with its struct.

#ifndef MLIR_PASS_PASS_H
#include "mlir/Pass/Pass.h"
#endif

//===----------------------------------------------------------------------===//
// Basics, which the C API and the nanobind functions use too
//===----------------------------------------------------------------------===//

/// `PASSGEN_COLD` marks code that runs once, where optimizing would only slow
/// the build.
#ifdef __GNUC__
#define PASSGEN_COLD __attribute__((cold, noinline))
#else
#define PASSGEN_COLD
#endif

/// `String` is text that is owned.
using String = std::string;

/// `Ref` is text that is borrowed.
using Ref = ::llvm::StringRef;

/// `Refs` is a borrowed list of flags or names.
using Refs = ::llvm::ArrayRef<Ref>;

/// `Refuse` takes the reason why option text is not allowed.
using Refuse =
    ::llvm::function_ref<::llvm::LogicalResult(const ::llvm::Twine &)>;

/// `KeepReason` is a `Refuse` that stores what it is told.
struct KeepReason {
  String &reason;
  ::llvm::LogicalResult operator()(const ::llvm::Twine &why) const {
    reason = why.str();
    return ::llvm::failure();
  }
};

/// `join` is cheaper to compile than a `Twine`.
PASSGEN_COLD inline String join(std::initializer_list<Ref> parts) {
  String text;
  for (Ref part : parts)
    text.append(part.data(), part.size());
  return text;
}

/// `has` tells whether `flag` is among `flags`.
PASSGEN_COLD inline bool has(Refs flags, Ref flag) {
  for (Ref other : flags)
    if (other == flag)
      return true;
  return false;
}

/// `inQuotes` puts `item` in quotes. A doubled quote stands for one.
PASSGEN_COLD inline String inQuotes(Ref item) {
  char mark = item.contains('"') && !item.contains('\'') ? '\'' : '"';
  String text(1, mark);
  for (char next : item)
    text.append(next == mark ? 2 : 1, next);
  return text += mark;
}

/// `survivesMlir` tells whether MLIR's own parser reads `inQuotes(item)` as
/// `item`. That parser has no escapes, and trims a value even inside quotes.
inline bool survivesMlir(Ref item) {
  return item == item.trim() && !(item.contains('"') && item.contains('\''));
}

/// `wrongAnchor` says why `who`, which runs on `anchor`, does not fit `manager`
/// itself. An empty `anchor` fits every manager.
template <typename Manager>
String wrongAnchor(Ref who, Ref anchor, const Manager &manager) {
  Ref actual = manager.getOpName().value_or(anchor);
  if (anchor.empty() || anchor == actual)
    return {};
  return join({who, " runs on `", anchor, "`, not on `", actual, "`"});
}

/// `Place` is where a pass or a pipeline runs.
struct Place {
  // The anchors between a module and the pass.
  Refs path;
  // The one operation that it runs on, if there is one.
  Ref anchor;
  // The modules whose functions are of another kind than `anchor`.
  Refs avoided;

  // The manager for this place, nested under `top`. It is `top` itself if that
  // is there already, or if no nest leads there.
  template <typename Manager> Manager &under(Manager &top) const {
    Ref here = top.getOpAnchorName();
    bool isAtHome = here.ends_with(".module") && !has(avoided, here);
    Refs rest = path;
    if (here != "any" && here != "builtin.module") {
      if (has(path, here))
        rest = path.drop_until([&](Ref name) { return name == here; }).slice(1);
      else if (!isAtHome)
        rest = {};
    }
    Manager *nested = &top;
    for (Ref name : rest)
      nested = name == "any" ? &nested->nestAny() : &nested->nest(name);
    return *nested;
  }
};

/// `registryEntry` is the pipeline or pass that MLIR has under `flag`, or null.
inline const ::mlir::PassRegistryEntry *registryEntry(Ref flag) {
  if (const auto *pipeline = ::mlir::PassPipelineInfo::lookup(flag))
    return pipeline;
  return ::mlir::PassInfo::lookup(flag);
}

#ifndef PASSGEN_BASICS_ONLY

//===----------------------------------------------------------------------===//
// The syntax of option text, by passgen's rules, which lose no value
//===----------------------------------------------------------------------===//

/// `closingQuote` finds the quote that closes the one at `open`.
PASSGEN_COLD inline size_t closingQuote(Ref text, size_t open) {
  size_t at = text.find(text[open], open + 1);
  while (at != Ref::npos && at + 1 < text.size() && text[at + 1] == text[open])
    at = text.find(text[open], at + 2);
  return at;
}

/// `findOutside` finds the first `wanted` outside quotes and brackets.
PASSGEN_COLD inline size_t findOutside(Ref text, char wanted, size_t at = 0) {
  for (; at < text.size() && text[at] != wanted; ++at) {
    size_t bracket = Ref("{([").find(text[at]);
    if (bracket != Ref::npos)
      at = findOutside(text, "})]"[bracket], at + 1);
    else if (text[at] == '"' || text[at] == '\'')
      at = closingQuote(text, at);
    if (at == Ref::npos)
      return Ref::npos;
  }
  return at < text.size() ? at : Ref::npos;
}

/// `valueLength` measures the value that starts `text`. It gives `npos` for one
/// that is never closed.
PASSGEN_COLD inline size_t valueLength(Ref text) {
  size_t at = 0, depth = 0;
  for (; at < text.size(); ++at) {
    char next = text[at];
    if (next == '"' || next == '\'') {
      size_t close = closingQuote(text, at);
      if (close != Ref::npos)
        at = close;
      else if (!at || Ref("=,{ \t\n\v\f\r").contains(text[at - 1]))
        return Ref::npos;
    } else if (!depth && Ref(" \t\n\v\f\r").contains(next)) {
      break;
    }
    depth += (next == '{') - (next == '}' && depth);
  }
  return depth ? Ref::npos : at;
}

/// `unquote` removes one layer of quotes or braces.
PASSGEN_COLD inline String unquote(Ref text) {
  if (text.size() < 2)
    return text.str();
  char mark = text.front();
  Ref inner = text.drop_front().drop_back();
  if (mark == '{' && findOutside(text, '}', 1) == text.size() - 1)
    return inner.trim().str();
  if ((mark != '"' && mark != '\'') || text.back() != mark)
    return text.str();
  String result;
  for (size_t at = 0; at < inner.size(); ++at) {
    result += inner[at];
    at += inner[at] == mark && at + 1 < inner.size() && inner[at + 1] == mark;
  }
  return result;
}

/// `quote` appends `item` so that it reads back unchanged, in MLIR's spelling
/// if that does. `special` is what only quotes can hold where the item stands.
PASSGEN_COLD inline void quote(Ref item, String &out,
                               Ref special = "\t\n\v\f\r\"'{}()[],=") {
  String plain = item.contains(' ') ? join({"{", item, "}"}) : item.str();
  bool isPlain = !item.empty() && item == item.trim() &&
                 item.find_first_of(special) == Ref::npos &&
                 unquote(plain) == item;
  out += isPlain ? plain : inQuotes(item);
}

/// `eachItem` calls `read` with each item of a list, still in its quotes.
/// Quotes or braces around the whole belong to the list, unless it `isBare`.
PASSGEN_COLD inline String eachItem(Ref text, bool isBare,
                                    ::llvm::function_ref<String(Ref)> read) {
  bool isBody = isBare || findOutside(text, ',') != Ref::npos;
  String body = isBody ? text.str() : unquote(text);
  if (body.empty())
    return {};
  for (size_t start = 0;;) {
    size_t comma = findOutside(body, ',', start);
    Ref item = Ref(body).slice(start, comma);
    String reason = read(start || comma != Ref::npos ? item.trim() : item);
    if (!reason.empty() || comma == Ref::npos)
      return reason;
    start = comma + 1;
  }
}

//===----------------------------------------------------------------------===//
// Reasons
//===----------------------------------------------------------------------===//

/// `unknown` says that `name` is no `kind`, with the valid names and the
/// nearest.
PASSGEN_COLD inline String unknown(Ref kind, Ref name, Refs valid) {
  String all, nearest;
  // Swapping two letters counts as two edits.
  unsigned best = std::max<unsigned>((name.size() + 2) / 3, 2) + 1;
  for (Ref candidate : valid) {
    all = join({all, all.empty() ? "`" : ", `", candidate, "`"});
    unsigned distance = name.edit_distance_insensitive(candidate, true, best);
    if (distance < best && distance < name.size()) {
      best = distance;
      nearest = join({"did you mean `", candidate, "`? "});
    }
  }
  return join({"unknown ", kind, " `", name, "`; ", nearest, "(valid ", kind,
               "s: ", all.empty() ? "none" : all.c_str(), ")"});
}

/// `unknownOption` says that `flag` is not among the `flags` of `owner`.
PASSGEN_COLD inline String unknownOption(Ref owner, Ref flag, Refs flags) {
  return join({"`", owner, "`: ", unknown("option", flag, flags)});
}

/// `invalid` says that `text` is not what was `expected`.
PASSGEN_COLD inline String invalid(Ref text, Ref expected) {
  if (text.empty())
    return join({"a value is needed; it must be ", expected});
  return join({"`", text, "` is not valid; it must be ", expected});
}

/// `about` names the option that `reason` is about.
PASSGEN_COLD inline String about(Ref owner, Ref flag, Ref reason) {
  return join({"option `", flag, "` of `", owner, "`: ", reason});
}

/// `explain` words MLIR's `message` on why it refused the settings in `text`.
PASSGEN_COLD inline String explain(Ref owner, Refs flags, Ref text,
                                   Ref message) {
  Ref flag = message.split("no such option ").second.trim();
  if (!flag.empty())
    return unknownOption(owner, flag, flags);
  if (!message.empty())
    return message.str();
  // LLVM's parsers give their reason on standard error alone.
  if (text.trim().contains(' '))
    return join({"`", owner, "` cannot parse one of `", text.trim(), "`"});
  return about(owner, text.split('=').first.trim(),
               "the pass cannot parse the value");
}

/// `verdict` hands `reason` to `refuse`, if there is one.
PASSGEN_COLD inline ::llvm::LogicalResult verdict(Ref reason, Refuse refuse) {
  return reason.empty() ? ::llvm::success() : refuse(reason);
}

/// `report` emits `reason` as an error, if there is one.
PASSGEN_COLD inline ::llvm::LogicalResult report(::mlir::MLIRContext *context,
                                                 Ref reason) {
  if (reason.empty())
    return ::llvm::success();
  return ::mlir::emitError(::mlir::UnknownLoc::get(context), reason);
}

//===----------------------------------------------------------------------===//
// Codecs, each of which reads and writes one item of a type
//===----------------------------------------------------------------------===//

/// `Builtin` is the codec of strings, booleans, characters and numbers.
struct Builtin {
  PASSGEN_COLD static String read(Ref text, String &value) {
    value = text.str();
    return {};
  }
  PASSGEN_COLD static void write(const String &value, String &out) {
    quote(value, out);
  }

  PASSGEN_COLD static String read(Ref text, bool &value) {
    value = text.empty() || has({"true", "True", "TRUE", "1"}, text);
    if (value || has({"false", "False", "FALSE", "0"}, text))
      return {};
    return invalid(text, "`true` or `false`");
  }
  PASSGEN_COLD static void write(bool value, String &out) {
    out += value ? "true" : "false";
  }

  PASSGEN_COLD static String read(Ref text, char &value) {
    if (text.size() != 1 || text[0] & 0x80)
      return invalid(text, "one ASCII character");
    value = text[0];
    return {};
  }
  PASSGEN_COLD static void write(char value, String &out) {
    quote(Ref(&value, 1), out);
  }

  template <typename T> PASSGEN_COLD static String read(Ref text, T &value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_integral_v<T>) {
      using Wide = std::conditional_t<Limits::is_signed, int64_t, uint64_t>;
      Wide least = Limits::min(), greatest = Limits::max();
      if (!text.getAsInteger(0, value))
        return {};
      return invalid(text, join({"an integer from ", ::llvm::Twine(least).str(),
                                 " to ", ::llvm::Twine(greatest).str()}));
    } else {
      String digits = text.str();
      char *end = nullptr;
      double number = std::strtod(digits.c_str(), &end);
      if (text.empty() || text != text.trim() || *end)
        return invalid(text, "a number");
      value =
          std::is_same_v<T, float> ? std::strtof(digits.c_str(), &end) : number;
      if (std::isfinite(number) && !std::isfinite(value))
        return invalid(text, "a number within the type's range");
      return {};
    }
  }
  template <typename T> PASSGEN_COLD static void write(T value, String &out) {
    if constexpr (std::is_integral_v<T>) {
      using Wide = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
      out += ::llvm::Twine(Wide(value)).str();
    } else {
      char digits[32];
      T back = 0;
      for (int count = std::numeric_limits<T>::digits10; count <= 17; ++count) {
        std::snprintf(digits, sizeof digits, "%.*g", count, double(value));
        if (read(digits, back).empty() && back == value)
          break;
      }
      out += digits;
    }
  }
};

/// `Pipeline` is the codec of the steps of a pass manager for any operation.
struct Pipeline {
  // Whether `func.func(cse)` is instead a manager for `func.func`, as it is in
  // an option of MLIR's own.
  bool takesAnchor;

  template <typename Manager>
  PASSGEN_COLD String read(Ref text, Manager &value) const {
    String reason;
    ::llvm::raw_string_ostream stream(reason);
    size_t open = text.find_first_of("({,");
    if (takesAnchor && text.substr(open).starts_with("(") &&
        findOutside(text, ')', open + 1) == text.size() - 1) {
      value = Manager(text.take_front(open).trim());
      text = text.slice(open + 1, text.size() - 1);
    }
    if (text.empty() ||
        ::llvm::succeeded(::mlir::parsePassPipeline(text, value, stream)))
      return {};
    return invalid(text, join({"a pipeline\n", Ref(reason).rtrim()}));
  }
  template <typename Manager>
  PASSGEN_COLD void write(const Manager &value, String &out) const {
    String text;
    ::llvm::raw_string_ostream stream(text);
    value.printAsTextualPipeline(stream);
    Ref steps = text;
    if (!takesAnchor && steps.consume_front("any("))
      steps = steps.drop_back();
    out += join({"{", steps, "}"});
  }
};

/// `Enum` is the codec of an enum whose `values` have these `flags`.
template <typename T> struct Enum {
  Refs flags;
  ::llvm::ArrayRef<T> values;

  PASSGEN_COLD String read(Ref text, T &value) const {
    for (size_t at = 0; at < flags.size(); ++at)
      if (flags[at] == text) {
        value = values[at];
        return {};
      }
    return unknown("value", text, flags);
  }
  PASSGEN_COLD void write(T value, String &out) const {
    for (size_t at = 0; at < flags.size(); ++at)
      if (values[at] == value)
        return quote(flags[at], out);
    Builtin::write(static_cast<int64_t>(value), out);
  }
};

/// `Parser` is what MLIR reads a `T` with.
template <typename T>
using Parser = ::mlir::detail::PassOptions::OptionParser<T>;

/// `hasParser` is false for a type that MLIR reads only by a table of values.
template <typename T>
constexpr bool hasParser =
    !std::is_base_of_v<::llvm::cl::generic_parser_base, Parser<T>>;

/// `Later` is `T`, but only once the template with `Parameter` is instantiated.
template <typename T, typename Parameter>
using Later = std::conditional_t<std::is_void_v<Parameter>, void, T>;

/// `Foreign` is the codec of a user's type, by its own `llvm::cl::parser`.
struct Foreign {
  template <typename T> PASSGEN_COLD static String read(Ref text, T &value) {
    ::mlir::detail::PassOptions owner;
    ::mlir::detail::PassOptions::Option<T> option(owner, "value");
    if (option.addOccurrence(0, "value", text))
      return join({"the type's parser refuses `", text, "`"});
    value = option.getValue();
    return {};
  }
  template <typename T> PASSGEN_COLD static String text(const T &value) {
    String printed;
    ::llvm::raw_string_ostream stream(printed);
    ::mlir::detail::pass_options::printOptionValue<Parser<T>>(stream, value);
    return printed;
  }
  template <typename T>
  PASSGEN_COLD static void write(const T &value, String &out) {
    quote(text(value), out);
  }
};

//===----------------------------------------------------------------------===//
// Options structs
//===----------------------------------------------------------------------===//

/// `Visit` is one walk over the fields of a struct. It either sets the field
/// called `flag` from `text`, or prints it. An empty `flag` prints every field.
struct Visit {
  // Whether to visit the field called `name`.
  PASSGEN_COLD bool at(Ref name) {
    if (flag.empty() && !reads)
      out += join({out.empty() ? "" : " ", name, "="});
    else if (flag != name)
      return false;
    return found = true;
  }

  /// `one` visits a field that holds one item.
  template <typename T, typename Codec>
  PASSGEN_COLD void one(T &field, Codec codec, bool isOptional = false) {
    if constexpr (std::is_same_v<T, String>)
      if (!reads && (!field.empty() || !isOptional))
        return field.empty() ? void() : quote(field, out, "\t\n\v\f\r\"'{}");
    if (!reads)
      return codec.write(field, out);
    field = T();
    out = codec.read(unquote(text), field);
  }

  /// `required` visits a field that is empty only until it is set.
  template <typename T, typename Codec>
  void required(std::optional<T> &field, Codec codec) {
    one(field ? *field : field.emplace(), codec, true);
  }

  /// `optional` visits a field that `flag=` clears.
  template <typename T, typename Codec>
  PASSGEN_COLD void optional(std::optional<T> &field, Codec codec) {
    if (reads && text.data() && text.empty())
      field.reset();
    else if (reads || field)
      required(field, codec);
  }

  /// `list` visits a field whose text is `{a,b}`.
  template <typename List, typename Codec>
  PASSGEN_COLD void list(List &field, Codec codec) {
    if (reads) {
      if (!appends)
        field.clear();
      out = eachItem(text, false, [&](Ref item) {
        return codec.read(unquote(item), field.emplace_back());
      });
      return;
    }
    out += '{';
    for (const auto &item : field) {
      if (&item != field.begin())
        out += ',';
      codec.write(item, out);
    }
    out += '}';
  }

  /// `map` visits a field whose text is `{a=1,b=2}`.
  template <typename Map, typename KeyCodec, typename Codec>
  PASSGEN_COLD void map(Map &field, KeyCodec keyCodec, Codec codec) {
    if (reads) {
      if (!appends)
        field.clear();
      out = eachItem(text, findOutside(text, '=') != Ref::npos, [&](Ref item) {
        size_t sign = findOutside(item, '=');
        if (sign == Ref::npos)
          return invalid(item, "`key=value`");
        Ref name = item.take_front(sign).trim();
        typename Map::key_type key{};
        String reason = keyCodec.read(unquote(name), key);
        if (!reason.empty())
          return reason;
        return codec.read(unquote(item.substr(sign + 1).trim()),
                          field[key] = {});
      });
      return;
    }
    out += '{';
    for (const auto &entry : field) {
      if (&entry != &*field.begin())
        out += ',';
      keyCodec.write(entry.first, out);
      out += '=';
      codec.write(entry.second, out);
    }
    out += '}';
  }

  Ref flag;
  bool reads = false;
  // A bare flag has no data.
  Ref text = {};
  // Whether a list or a map was set earlier in the same text.
  bool appends = false;
  bool found = false;
  // The reason for a failure, or what was printed.
  String out = {};
};

/// `Fields` shows each field of one struct to a `Visit`.
using Fields = ::llvm::function_ref<void(Visit &)>;

/// `printFields` gives the value of the field called `flag`, or else the option
/// text of all `fields`.
PASSGEN_COLD inline String printFields(Fields fields, Ref flag = {}) {
  Visit visit{flag};
  fields(visit);
  return visit.out;
}

/// `parseFields` sets `fields` from `text`, and adds each flag that it set to
/// `given`. Any other setting goes to `others`, or is refused if that is null.
PASSGEN_COLD inline String parseFields(Ref owner, Refs flags, Fields fields,
                                       Ref text,
                                       ::llvm::SmallVectorImpl<Ref> &given,
                                       String *others = nullptr) {
  while (!(text = text.ltrim()).empty()) {
    Visit visit{text.take_front(text.find_first_of("= \t\n\v\f\r")), true};
    size_t end = visit.flag.size();
    if (text.substr(end).starts_with("=")) {
      size_t length = valueLength(text.substr(++end));
      if (length == Ref::npos)
        return about(owner, visit.flag, "a quote or a `{` is not closed");
      visit.text = text.substr(end, length);
      end += length;
    }
    visit.appends = has(given, visit.flag);
    fields(visit);
    if (!visit.out.empty())
      return about(owner, visit.flag, visit.out);
    if (visit.found)
      given.push_back(visit.flag);
    else if (others)
      *others += join({text.take_front(end), " "});
    else
      return unknownOption(owner, visit.flag, flags);
    text = text.substr(end);
  }
  return {};
}

/// `PassgenUnchecked` is the base of the struct that describes the text of an
/// options struct. That adds `passgenFields`, and the checks that its options
/// need. A base's name would hide a type of the user's, hence the prefix.
struct PassgenUnchecked {
  // Why an item is not allowed.
  template <typename Options> static String passgenCheck(const Options &) {
    return {};
  }
  // Which required option is neither set nor among the flags that were given.
  template <typename Options>
  static String passgenMissing(const Options &, Refs) {
    return {};
  }
  // Which rule is broken. It may read any required option.
  template <typename Options> static String passgenRules(const Options &) {
    return {};
  }
};

/// `printOptions` gives the text of `options`, which `Text` describes.
template <typename Text, typename Options>
String printOptions(Options options) {
  return printFields(
      [&](Visit &visit) { Text::passgenFields(options, visit); });
}

/// `parseOptions` sets the `options` that `text` names, or else none.
template <typename Text, typename Options>
::llvm::LogicalResult parseOptions(Ref owner, Refs flags, Ref text,
                                   Options &options, Refuse refuse) {
  Options copy = options;
  ::llvm::SmallVector<Ref> given;
  auto fields = [&](Visit &visit) { Text::passgenFields(copy, visit); };
  String reason = parseFields(owner, flags, fields, text, given);
  if (reason.empty())
    reason = Text::passgenCheck(copy);
  if (reason.empty())
    reason = Text::passgenMissing(copy, given);
  if (reason.empty())
    reason = Text::passgenRules(copy);
  if (reason.empty())
    options = std::move(copy);
  return verdict(reason, refuse);
}

/// `order` gives a number that compares with zero as `value` does with
/// `literal`. It is NaN, and so only unequal, where the two have no order.
template <typename T, typename Literal>
double order(const T &value, const Literal &literal) {
  const T other(literal);
  return value < other ? -1 : other < value ? 1 : value == other ? 0 : NAN;
}
template <typename T, typename Literal>
double order(const std::optional<T> &value, const Literal &literal) {
  return value ? order(*value, literal) : NAN;
}

/// `orderOfOptions` is `order` for two options, which may be optionals, and
/// integers of any two types.
template <typename T> std::optional<T> mayBe(const T &value) { return value; }
template <typename T> std::optional<T> mayBe(const std::optional<T> &value) {
  return value;
}
template <typename T, typename U>
double orderOfOptions(const T &first, const U &second) {
  auto one = mayBe(first);
  auto other = mayBe(second);
  using Own = typename decltype(one)::value_type;
  if (!one || !other)
    return NAN;
  if constexpr (std::is_integral_v<Own>) {
    bool isNegative = order(one, 0) < 0;
    if (isNegative != (order(other, 0) < 0))
      return isNegative ? -1 : 1;
    return order(uint64_t(*one), uint64_t(*other));
  } else {
    return order(*one, *other);
  }
}

/// `OldFlag` is a former, deprecated or removed flag of an option or a value.
struct OldFlag {
  // Empty for the flag of an option, or else the option that has this value.
  Ref option;
  Ref flag;
  // Empty if the flag was removed.
  Ref current;
  Ref message;
};

/// `updateFlags` copies `text` to `updated` with current flags, and warns once
/// of each old one. It stops at a removed flag, and returns that.
PASSGEN_COLD inline const OldFlag *
updateFlags(Ref text, ::llvm::ArrayRef<OldFlag> oldFlags, String &updated) {
  ::llvm::SmallVector<const OldFlag *> warned;
  while (!(text = text.ltrim()).empty()) {
    // A setting ends at a space outside quotes and braces.
    size_t end = 0;
    for (int depth = 0; end < text.size() && (depth > 0 || text[end] != ' ');
         ++end) {
      char next = text[end];
      depth += (next == '{') - (next == '}' && depth > 0);
      if ((next == '"' || next == '\'') &&
          text.drop_front(end + 1).contains(next))
        end = text.find(next, end + 1);
    }
    Ref rest = text.take_front(end), option;
    text = text.drop_front(end);
    // Its first word is an option, and the others may be values of an enum.
    while (!rest.empty()) {
      size_t size = std::min(rest.find_first_of("=,{}\"' \t\n"), rest.size());
      Ref word = rest.take_front(size);
      const OldFlag *old = ::llvm::find_if(oldFlags, [&](auto &entry) {
        return entry.option == option && entry.flag == word;
      });
      if (old != oldFlags.end()) {
        if (old->current.empty())
          return old;
        if (!::llvm::is_contained(warned, old))
          ::llvm::errs() << "warning: " << old->message << "\n";
        warned.push_back(old);
        word = old->current;
      }
      if (option.empty())
        option = word;
      updated += word;
      updated += rest.substr(size, 1);
      rest = rest.substr(size + 1);
    }
    updated += text.take_front(1);
  }
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Passes
//===----------------------------------------------------------------------===//

/// `Refused` stands in for a pass whose options are not allowed. It only fails,
/// with `reason`, before any pass runs.
struct Refused : ::mlir::OperationPass<> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Refused)
  explicit Refused(String reason = {})
      : OperationPass(resolveTypeID()), reason(std::move(reason)) {}
  Ref getName() const override { return "PassWithRefusedOptions"; }
  std::unique_ptr<::mlir::Pass> clonePass() const override {
    return std::unique_ptr<::mlir::Pass>(new Refused(reason));
  }
  ::llvm::LogicalResult initializeOptions(Ref, Refuse refuse) override {
    return refuse(reason);
  }
  ::llvm::LogicalResult initialize(::mlir::MLIRContext *context) override {
    return report(context, reason);
  }
  void runOnOperation() override { signalPassFailure(); }
  String reason;
};

/// `refused` creates that stand-in.
PASSGEN_COLD inline std::unique_ptr<::mlir::Pass> refused(String reason) {
  return std::unique_ptr<::mlir::Pass>(new Refused(std::move(reason)));
}

/// `parseForPass` is `parseFields` for a pass, which may declare more options
/// by hand. What `fields` lacks goes to `parseOthers`, which is MLIR's parser.
PASSGEN_COLD inline String parseForPass(
    Ref owner, Refs flags, Fields fields, Ref text,
    ::llvm::SmallVectorImpl<Ref> &given,
    ::llvm::function_ref<::llvm::LogicalResult(Ref, Refuse)> parseOthers) {
  String others;
  String reason = parseFields(owner, flags, fields, text, given, &others);
  if (!reason.empty() ||
      ::llvm::succeeded(parseOthers(others, KeepReason{reason})))
    return reason;
  return explain(owner, flags, others, reason);
}

/// `configure` gives `pass` the options in `text`, unless there is a `reason`
/// to refuse them.
PASSGEN_COLD inline std::unique_ptr<::mlir::Pass>
configure(std::unique_ptr<::mlir::Pass> pass, Ref text, String reason) {
  if (reason.empty() &&
      ::llvm::succeeded(pass->initializeOptions(text, KeepReason{reason})))
    return pass;
  return refused(std::move(reason));
}

//===----------------------------------------------------------------------===//
// Members of a pass, where MLIR's own fall short
//===----------------------------------------------------------------------===//

/// `BoolItem` is an item of a list option. Such an option cannot hold `bool`,
/// as `std::vector<bool>` is no array.
struct BoolItem {
  BoolItem(bool value) : value(value) {}
  operator bool() const { return value; }
  friend ::llvm::raw_ostream &operator<<(::llvm::raw_ostream &stream,
                                         const BoolItem &item) {
    return stream << (item.value ? "true" : "false");
  }
  bool value;
};

/// `EnumList` is a list option of an enum. MLIR's own reads its items with a
/// second parser, which never gets the values.
template <typename T> struct EnumList : ::mlir::Pass::ListOption<T> {
  using List = ::mlir::Pass::ListOption<T>;
  using List::List;
  using List::operator=;

  bool handleOccurrence(unsigned position, Ref flag, Ref text) override {
    // With no items, this only drops the default.
    List::handleOccurrence(position, flag, "");
    return ::llvm::failed(::mlir::detail::pass_options::parseCommaSeparatedList(
        *this, flag, text, this->getParser(),
        [this](T item) { this->push_back(item); }));
  }
};

/// `Optional` is a type of its own, because LLVM prints a `std::optional` in a
/// way that its parsers do not read. For an enum, `FlagOf` names each value.
template <typename T, auto FlagOf> struct Optional : std::optional<T> {
  Optional() = default;
  Optional(std::nullopt_t) {}
  Optional(T item) : std::optional<T>(std::move(item)) {}
  Optional(std::optional<T> item) : std::optional<T>(std::move(item)) {}

  friend ::llvm::raw_ostream &operator<<(::llvm::raw_ostream &stream,
                                         const Optional &item) {
    if (!item.has_value())
      return stream;
    if constexpr (std::is_null_pointer_v<decltype(FlagOf)>)
      ::mlir::detail::pass_options::printOptionValue<::llvm::cl::parser<T>>(
          stream, *item);
    else
      stream << FlagOf(*item);
    return stream;
  }
};

/// `OptionalParser` reads an `Optional`. Its base holds an enum's values, and
/// for other types only prints the help.
template <typename T, auto FlagOf,
          typename Table = ::llvm::cl::parser<std::conditional_t<
              std::is_null_pointer_v<decltype(FlagOf)>, std::byte, T>>>
struct OptionalParser : Table {
  using parser_data_type = Optional<T, FlagOf>;
  OptionalParser(::llvm::cl::Option &owner) : Table(owner), itemParser(owner) {}

  ::llvm::cl::ValueExpected getValueExpectedFlagDefault() const {
    return itemParser.getValueExpectedFlagDefault();
  }
  bool parse(::llvm::cl::Option &owner, Ref flag, Ref text,
             parser_data_type &result) {
    // `flag=` clears the option. A bare flag has no text at all.
    if (text.data() && text.empty())
      return false;
    if constexpr (std::is_null_pointer_v<decltype(FlagOf)>)
      return itemParser.parse(owner, flag, text, result.emplace());
    else
      return Table::parse(owner, flag, text, result.emplace());
  }

  Parser<T> itemParser;
};

/// `OptionalOption` is an option that may hold no value.
template <typename T, auto FlagOf = nullptr>
using OptionalOption =
    ::mlir::Pass::Option<Optional<T, FlagOf>, OptionalParser<T, FlagOf>>;

/// `NoParser` lets an option hold a type that LLVM can neither parse nor print.
template <typename T> struct NoParser : ::llvm::cl::parser<std::byte> {
  using parser_data_type = T;
  NoParser(::llvm::cl::Option &owner) : parser(owner) {}
  // With no flag, generated code only has the option counted as given.
  bool parse(::llvm::cl::Option &owner, Ref flag, Ref, T &) {
    return !flag.empty() &&
           owner.error("only the generated `initializeOptions` reads this");
  }
  static void print(::llvm::raw_ostream &, const T &) {}
};

/// `Unparsed` is an option of such a type.
template <typename T> using Unparsed = ::mlir::Pass::Option<T, NoParser<T>>;

/// `Unprinted` owns the members that MLIR would print wrongly. A pass prints
/// all the options that it owns, and no override can change how.
struct Unprinted : Refused {
  using Refused::copyOptionValuesFrom;
};

/// `ownerOf` keeps an option that has no parser from being printed.
template <typename T>
::mlir::Pass &ownerOf(::mlir::Pass &pass, ::mlir::Pass &unprinted) {
  return hasParser<T> ? pass : unprinted;
}

/// `Link` is the value of a `Proxy`. MLIR prints it, and assigns it to clone a
/// pass.
struct Link {
  Link &operator=(const Link &other) {
    if (copied && other.copied)
      copied->copyOptionValuesFrom(other.copied);
    return *this;
  }
  friend ::llvm::raw_ostream &operator<<(::llvm::raw_ostream &stream,
                                         const Link &link) {
    return stream << link.print(*link.pass, link.member->ArgStr);
  }
  const ::mlir::Pass *pass = nullptr;
  ::llvm::cl::Option *member = nullptr;
  String (*print)(const ::mlir::Pass &, Ref flag) = nullptr;
  // Only one proxy of a pass has this, as it copies all the members.
  Unprinted *copied = nullptr;
};

/// `Proxy` takes the place of an `Unprinted` member among the options of its
/// pass.
template <typename T = Link> struct Proxy : Unparsed<T> {
  Proxy(::mlir::Pass &pass, ::llvm::cl::Option &member,
        String (*print)(const ::mlir::Pass &, Ref), Unprinted *copied = nullptr)
      : Unparsed<T>(pass, member.ArgStr, ::llvm::cl::ValueOptional) {
    Link &link = this->getValue();
    link.pass = &pass;
    link.member = &member;
    link.print = print;
    link.copied = copied;
  }
  // Reached when a pass's own `initializeOptions` skips that of its base.
  bool handleOccurrence(unsigned position, Ref flag, Ref text) override {
    return this->member->addOccurrence(position, flag, text);
  }
  size_t getOptionWidth() const override {
    return this->member->getOptionWidth();
  }
  void printOptionInfo(size_t width) const override {
    this->member->printOptionInfo(width);
  }
};

//===----------------------------------------------------------------------===//
// Pipelines
//===----------------------------------------------------------------------===//

/// `PrintBuilt` gives the text of what a pass manager holds.
using PrintBuilt = ::llvm::function_ref<String(::mlir::OpPassManager &)>;

/// `Plan` has, for each step, what adds it to a pass manager and what gives its
/// text. A step that is code has only the first. The type is made of standard
/// ones, because it crosses from one copy of this header to another.
using Plan = std::vector<std::pair<std::function<void(::mlir::OpPassManager &)>,
                                   std::function<String(PrintBuilt)>>>;

/// `Steps` collects the steps of a pipeline. They reach a pass manager only
/// once all are known to work, since MLIR cannot take a pass out again. It
/// needs `mlir/Pass/PassManager.h`, so only the body of a pipeline asks for it.
#ifdef PASSGEN_WITH_STEPS
struct Steps {
  using Manager = ::mlir::OpPassManager;
  using Owned = std::unique_ptr<::mlir::Pass>;

  explicit Steps(Plan &plan) : plan(plan) {}

  /// `fail` keeps `why`, unless an earlier step has failed.
  void fail(String why) {
    if (reason.empty())
      reason = std::move(why);
  }

  /// `add` adds the pipeline `flag`, whose steps `collect` gives, or else none.
  template <typename Options>
  static String add(String (*collect)(Plan &, const Options &),
                    const Options &options, Manager &manager, Ref flag,
                    Ref anchor) {
    Plan plan;
    String why = collect(plan, options);
    return why.empty() ? commit(plan, manager, flag, anchor) : why;
  }

  /// `addRefusal` makes `manager` fail with `why`, unless that is empty.
  static void addRefusal(Manager &manager, String why) {
    if (!why.empty())
      manager.addPass(refused(std::move(why)));
  }

  /// `commit` adds `plan` to `manager`, as MLIR would a pass on `anchor`.
  static String commit(const Plan &plan, Manager &manager, Ref flag = {},
                       Ref anchor = {}) {
    String why = misplaced(manager, flag, anchor);
    if (anchor.empty() || anchor == manager.getOpName().value_or(anchor)) {
      for (const auto &step : plan)
        step.first(manager);
    } else if (why.empty()) {
      commitNested(plan, manager, anchor);
    }
    return why;
  }

  /// `misplaced` says why `manager` cannot take what runs on `anchor`, even in
  /// a nest of its own.
  static String misplaced(Manager &manager, Ref flag, Ref anchor) {
    String why = wrongAnchor(join({"`", flag, "`"}), anchor, manager);
    if (why.empty() || manager.getNesting() == Manager::Nesting::Implicit)
      return {};
    return join({why, "; nest it: `", anchor, "(", flag, ")`"});
  }

  /// `commitNested` leaves out an empty nest. Only now is it known whether a
  /// hook adds anything.
  static void commitNested(const Plan &plan, Manager &manager, Ref anchor) {
    Manager nested(anchor, manager.getNesting());
    commit(plan, nested);
    if (!nested.empty())
      manager.nest(anchor) = std::move(nested);
  }

  /// `collected` gives the steps that `addSteps` collects, apart from the rest.
  Plan collected(::llvm::function_ref<void()> addSteps) {
    Plan inner;
    plan.swap(inner);
    addSteps();
    plan.swap(inner);
    return inner;
  }

  /// `textOfPlan` gives `steps` as pipeline text.
  static String textOfPlan(const Plan &steps, PrintBuilt printBuilt) {
    String all;
    for (const auto &[add, print] : steps) {
      Manager scratch;
      if (!print)
        add(scratch);
      String own = print ? print(printBuilt) : printBuilt(scratch);
      all += join({all.empty() || own.empty() ? "" : ",", own});
    }
    return all;
  }

  /// `textOfCall` gives the text of `flag` with the options given so far.
  std::function<String(PrintBuilt)> textOfCall(Ref flag) const {
    return [flag, given = text](PrintBuilt) {
      return given.empty() ? flag.str() : join({flag, "{", given, "}"});
    };
  }

  /// `nest` puts what `addSteps` collects under `anchor`.
  void nest(Ref anchor, ::llvm::function_ref<void()> addSteps) {
    auto inner = std::make_shared<Plan>(collected(addSteps));
    auto add = [=](Manager &manager) { commitNested(*inner, manager, anchor); };
    auto print = [=](PrintBuilt printBuilt) {
      String steps = textOfPlan(*inner, printBuilt);
      return steps.empty() ? steps : join({anchor, "(", steps, ")"});
    };
    plan.push_back({add, print});
  }

  /// `held` gives what `addSteps` collects as text, for an option of the next
  /// step.
  String held(::llvm::function_ref<void()> addSteps) {
    String outerText = std::exchange(text, {});
    String outerFields = std::exchange(fields, " ");
    Plan inner = collected(addSteps);
    text = std::move(outerText);
    fields = std::move(outerFields);
    auto printBuilt = [](Manager &built) {
      String quoted;
      Pipeline{false}.write(built, quoted);
      return unquote(quoted);
    };
    return reason.empty() ? textOfPlan(inner, printBuilt) : String();
  }

  /// `textOfItem` gives `item` as text, with no quotes.
  template <typename T, typename Codec>
  static String textOfItem(const T &item, Codec codec) {
    String quoted;
    codec.write(item, quoted);
    return unquote(quoted);
  }

  /// `code` adds a hook, or another function that builds a pipeline.
  template <typename Options>
  void code(void (*build)(Manager &, const Options &), const Options &options) {
    plan.push_back(
        {[=](Manager &manager) { build(manager, options); }, nullptr});
  }

  /// `parsed` lets `parse` read the `text` of `owner`.
  void parsed(Ref owner,
              ::llvm::function_ref<::llvm::LogicalResult(Ref, Refuse)> parse) {
    String given = std::exchange(text, {}), message;
    if (reason.empty() && ::llvm::failed(parse(given, KeepReason{message})))
      fail(explain(owner, {}, given, message));
  }

  /// `pass` does what MLIR's registry does with a new pass. A pass may derive
  /// state in `initializeOptions`, so that is called even with no option.
  void pass(Ref flag, Owned made) {
    auto print = textOfCall(flag);
    parsed(flag, [&](Ref given, Refuse refuse) {
      return made->initializeOptions(given, refuse);
    });
    // A `std::function` must be copyable.
    auto kept = std::make_shared<Owned>(std::move(made));
    auto add = [flag, kept](Manager &manager) {
      // MLIR would end the process over an anchor that passgen does not know.
      Ref anchor = (*kept)->getOpName().value_or("");
      String why = misplaced(manager, flag, anchor);
      manager.addPass(why.empty() ? std::move(*kept) : refused(why));
    };
    plan.push_back({add, print});
  }

  /// `pass` may also hand over values in the fields of `step`.
  template <typename Options>
  void pass(Ref flag, Owned (*create)(Options, const char *), Options &step) {
    pass(flag, create(std::move(step), std::exchange(fields, " ").c_str()));
  }

  /// `knownPass` adds a pass of another file, whose create function may have a
  /// namesake.
  void knownPass(Ref flag, Owned made) {
    if (Ref actual = made->getArgument(); !actual.empty() && actual != flag)
      fail(join({"the create function of `", flag, "` made `", actual,
                 "`: two passes have one name in C++"}));
    pass(flag, std::move(made));
  }

  /// `offer` lets an option of a step name the pass `flag`.
  static void offer(Ref flag, const ::mlir::PassAllocatorFunction &create) {
    if (!::mlir::PassInfo::lookup(flag))
      ::mlir::registerPass(create);
  }

  /// `readable` refuses steps that MLIR cannot read. `inline` would run none
  /// instead.
  void readable(Ref steps, Ref subject) {
    Manager trial;
    if (String why = Pipeline{false}.read(steps, trial); !why.empty())
      fail(join({subject, ": ", why}));
  }

  /// `mlirPipeline` adds a pipeline of MLIR's, whose options cannot be copied.
  template <typename Options>
  void mlirPipeline(Ref flag, void (*build)(Manager &, const Options &)) {
    auto options = std::make_shared<Options>();
    plan.push_back({[=](Manager &manager) { build(manager, *options); },
                    textOfCall(flag)});
    parsed(flag,
           [&](Ref given, Refuse) { return options->parseFromString(given); });
  }

  /// `registered` adds a pass or a pipeline that no C++ function creates.
  void registered(Ref flag) {
    const ::mlir::PassRegistryEntry *entry = registryEntry(flag);
    if (!entry)
      return fail(join({"`", flag, "` has no C++ function to create it, so ",
                        "it must be registered first"}));
    auto add = [entry, given = text](Manager &manager) {
      (void)entry->addToPipeline(manager, given, [&](const ::llvm::Twine &why) {
        manager.addPass(refused(why.str()));
        return ::llvm::failure();
      });
    };
    plan.push_back({add, textOfCall(flag)});
    parsed(flag, [&](Ref given, Refuse refuse) {
      Manager trial;
      return entry->addToPipeline(trial, given, refuse);
    });
  }

  /// `fit` gives `value` as a number of another width. `subject` names both
  /// options.
  template <typename To, typename From> To fit(From value, Ref subject) {
    String digits;
    Builtin::write(value, digits);
    To result = 0;
    if (String why = Builtin::read(digits, result); !why.empty())
      fail(join({subject, ": ", why}));
    return result;
  }

  /// `carry` refuses a string that MLIR's parser of option text would change.
  void carry(Ref value, Ref subject) {
    if (!survivesMlir(value))
      fail(join({subject, ": option text cannot carry `", value, "`"}));
  }
  void carry(char value, Ref subject) { carry(Ref(&value, 1), subject); }

  /// `give` adds `flag=value` to the options of the next step.
  void give(Ref assignment) {
    text += join({text.empty() ? "" : " ", assignment});
  }
  void give(Ref flag, Fields value) {
    give(join({flag, "=", printFields(value)}));
  }

  /// `one` gives the next step an item. Only an optional gets an empty string
  /// as `""`, since MLIR 19 keeps those quotes.
  template <typename T, typename Codec>
  void one(Ref flag, T item, Codec codec, bool toOptional = false) {
    give(flag, [&](Visit &visit) { visit.one(item, codec, toOptional); });
  }

  /// `list` gives the next step a list.
  template <typename List, typename Codec>
  void list(Ref flag, List items, Codec codec) {
    give(flag, [&](Visit &visit) { visit.list(items, codec); });
  }

  /// `map` gives the next step a map.
  template <typename Map, typename KeyCodec, typename Codec>
  void map(Ref flag, Map entries, KeyCodec keyCodec, Codec codec) {
    give(flag, [&](Visit &visit) { visit.map(entries, keyCodec, codec); });
  }

  /// `giveField` notes that the next step has the option `flag` in a field.
  void giveField(Ref flag) { fields += join({flag, " "}); }

  /// `convert` sets a field from a value of another type, by way of its text.
  void convert(Ref subject, Fields value, Fields field) {
    String printed = printFields(value);
    Visit visit{{}, true, printed};
    field(visit);
    if (!visit.out.empty())
      fail(join({subject, ": ", visit.out}));
  }

  Plan &plan;
  // Why the first step that failed did so.
  String reason;
  // The option text for the next pass or pipeline.
  String text;
  // The flags of the objects in its fields, each between spaces.
  String fields = " ";
};
#endif // PASSGEN_WITH_STEPS

#endif // PASSGEN_BASICS_ONLY
