cmake_minimum_required(VERSION 3.20)
project(Demo C CXX)

find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH "${LLVM_CMAKE_DIR}" "${MLIR_CMAKE_DIR}" "${PASSGEN_SOURCE}/passgen/cmake")
include(AddLLVM)
include(TableGen)
include(AddMLIR)
include(Passgen)

file(GLOB passes passes/*.cpp)
passgen_add_pass_library(Steps MODULE DEFINITIONS defs SOURCES Plugin.cpp ${passes})
target_precompile_headers(Steps PRIVATE <mlir/Pass/Pass.h>)

add_subdirectory(manual)
add_subdirectory(switched)
