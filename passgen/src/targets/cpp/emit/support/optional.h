// A type of its own, because LLVM prints a `std::optional` in a way that its
// parsers do not read.
template <typename T, auto FlagOf> struct PassgenOptional : std::optional<T> {
  PassgenOptional() = default;
  PassgenOptional(std::nullopt_t) {}
  PassgenOptional(T item) : std::optional<T>(std::move(item)) {}
  PassgenOptional(std::optional<T> item) : std::optional<T>(std::move(item)) {}

  friend ::llvm::raw_ostream &operator<<(::llvm::raw_ostream &stream,
                                         const PassgenOptional &item) {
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

// Its base holds an enum's values. For other types it only prints the help.
template <typename T, auto FlagOf,
          typename Table = ::llvm::cl::parser<std::conditional_t<
              std::is_null_pointer_v<decltype(FlagOf)>, std::byte, T>>>
struct PassgenOptionalParser : Table {
  using parser_data_type = PassgenOptional<T, FlagOf>;
  PassgenOptionalParser(::llvm::cl::Option &owner)
      : Table(owner), itemParser(owner) {}

  ::llvm::cl::ValueExpected getValueExpectedFlagDefault() const {
    return itemParser.getValueExpectedFlagDefault();
  }
  bool parse(::llvm::cl::Option &owner, ::llvm::StringRef flag,
             ::llvm::StringRef text, parser_data_type &result) {
    // `flag=` clears the option. A bare flag has no text at all.
    if (text.data() && text.empty())
      return false;
    if constexpr (std::is_null_pointer_v<decltype(FlagOf)>)
      return itemParser.parse(owner, flag, text, result.emplace());
    else
      return Table::parse(owner, flag, text, result.emplace());
  }

  ::mlir::detail::PassOptions::OptionParser<T> itemParser;
};

template <typename T, auto FlagOf = nullptr>
using PassgenOptionalOption =
    ::mlir::Pass::Option<PassgenOptional<T, FlagOf>,
                         PassgenOptionalParser<T, FlagOf>>;
