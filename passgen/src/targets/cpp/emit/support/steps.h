// Collects the steps of a pipeline. They reach a pass manager only once all are
// known to work, since MLIR cannot take a pass out again.
struct PASSGEN_STEPS : PASSGEN_PASS {
  using Manager = ::mlir::OpPassManager;
  using Owned = std::unique_ptr<::mlir::Pass>;
  using Plan = std::vector<std::function<void(Manager &)>>;

  Plan &plan;
  // Why the first step that failed did so.
  String reason;
  // The option text for the next pass or pipeline.
  String text;
  // The flags of the objects in its fields, each between spaces.
  String fields = " ";
  explicit PASSGEN_STEPS(Plan &plan) : plan(plan) {}

  void fail(String why) {
    if (reason.empty())
      reason = std::move(why);
  }

  // Adds `plan` to `manager`, as MLIR would a pass that runs on `anchor`.
  static String commit(const Plan &plan, Manager &manager, Ref flag = {},
                       Ref anchor = {}) {
    String why = misplaced(manager, flag, anchor);
    if (anchor.empty() || anchor == manager.getOpName().value_or(anchor)) {
      for (const auto &step : plan)
        step(manager);
    } else if (why.empty()) {
      commitNested(plan, manager, anchor);
    }
    return why;
  }

  // Why `manager` cannot take what runs on `anchor`, even in a nest of its own.
  static String misplaced(Manager &manager, Ref flag, Ref anchor) {
    Ref actual = manager.getOpName().value_or(anchor);
    if (anchor.empty() || anchor == actual ||
        manager.getNesting() == Manager::Nesting::Implicit)
      return {};
    return join({"`", flag, "` runs on `", anchor, "`, not on `", actual,
                 "`; nest it: `", anchor, "(", flag, ")`"});
  }

  // Only now is it known whether a hook adds anything to the nest.
  static void commitNested(const Plan &plan, Manager &manager, Ref anchor) {
    Manager nested(anchor, manager.getNesting());
    commit(plan, nested);
    if (!nested.empty())
      manager.nest(anchor) = std::move(nested);
  }

  void nest(Ref anchor, ::llvm::function_ref<void()> addSteps) {
    Plan inner;
    plan.swap(inner);
    addSteps();
    plan.swap(inner);
    plan.push_back([anchor, inner = std::move(inner)](Manager &manager) {
      commitNested(inner, manager, anchor);
    });
  }

  // A hook, or another function that builds a pipeline.
  template <typename Options>
  void code(void (*build)(Manager &, const Options &), const Options &options) {
    plan.push_back([=](Manager &manager) { build(manager, options); });
  }

  // Lets `parse` read the `text` of `owner`. True if no step has failed so far.
  bool parsed(Ref owner,
              ::llvm::function_ref<::llvm::LogicalResult(Ref, Refuse)> parse) {
    String given = std::exchange(text, {}), message;
    auto keep = [&](const Twine &why) {
      message = why.str();
      return ::llvm::failure();
    };
    if (reason.empty() && ::llvm::failed(parse(given, keep)))
      fail(explain(owner, {}, given, message));
    return reason.empty();
  }

  // Does what MLIR's registry does with a new pass. A pass may derive state in
  // `initializeOptions`, so that is called even with no option.
  void pass(Ref flag, Owned made) {
    parsed(flag, [&](Ref given, Refuse refuse) {
      return made->initializeOptions(given, refuse);
    });
    // A `std::function` must be copyable.
    auto held = std::make_shared<Owned>(std::move(made));
    plan.push_back([flag, held](Manager &manager) {
      // MLIR would end the process over an anchor that passgen does not know.
      Ref anchor = (*held)->getOpName().value_or("");
      String why = misplaced(manager, flag, anchor);
      manager.addPass(why.empty() ? std::move(*held) : refused(why));
    });
  }

  // A pass that also gets values in the fields of `step`.
  template <typename Options>
  void pass(Ref flag, Owned (*create)(Options, const char *), Options &step) {
    pass(flag, create(std::move(step), std::exchange(fields, " ").c_str()));
  }

  // A pass of another file, whose create function may have a namesake.
  void knownPass(Ref flag, Owned made) {
    if (Ref actual = made->getArgument(); !actual.empty() && actual != flag)
      fail(join({"the create function of `", flag, "` made `", actual,
                 "`: two passes have one name in C++"}));
    pass(flag, std::move(made));
  }

  // Lets an option of a step name the pass `flag`.
  static void offer(Ref flag, const ::mlir::PassAllocatorFunction &create) {
    if (!::mlir::PassInfo::lookup(flag))
      ::mlir::registerPass(create);
  }

  // Refuses a pipeline that MLIR cannot read. `inline` would run none instead.
  void readable(Ref steps, Ref subject) {
    Manager trial;
    if (String why = Pipeline{false}.read(steps, trial); !why.empty())
      fail(join({subject, ": ", why}));
  }

  // One of MLIR's pipelines, whose options cannot be copied.
  template <typename Options>
  void mlirPipeline(Ref flag, void (*build)(Manager &, const Options &)) {
    auto options = std::make_shared<Options>();
    parsed(flag,
           [&](Ref given, Refuse) { return options->parseFromString(given); });
    plan.push_back([=](Manager &manager) { build(manager, *options); });
  }

  // A pass or a pipeline that no C++ function creates.
  void registered(Ref flag) {
    const ::mlir::PassRegistryEntry *entry =
        ::mlir::PassPipelineInfo::lookup(flag);
    if (!entry && !(entry = ::mlir::PassInfo::lookup(flag)))
      return fail(join({"`", flag, "` has no C++ function to create it, so ",
                        "it must be registered first"}));
    plan.push_back([entry, given = text](Manager &manager) {
      (void)entry->addToPipeline(manager, given, [&](const Twine &why) {
        manager.addPass(refused(why.str()));
        return ::llvm::failure();
      });
    });
    parsed(flag, [&](Ref given, Refuse refuse) {
      Manager trial;
      return entry->addToPipeline(trial, given, refuse);
    });
  }

  // `value` as an integer of another width. `subject` names both options.
  template <typename To, typename From> To fit(From value, Ref subject) {
    String digits;
    Builtin::write(value, digits);
    To result = 0;
    if (String why = Builtin::read(digits, result); !why.empty())
      fail(join({subject, ": ", why}));
    return result;
  }

  // Refuses a string that MLIR's parser of option text would change.
  void carry(Ref value, Ref subject) {
    if (value != value.trim() || (value.contains('"') && value.contains('\'')))
      fail(join({subject, ": option text cannot carry `", value, "`"}));
  }
  void carry(char value, Ref subject) { carry(Ref(&value, 1), subject); }

  // Adds `flag=value` to the options of the next step.
  void give(Ref assignment) {
    text += join({text.empty() ? "" : " ", assignment});
  }
  void give(Ref flag, Fields value) { give(join({flag, "=", print(value)})); }

  template <typename T, typename Codec>
  void one(Ref flag, T item, Codec codec) {
    give(flag, [&](Visit &visit) { visit.one(item, codec, true); });
  }
  template <typename List, typename Codec>
  void list(Ref flag, List items, Codec codec) {
    give(flag, [&](Visit &visit) { visit.list(items, codec); });
  }
  template <typename Map, typename KeyCodec, typename Codec>
  void map(Ref flag, Map entries, KeyCodec keyCodec, Codec codec) {
    give(flag, [&](Visit &visit) { visit.map(entries, keyCodec, codec); });
  }

  // Notes that the next step has the option `flag` in a field.
  void giveField(Ref flag) { fields += join({flag, " "}); }

  // Sets a field from a value of another type, by way of its text.
  void convert(Ref subject, Fields value, Fields field) {
    String printed = print(value);
    Visit visit{{}, true, printed};
    field(visit);
    if (!visit.out.empty())
      fail(join({subject, ": ", visit.out}));
  }

  // A number that compares with zero as `value` does with `literal`. It is NaN,
  // and so only unequal, where the two have no order.
  template <typename T, typename Literal>
  static double order(const T &value, const Literal &literal) {
    const T other(literal);
    return value < other ? -1 : other < value ? 1 : value == other ? 0 : NAN;
  }
  template <typename T, typename Literal>
  static double order(const std::optional<T> &value, const Literal &literal) {
    return value ? order(*value, literal) : NAN;
  }
};
