// `driver ROUTE JOBS INPUT` runs each job on the IR in INPUT. Every field of a
// job or a result ends in the byte `end`.
//
// A job is the number of its case, whether that needs the registry, a flag, and
// text. A result is `ran` with the passes and the IR, or `refused` with a
// reason and nothing.

#include "driver.h"

#include "mlir-c/RegisterEverything.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::StringRef;

namespace {

constexpr char end = '\x1e';

struct Job {
  int number;
  bool needsRegistry;
  StringRef flag, text;
};

// Registers as little as `route` may need. Jobs that need more come last.
void prepare(StringRef route, bool needsRegistry) {
  static bool hasPasses = false, hasPipelines = false;
  bool isDirect = route == "cpp" || route == "c";
  if ((!isDirect || needsRegistry) && !std::exchange(hasPasses, true)) {
    mlirRegisterAllPasses();
    registerCppPasses();
    rustRegisterInRustPasses();
  }
  bool needsPipelines = route.ends_with("-text") || needsRegistry;
  if (route != "text" && needsPipelines && !std::exchange(hasPipelines, true))
    route.starts_with("rust") ? rustRegisterCorpusPasses()
                              : registerCppPipelines();
}

llvm::LogicalResult add(StringRef route, const Job &job,
                        mlir::OpPassManager &manager, std::string &reason) {
  auto refuse = [&](const llvm::Twine &why) {
    reason += why.str();
    return llvm::failure();
  };
  if (route == "text") {
    llvm::raw_string_ostream stream(reason);
    return job.text.empty() ? llvm::success()
                            : parsePassPipeline(job.text, manager, stream);
  }
  if (route == "cpp")
    return buildInCpp(job.flag, job.text, manager, refuse);
  if (route.ends_with("-text"))
    return mlir::PassPipelineInfo::lookup(job.flag)->addToPipeline(
        manager, job.text, refuse);
  auto addCase = route == "c" ? mlirAddCase : rustAddCase;
  const char *why = addCase(job.number, wrap(&manager));
  return why ? refuse(why) : llvm::success();
}

std::string printed(mlir::ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return text;
}

void run(StringRef route, const Job &job, StringRef input) {
  mlir::DialectRegistry dialects;
  mlirRegisterAllDialects(wrap(&dialects));
  // A clone of a pass for another thread forgets how often it got an option.
  mlir::MLIRContext context(dialects, mlir::MLIRContext::Threading::DISABLED);
  if (job.flag == "to-ptx")
    mlirRegisterAllLLVMTranslations(wrap(&context));
  std::string reason;
  mlir::ScopedDiagnosticHandler handler(
      &context, [&](mlir::Diagnostic &found) { reason += found.str(); });
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(input, &context);
  std::string before = printed(*module);

  mlir::PassManager manager(&context, "builtin.module");
  bool wasAdded = llvm::succeeded(add(route, job, manager, reason));
  if (wasAdded && llvm::succeeded(manager.run(*module))) {
    llvm::outs() << "ran" << end;
    manager.printAsTextualPipeline(llvm::outs());
    llvm::outs() << end << printed(*module) << end;
    return;
  }
  bool isClean = printed(*module) == before && (wasAdded || manager.empty());
  llvm::outs() << (isClean ? "refused" : "left steps or changed the IR") << end
               << reason << end << end;
}

} // namespace

int main(int, char **arguments) {
  StringRef route = arguments[1];
  auto jobs = llvm::MemoryBuffer::getFile(arguments[2]);
  llvm::SmallVector<StringRef> fields;
  (*jobs)->getBuffer().split(fields, end);
  for (size_t at = 0; at + 4 < fields.size(); at += 4) {
    Job job{std::stoi(fields[at].str()), fields[at + 1] == "true",
            fields[at + 2], fields[at + 3]};
    // If the job crashes, this names it.
    llvm::errs() << job.flag << "{" << job.text << "}\n";
    prepare(route, job.needsRegistry);
    run(route, job, arguments[3]);
  }
}
