// MLIR reads a list's items with a second parser, which never gets the values.
template <typename T> struct PassgenEnumList : ::mlir::Pass::ListOption<T> {
  using List = ::mlir::Pass::ListOption<T>;
  using List::List;
  using List::operator=;

  bool handleOccurrence(unsigned position, ::llvm::StringRef flag,
                        ::llvm::StringRef text) override {
    // With no items, this only drops the default.
    List::handleOccurrence(position, flag, "");
    return ::llvm::failed(::mlir::detail::pass_options::parseCommaSeparatedList(
        *this, flag, text, this->getParser(),
        [this](T item) { this->push_back(item); }));
  }
};
