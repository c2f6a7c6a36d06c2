cmake_minimum_required(VERSION 3.20)
project(Trace C CXX)

find_package(MLIR REQUIRED CONFIG)
# NDEBUG changes the layout of MLIR's statistics, so it must be as in MLIR's own build.
if(LLVM_ENABLE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
else()
  add_compile_definitions(NDEBUG)
endif()

find_program(PASSGEN_EXECUTABLE passgen REQUIRED)
execute_process(COMMAND "${PASSGEN_EXECUTABLE}" cmake-dir
  OUTPUT_VARIABLE passgen_dir OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include("${passgen_dir}/Passgen.cmake")

passgen_add_pass_library(TracePasses STATIC DEFINITIONS passes.toml SOURCES Passes.cpp)
target_link_libraries(TracePasses PUBLIC MLIRFuncDialect MLIRPass MLIRTransforms)

add_executable(trace-opt main.cpp)
target_link_libraries(trace-opt PRIVATE TracePasses MLIRArithDialect MLIROptLib)
