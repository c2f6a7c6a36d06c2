# Builds MLIR passes from passgen's definitions. Include it after find_package(MLIR).
#
#   passgen_add_pass_library(<target> [STATIC | SHARED | MODULE | OBJECT]
#     DEFINITIONS <input>...    TOML or TableGen files, folders, or NAME=FILE.td
#     SOURCES <source>...
#     [PREFIX <name>]           what C names start with
#     [INCLUDE_DIRS <dir>...]   where TableGen looks, before MLIR's own folders
#     [DEFINES <macro>...])     for TableGen's #ifdef
#
# It also lets LLVM's tablegen(PASSGEN ...) run passgen in place of mlir-tblgen.

find_program(PASSGEN_EXECUTABLE passgen REQUIRED DOC "The passgen program")
set(PASSGEN_TABLEGEN_EXE "${PASSGEN_EXECUTABLE}")

function(passgen_add_pass_library target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "PREFIX" "DEFINITIONS;SOURCES;INCLUDE_DIRS;DEFINES")
  if(NOT ARG_DEFINITIONS OR NOT ARG_SOURCES
     OR NOT "${ARG_UNPARSED_ARGUMENTS}" MATCHES "^(STATIC|SHARED|MODULE|OBJECT)?$")
    message(FATAL_ERROR "Usage: passgen_add_pass_library(<target> "
      "[STATIC | SHARED | MODULE | OBJECT] DEFINITIONS <input>... SOURCES <source>...)")
  endif()

  set(out "${CMAKE_CURRENT_BINARY_DIR}/${target}.passgen")
  set(folders ${ARG_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  list(TRANSFORM folders PREPEND -I)
  list(TRANSFORM ARG_DEFINES PREPEND -D)
  list(TRANSFORM ARG_PREFIX PREPEND --prefix=)

  # This runs while configuring, because the definitions decide which files there are, and a build
  # rule must name its outputs beforehand. Files that did not change keep their times.
  execute_process(
    COMMAND "${PASSGEN_EXECUTABLE}" generate ${ARG_DEFINITIONS} ${folders} ${ARG_DEFINES}
      ${ARG_PREFIX} --emit cpp --split --print-inputs --out "${out}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE inputs
    OUTPUT_STRIP_TRAILING_WHITESPACE
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "passgen failed for ${target}: ${status}")
  endif()
  string(REPLACE "\n" ";" inputs "${inputs}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs} "${PASSGEN_EXECUTABLE}")

  add_library(${target} ${ARG_UNPARSED_ARGUMENTS} ${ARG_SOURCES})
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${out}>")
  target_include_directories(${target} SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS}>" "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
  # A class cannot have RTTI if its base has none.
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:$<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>>")
  endif()
endfunction()
