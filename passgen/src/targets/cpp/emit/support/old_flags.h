struct PassgenOldFlag {
  // Empty for the flag of an option, or else the option that has this value.
  ::llvm::StringRef option;
  ::llvm::StringRef flag;
  // Empty if the flag was removed.
  ::llvm::StringRef current;
  ::llvm::StringRef message;
};

// Copies `text` to `updated` with current flags, and warns once of each old
// one. Stops at a removed flag, and returns it.
static const PassgenOldFlag *
passgenUpdate(::llvm::StringRef text, ::llvm::ArrayRef<PassgenOldFlag> oldFlags,
              std::string &updated) {
  ::llvm::SmallVector<const PassgenOldFlag *> warned;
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
    ::llvm::StringRef rest = text.take_front(end), option;
    text = text.drop_front(end);
    // Its first word is an option, and the others may be values of an enum.
    while (!rest.empty()) {
      size_t size = std::min(rest.find_first_of("=,{}\"' \t\n"), rest.size());
      ::llvm::StringRef word = rest.take_front(size);
      const PassgenOldFlag *old = ::llvm::find_if(oldFlags, [&](auto &entry) {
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
