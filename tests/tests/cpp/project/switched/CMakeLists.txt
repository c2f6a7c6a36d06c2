include_directories(${CMAKE_CURRENT_BINARY_DIR})
include_directories(SYSTEM ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

set(LLVM_TARGET_DEFINITIONS Passes.td)
tablegen(PASSGEN Passes.h.inc -gen-pass-decls -name Demo)
mlir_tablegen(Enums.h.inc -gen-enum-decls)
add_public_tablegen_target(DemoPassesIncGen)

add_library(Switched MODULE Greet.cpp)
add_dependencies(Switched DemoPassesIncGen)
llvm_update_compile_flags(Switched)
