// MLIR's list options cannot hold `bool`, as `std::vector<bool>` is no array.
struct PassgenBool {
  PassgenBool(bool value) : value(value) {}
  operator bool() const { return value; }
  friend ::llvm::raw_ostream &operator<<(::llvm::raw_ostream &stream,
                                         const PassgenBool &item) {
    return stream << (item.value ? "true" : "false");
  }
  bool value;
};
