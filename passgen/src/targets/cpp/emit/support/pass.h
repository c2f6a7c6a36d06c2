// What joins option text to `mlir::Pass`.
struct PASSGEN_PASS : PASSGEN_TEXT {
  // A pass that only fails, with `reason`, before any pass runs. It stands in
  // for a pass whose options are not allowed.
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

  PASSGEN_COLD static std::unique_ptr<::mlir::Pass> refused(String reason) {
    return std::unique_ptr<::mlir::Pass>(new Refused(std::move(reason)));
  }

  PASSGEN_COLD static ::llvm::LogicalResult report(::mlir::MLIRContext *context,
                                                   Ref reason) {
    if (reason.empty())
      return ::llvm::success();
    return ::mlir::emitError(::mlir::UnknownLoc::get(context), reason);
  }

  // Owns the members that MLIR would print wrongly, since a pass prints all the
  // options that it owns, and no override can change how.
  struct Unprinted : Refused {
    using Refused::copyOptionValuesFrom;
  };

  // The value of a `Proxy`. MLIR prints it, and assigns it to clone a pass.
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

  // Lets an option hold a type that LLVM can neither parse nor print.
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
  template <typename T> using Unparsed = ::mlir::Pass::Option<T, NoParser<T>>;

  // An option that has no parser is never printed.
  template <typename T>
  static ::mlir::Pass &ownerOf(::mlir::Pass &pass, ::mlir::Pass &unprinted) {
    return hasParser<T> ? pass : unprinted;
  }

  // Takes the place of an `Unprinted` member among the options of its pass.
  template <typename T = Link> struct Proxy : Unparsed<T> {
    Proxy(::mlir::Pass &pass, ::llvm::cl::Option &member,
          String (*print)(const ::mlir::Pass &, Ref),
          Unprinted *copied = nullptr)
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

  // Like `parse`, but gives what `fields` lacks to `parseOthers`, which is
  // MLIR's parser. A pass may declare more options by hand.
  PASSGEN_COLD static String parseForPass(
      Ref owner, Refs flags, Fields fields, Ref text,
      ::llvm::SmallVectorImpl<Ref> &given,
      ::llvm::function_ref<::llvm::LogicalResult(Ref, Refuse)> parseOthers) {
    String others, message = parse(owner, flags, fields, text, given, &others);
    auto keep = [&](const Twine &reason) {
      message = reason.str();
      return ::llvm::failure();
    };
    if (!message.empty() || ::llvm::succeeded(parseOthers(others, keep)))
      return message;
    return explain(owner, flags, others, message);
  }

  // `pass` with the options in `text`, unless there is a `reason` to refuse.
  PASSGEN_COLD static std::unique_ptr<::mlir::Pass>
  configure(std::unique_ptr<::mlir::Pass> pass, Ref text, String reason) {
    auto keep = [&](const Twine &message) {
      reason = message.str();
      return ::llvm::failure();
    };
    if (reason.empty() &&
        ::llvm::succeeded(pass->initializeOptions(text, keep)))
      return pass;
    return refused(std::move(reason));
  }

  // Words MLIR's `message` on why it refused the settings in `text`.
  PASSGEN_COLD static String explain(Ref owner, Refs flags, Ref text,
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
};
