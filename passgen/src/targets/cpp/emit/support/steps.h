// Collects the steps of a pipeline. They reach a pass manager only once all are
// known to work, since MLIR cannot take a pass out again.
struct PASSGEN_STEPS : PASSGEN_PASS {
  using Manager = ::mlir::OpPassManager;
  using Plan = std::vector<std::function<void(Manager &)>>;

  Plan &plan;
  // Why the first step that failed did so.
  String reason;
  // The option text for the next pass or pipeline.
  String text;
  explicit PASSGEN_STEPS(Plan &plan) : plan(plan) {}

  void fail(String why) {
    if (reason.empty())
      reason = std::move(why);
  }

  // Adds `plan` to `manager`, as MLIR would a pass that runs on `anchor`.
  static String commit(const Plan &plan, Manager &manager, Ref flag = {},
                       Ref anchor = {}) {
    Ref actual = manager.getOpName().value_or(anchor);
    if (anchor.empty() || anchor == actual) {
      for (const auto &step : plan)
        step(manager);
    } else if (manager.getNesting() == Manager::Nesting::Implicit) {
      commitNested(plan, manager, anchor);
    } else {
      return join({"`", flag, "` runs on `", anchor, "`, not on `", actual,
                   "`; nest it: `", anchor, "(", flag, ")`"});
    }
    return {};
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

  void pass(Ref flag, std::unique_ptr<::mlir::Pass> made) {
    // A create function gives a stand-in for options that it refuses.
    if (!text.empty() || made->getName() == refusedName)
      parsed(flag, [&](Ref given, Refuse refuse) {
        return made->initializeOptions(given, refuse);
      });
    // A `std::function` must be copyable.
    auto held = std::make_shared<decltype(made)>(std::move(made));
    plan.push_back(
        [held](Manager &manager) { manager.addPass(std::move(*held)); });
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

  // Adds the option `flag` to `text`, with the value that `print` gives.
  void spell(Ref flag, Fields print) {
    text += join({flag, "=", PASSGEN_TEXT::print(print), " "});
  }

  // The type of the items in a field of an options struct.
  template <typename T, typename = void> struct ItemOf {
    using Type = T;
  };
  template <typename T> struct ItemOf<T, std::void_t<typename T::value_type>> {
    using Type = typename T::value_type;
  };
  template <typename T> using Item = typename ItemOf<T>::Type;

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
