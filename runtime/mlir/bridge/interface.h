// This file finds an interface of MLIR by the name of its C++ class.
#pragma once

#include "mlir/Support/TypeID.h"
#include "llvm/ADT/StringSet.h"

#include <mutex>

/// The ID of the interface `className`, such as mlir::FunctionOpInterface.
///
/// MLIR keys the ID on that name, which every compiler spells alike. A trait is
/// a template, whose name they do not. So no interface's header is needed.
inline mlir::TypeID interfaceId(llvm::StringRef className) {
  struct Resolver : mlir::detail::FallbackTypeIDResolver {
    using FallbackTypeIDResolver::registerImplicitTypeID;
  };
  // MLIR keeps a reference to a name that is new to it, so intern the name.
  static std::mutex mutex;
  static auto *names = new llvm::StringSet<>;
  std::scoped_lock lock(mutex);
  return Resolver::registerImplicitTypeID(
      names->insert(className).first->getKey());
}
