// This file declares the interface between Rust and the C++ bridge. src/ffi.rs
// mirrors it.
//
// Keep trait checks such as hasTrait<...>() out of the bridge: they compare
// type names, which g++ and the clang that built MLIR spell differently.
#pragma once

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR != 22
#error "passgen-mlir needs MLIR 22: its bridge uses private members of MLIR"
#endif

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "mlir-c/Rewrite.h"

#include <string>
#include <string_view>

extern "C" {

/// A callback that receives text, possibly in several pieces.
struct PassgenSink {
  MlirStringCallback write;
  void *data;
};

struct PassgenOption {
  MlirStringRef flag, typeName, help;
};

/// Callbacks into the Rust state behind a pass. None of them unwinds.
struct PassgenHooks {
  /// If `sibling` is true, the clone shares the statistics of the original.
  void *(*clone)(const void *state, bool sibling);
  void (*drop)(void *state);
  bool (*configure)(void *state, MlirStringRef text, PassgenSink error);
  /// False for an option that has no value.
  bool (*print)(const void *state, size_t option, PassgenSink text);
  /// Adds the dialects that the pipelines in the options need.
  void (*addDialects)(const void *state, MlirDialectRegistry dialects);
  bool (*run)(void *state, MlirPass pass, MlirOperation operation);
};

/// Describes a Rust pass. The bridge copies all of it.
struct PassgenClass {
  const void *id;
  MlirStringRef flag, name, summary, anchor, interface;
  const MlirStringRef *dialects;
  size_t dialectCount;
  const PassgenOption *options;
  size_t optionCount;
  PassgenHooks hooks;
};

/// Adds the passes that a flag stands for, or returns false to refuse it.
using PassgenBuild = bool (*)(const void *data, MlirOpPassManager manager,
                              MlirStringRef options, PassgenSink error);

/// The closure of a walk, which ignores the index.
struct PassgenVisitor {
  MlirWalkResult (*call)(void *data, size_t index, MlirOperation operation,
                         MlirRewriterBase rewriter);
  void *data;
};

/// The closures of some patterns. Each answers whether it changed the IR.
struct PassgenPatterns {
  bool (*call)(void *data, size_t index, MlirOperation operation,
               MlirRewriterBase rewriter);
  void *data;
};

// rust_pass.cpp
MlirPass passgenRustPassCreate(const PassgenClass *info, void *state);
const void *passgenRustPassState(MlirPass pass);
void passgenRustPassRegister(MlirPass prototype);

// registry.cpp
bool passgenHasAssertions();
bool passgenIsPass(MlirStringRef flag);
bool passgenIsPipeline(MlirStringRef flag);
void passgenRegisterPipeline(MlirStringRef flag, MlirStringRef summary,
                             const PassgenOption *options, size_t optionCount,
                             PassgenBuild build, void *data,
                             void (*drop)(void *data));
void passgenListFlags(PassgenSink flags);
void passgenListOptions(MlirStringRef flag, PassgenSink options);
void passgenExplainBareFlag(MlirStringRef flag);
bool passgenStatisticsRequested();
MlirPass passgenPassCreate(MlirStringRef flag, MlirStringRef options,
                           PassgenSink error);
void passgenPassMarkGiven(MlirPass pass, MlirStringRef option);
void passgenPassMarkUntouched(MlirPass pass, MlirStringRef option,
                              MlirPass untouched, bool compares);
void passgenPassDestroy(MlirPass pass);
MlirOpPassManager passgenManagerCreate(MlirStringRef anchor);
void passgenManagerDestroy(MlirOpPassManager manager);
MlirStringRef passgenManagerAnchor(MlirOpPassManager manager);
bool passgenManagerAdd(MlirOpPassManager manager, MlirPass pass,
                       PassgenSink error);
bool passgenManagerAddFlag(MlirOpPassManager manager, MlirStringRef flag,
                           MlirStringRef options, PassgenSink error);
void passgenManagerAddDialects(MlirOpPassManager manager,
                               MlirDialectRegistry dialects);
bool passgenManagerMoveAll(MlirOpPassManager from, MlirOpPassManager to,
                           PassgenSink error);
void passgenEmitWarning(MlirLocation location, MlirStringRef message);
void passgenEmitError(MlirLocation location, MlirStringRef message);

// scheduling.cpp
MlirStringRef passgenPassAnchor(MlirPass pass);
bool passgenPassRefuses(MlirPass pass, MlirStringRef operation);
bool passgenIsFunction(MlirStringRef operation);
bool passgenManagerNestsImplicitly(MlirOpPassManager manager);
void passgenManagerFindUnloaded(MlirOpPassManager manager, MlirContext context,
                                PassgenSink names);
void passgenPassPreserveAnalyses(MlirPass running);
bool passgenPassRunPipeline(MlirPass running, MlirOpPassManager pipeline,
                            MlirOperation operation);

// opt_main.cpp
bool passgenIsToolOption(MlirStringRef flag);
bool passgenOptMain(int argc, char **argv, MlirStringRef title,
                    MlirDialectRegistry dialects);

// rewriting.cpp
void passgenWalk(MlirOperation root, bool isPreOrder, PassgenVisitor visitor);
bool passgenApplyPatterns(MlirOperation root, const MlirStringRef *names,
                          size_t count, const void *config,
                          PassgenPatterns patterns);
bool passgenHoldsTrackedOperations(MlirOperation operation);
bool passgenDialectLacks(MlirContext context, MlirStringRef operation,
                         PassgenSink others);
}

/// A sink that appends to `text`.
inline PassgenSink sinkInto(std::string &text) {
  return {[](MlirStringRef piece, void *data) {
            static_cast<std::string *>(data)->append(piece.data, piece.length);
          },
          &text};
}

/// Sends one item of a list, in which a space ends each.
inline void sendWord(PassgenSink sink, std::string_view word) {
  sink.write({word.data(), word.size()}, sink.data);
  sink.write({" ", 1}, sink.data);
}
