// This file reaches the private state of a pass's options, for which MLIR has
// no public functions.
#pragma once

#include "mlir/Pass/Pass.h"

namespace {

// An explicit instantiation may name a private member, which makes this
// standard C++.
template <auto Options, auto List, auto Handler, auto HasValue, auto Base,
          auto Occurrences>
struct Expose {
  friend auto &listedOptions(mlir::Pass &pass) { return pass.*Options.*List; }
  friend auto &listedOptions(const mlir::detail::PassOptions &all) {
    return all.*List;
  }
  friend auto &optionsHandler(const mlir::PassRegistryEntry &entry) {
    return entry.*Handler;
  }
  friend auto givenMembers(mlir::Pass &) {
    return std::tuple(HasValue, Base, Occurrences);
  }
};

/// The options that MLIR prints and copies.
inline auto &listedOptions(mlir::Pass &pass);
inline auto &listedOptions(const mlir::detail::PassOptions &all);
/// What calls its argument with the options of a registered pass or pipeline.
inline auto &optionsHandler(const mlir::PassRegistryEntry &entry);
inline auto givenMembers(mlir::Pass &pass);

template struct Expose<&mlir::Pass::passOptions,
                       &mlir::detail::PassOptions::options,
                       &mlir::PassRegistryEntry::optHandler,
                       &mlir::detail::PassOptions::OptionBase::optHasValue,
                       &mlir::detail::PassOptions::OptionBase::getOption,
                       &llvm::cl::Option::NumOccurrences>;

/// The option called `flag`, or null.
inline auto *findOption(mlir::Pass &pass, llvm::StringRef flag) {
  auto &options = listedOptions(pass);
  auto found = llvm::find_if(
      options, [&](auto *option) { return option->getArgStr() == flag; });
  return found == options.end() ? nullptr : *found;
}

/// Sets what an option's hasValue() and getNumOccurrences() answer.
inline void setMarks(mlir::Pass &pass, llvm::StringRef flag, bool hasValue,
                     uint16_t occurrences) {
  auto [hasValueMember, base, occurrencesMember] = givenMembers(pass);
  if (auto *option = findOption(pass, flag)) {
    option->*hasValueMember = hasValue;
    const_cast<llvm::cl::Option *>((option->*base)())->*occurrencesMember =
        occurrences;
  }
}

} // namespace
