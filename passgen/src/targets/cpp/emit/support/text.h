// Options are read once, so optimizing that code would only slow the build.
#ifdef __GNUC__
#define PASSGEN_COLD __attribute__((cold, noinline))
#else
#define PASSGEN_COLD
#endif

// Reads and prints option text by passgen's rules, which lose no value. Nothing
// here knows what owns the options. A function that can fail returns its
// reason, which is empty on success.
struct PASSGEN_TEXT {
  using Ref = ::llvm::StringRef;
  using Refs = ::llvm::ArrayRef<Ref>;
  using String = std::string;
  using Twine = ::llvm::Twine;
  using Refuse = ::llvm::function_ref<::llvm::LogicalResult(const Twine &)>;
  static constexpr size_t none = Ref::npos;

  // Cheaper to compile than a `Twine`.
  PASSGEN_COLD static String join(std::initializer_list<Ref> parts) {
    String text;
    for (Ref part : parts)
      text.append(part.data(), part.size());
    return text;
  }

  // The quote that closes the one at `open`. A doubled quote stands for one.
  PASSGEN_COLD static size_t closingQuote(Ref text, size_t open) {
    size_t at = text.find(text[open], open + 1);
    while (at != none && at + 1 < text.size() && text[at + 1] == text[open])
      at = text.find(text[open], at + 2);
    return at;
  }

  // The first `wanted` outside quotes and brackets.
  PASSGEN_COLD static size_t find(Ref text, char wanted, size_t at = 0) {
    for (; at < text.size() && text[at] != wanted; ++at) {
      size_t bracket = Ref("{([").find(text[at]);
      if (bracket != none)
        at = find(text, "})]"[bracket], at + 1);
      else if (text[at] == '"' || text[at] == '\'')
        at = closingQuote(text, at);
      if (at == none)
        return none;
    }
    return at < text.size() ? at : none;
  }

  // Where the value that starts `text` ends; `none` if it is never closed.
  PASSGEN_COLD static size_t valueLength(Ref text) {
    size_t at = 0, depth = 0;
    for (; at < text.size(); ++at) {
      char next = text[at];
      if (next == '"' || next == '\'') {
        size_t close = closingQuote(text, at);
        if (close != none)
          at = close;
        else if (!at || Ref("=,{ \t\n\v\f\r").contains(text[at - 1]))
          return none;
      } else if (!depth && Ref(" \t\n\v\f\r").contains(next)) {
        break;
      }
      depth += (next == '{') - (next == '}' && depth);
    }
    return depth ? none : at;
  }

  // Removes one layer of quotes or braces.
  PASSGEN_COLD static String unwrap(Ref text) {
    if (text.size() < 2)
      return text.str();
    char mark = text.front();
    Ref inner = text.drop_front().drop_back();
    if (mark == '{' && find(text, '}', 1) == text.size() - 1)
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

  // Appends `item` so that it reads back unchanged, in MLIR's spelling if that
  // does. `special` is what only quotes can hold where the item stands.
  PASSGEN_COLD static void quote(Ref item, String &out,
                                 Ref special = "\t\n\v\f\r\"'{}()[],=") {
    if (!item.empty() && item == item.trim() &&
        item.find_first_of(special) == none) {
      String plain = item.contains(' ') ? join({"{", item, "}"}) : item.str();
      if (unwrap(plain) == item) {
        out += plain;
        return;
      }
    }
    char mark = item.contains('"') && !item.contains('\'') ? '\'' : '"';
    out += mark;
    for (char next : item)
      out.append(next == mark ? 2 : 1, next);
    out += mark;
  }

  // Calls `read` with each item of a list, still in its quotes. Quotes or
  // braces around the whole belong to the list, unless it `isBare`.
  PASSGEN_COLD static String eachItem(Ref text, bool isBare,
                                      ::llvm::function_ref<String(Ref)> read) {
    String body = isBare || find(text, ',') != none ? text.str() : unwrap(text);
    if (body.empty())
      return {};
    for (size_t start = 0;;) {
      size_t comma = find(body, ',', start);
      Ref item = Ref(body).slice(start, comma);
      String reason = read(start || comma != none ? item.trim() : item);
      if (!reason.empty() || comma == none)
        return reason;
      start = comma + 1;
    }
  }

  // Says that `name` is no `kind`, and lists the valid names and the nearest.
  PASSGEN_COLD static String unknown(Ref kind, Ref name, Refs valid) {
    String list, nearest;
    // Swapping two letters counts as two edits.
    unsigned best = std::max<unsigned>((name.size() + 2) / 3, 2) + 1;
    for (Ref candidate : valid) {
      list = join({list, list.empty() ? "`" : ", `", candidate, "`"});
      unsigned distance = name.edit_distance_insensitive(candidate, true, best);
      if (distance < best && distance < name.size()) {
        best = distance;
        nearest = join({"did you mean `", candidate, "`? "});
      }
    }
    return join({"unknown ", kind, " `", name, "`; ", nearest, "(valid ", kind,
                 "s: ", list.empty() ? "none" : list.c_str(), ")"});
  }

  PASSGEN_COLD static String invalid(Ref text, Ref expected) {
    if (text.empty())
      return join({"a value is needed; it must be ", expected});
    return join({"`", text, "` is not valid; it must be ", expected});
  }

  // Each codec reads and writes one value of a type. This one is for the
  // built-in types.
  struct Builtin {
    PASSGEN_COLD static String read(Ref text, String &value) {
      value = text.str();
      return {};
    }
    PASSGEN_COLD static void write(const String &value, String &out) {
      quote(value, out);
    }

    PASSGEN_COLD static String read(Ref text, bool &value) {
      value = text.empty() || text == "true" || text == "True" ||
              text == "TRUE" || text == "1";
      if (value || text == "false" || text == "False" || text == "FALSE" ||
          text == "0")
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
        return invalid(text, join({"an integer from ", Twine(least).str(),
                                   " to ", Twine(greatest).str()}));
      } else {
        String digits = text.str();
        char *end = nullptr;
        double number = std::strtod(digits.c_str(), &end);
        if (text.empty() || text != text.trim() || *end)
          return invalid(text, "a number");
        value = std::is_same_v<T, float> ? std::strtof(digits.c_str(), &end)
                                         : number;
        if (std::isfinite(number) && !std::isfinite(value))
          return invalid(text, "a number within the type's range");
        return {};
      }
    }
    template <typename T> PASSGEN_COLD static void write(T value, String &out) {
      if constexpr (std::is_integral_v<T>) {
        using Wide = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
        out += Twine(Wide(value)).str();
      } else {
        char digits[32];
        T back = 0;
        for (int count = std::numeric_limits<T>::digits10; count <= 17;
             ++count) {
          std::snprintf(digits, sizeof digits, "%.*g", count, double(value));
          if (read(digits, back).empty() && back == value)
            break;
        }
        out += digits;
      }
    }
  };

  // A pipeline is the steps of a pass manager for any operation.
  struct Pipeline {
    // Whether `func.func(cse)` is instead a manager for `func.func`, as it is
    // in an option of MLIR's own.
    bool takesAnchor;
    template <typename Manager>
    PASSGEN_COLD String read(Ref text, Manager &value) const {
      String reason;
      ::llvm::raw_string_ostream stream(reason);
      size_t open = text.find_first_of("({,");
      if (takesAnchor && text.substr(open).starts_with("(") &&
          find(text, ')', open + 1) == text.size() - 1) {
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

  template <typename T>
  using Parser = ::mlir::detail::PassOptions::OptionParser<T>;
  template <typename T>
  static constexpr bool hasParser =
      !std::is_base_of_v<::llvm::cl::generic_parser_base, Parser<T>>;

  // `T`, but only once the template that has `Parameter` is instantiated.
  template <typename T, typename Parameter>
  using Later = std::conditional_t<std::is_void_v<Parameter>, void, T>;

  // A type of the user's, which has its own `llvm::cl::parser`.
  struct Foreign {
    template <typename T> PASSGEN_COLD static String read(Ref text, T &value) {
      ::mlir::detail::PassOptions owner;
      ::mlir::detail::PassOptions::Option<T> parsed(owner, "value");
      if (parsed.addOccurrence(0, "value", text))
        return join({"the type's parser refuses `", text, "`"});
      value = parsed.getValue();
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

  // One walk over the fields of a struct, which either sets the field called
  // `flag` from `text` or prints it. An empty `flag` prints every field.
  struct Visit {
    Ref flag;
    bool reads = false;
    // A bare flag has no data.
    Ref text = {};
    // Whether a list or a map was set earlier in the same text.
    bool appends = false;
    bool found = false;
    // The reason for a failure, or what was printed.
    String out = {};

    // Whether to visit the field called `name`.
    PASSGEN_COLD bool at(Ref name) {
      if (flag.empty() && !reads)
        out += join({out.empty() ? "" : " ", name, "="});
      else if (flag != name)
        return false;
      return found = true;
    }

    template <typename T, typename Codec>
    PASSGEN_COLD void one(T &field, Codec codec, bool isOptional = false) {
      if constexpr (std::is_same_v<T, String>)
        if (!reads && (!field.empty() || !isOptional))
          return field.empty() ? void() : quote(field, out, "\t\n\v\f\r\"'{}");
      if (!reads)
        return codec.write(field, out);
      field = T();
      out = codec.read(unwrap(text), field);
    }

    template <typename T, typename Codec>
    PASSGEN_COLD void optional(std::optional<T> &field, Codec codec) {
      if (reads && text.data() && text.empty())
        field.reset();
      else if (reads || field)
        required(field, codec);
    }

    template <typename T, typename Codec>
    void required(std::optional<T> &field, Codec codec) {
      one(field ? *field : field.emplace(), codec, true);
    }

    template <typename List, typename Codec>
    PASSGEN_COLD void list(List &field, Codec codec) {
      if (reads) {
        if (!appends)
          field.clear();
        out = eachItem(text, false, [&](Ref item) {
          return codec.read(unwrap(item), field.emplace_back());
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

    template <typename Map, typename KeyCodec, typename Codec>
    PASSGEN_COLD void map(Map &field, KeyCodec keyCodec, Codec codec) {
      if (reads) {
        if (!appends)
          field.clear();
        out = eachItem(text, find(text, '=') != none, [&](Ref item) {
          size_t sign = find(item, '=');
          if (sign == none)
            return invalid(item, "`key=value`");
          Ref name = item.take_front(sign).trim();
          typename Map::key_type key{};
          String reason = keyCodec.read(unwrap(name), key);
          if (!reason.empty())
            return reason;
          return codec.read(unwrap(item.substr(sign + 1).trim()),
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
  };
  using Fields = ::llvm::function_ref<void(Visit &)>;

  PASSGEN_COLD static String print(Fields fields, Ref flag = {}) {
    Visit visit{flag};
    fields(visit);
    return visit.out;
  }

  // Sets `fields` from `text`, and adds each flag that it set to `given`. Any
  // other setting is added to `others`, or is refused if that is null.
  PASSGEN_COLD static String parse(Ref owner, Refs flags, Fields fields,
                                   Ref text,
                                   ::llvm::SmallVectorImpl<Ref> &given,
                                   String *others) {
    while (!(text = text.ltrim()).empty()) {
      Visit visit{text.take_front(text.find_first_of("= \t\n\v\f\r")), true};
      size_t end = visit.flag.size();
      if (text.substr(end).starts_with("=")) {
        size_t length = valueLength(text.substr(++end));
        if (length == none)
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

  PASSGEN_COLD static bool has(Refs flags, Ref flag) {
    for (Ref other : flags)
      if (other == flag)
        return true;
    return false;
  }

  PASSGEN_COLD static String about(Ref owner, Ref flag, Ref reason) {
    return join({"option `", flag, "` of `", owner, "`: ", reason});
  }

  PASSGEN_COLD static String unknownOption(Ref owner, Ref flag, Refs flags) {
    return join({"`", owner, "`: ", unknown("option", flag, flags)});
  }

  PASSGEN_COLD static ::llvm::LogicalResult verdict(Ref reason, Refuse refuse) {
    return reason.empty() ? ::llvm::success() : refuse(reason);
  }

  struct OldFlag {
    // Empty for the flag of an option, or else the option that has this value.
    Ref option;
    Ref flag;
    // Empty if the flag was removed.
    Ref current;
    Ref message;
  };

  // Copies `text` to `updated` with current flags, and warns once of each old
  // one. Stops at a removed flag, and returns it.
  PASSGEN_COLD static const OldFlag *
  update(Ref text, ::llvm::ArrayRef<OldFlag> oldFlags, String &updated) {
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
};
