# Builds MLIR passes from passgen's definitions. Include it after find_package(MLIR).
#
#   passgen_add_pass_library(<target> [STATIC | SHARED | MODULE | OBJECT]
#     DEFINITIONS <input>...    TOML or TableGen files, folders, or NAME=FILE.td
#     SOURCES <source>...
#     [KNOWN <input>...]        passes that pipelines name, and that another rule generates
#     [PREFIX <name>]           what C names start with
#     [INCLUDE_DIRS <dir>...]   where TableGen looks, before MLIR's own folders
#     [DEFINES <macro>...])     for TableGen's #ifdef
#
#   passgen_replace_mlir_tblgen()
#     From here on, passgen runs every pass rule of mlir_tablegen() and add_mlir_doc().
#
#   passgen_add_doc(<input> <name> <folder>/ [-gen-pass-doc] [<option>...])
#     Like add_mlir_doc(), for one page. An input that does not end in .toml or .td gets .td.
#
# It also lets LLVM's tablegen(PASSGEN ...) run passgen in place of mlir-tblgen.

# `passgen cmake-dir` writes this file, which names the program that it was.
if(NOT PASSGEN_EXECUTABLE)
  include("${CMAKE_CURRENT_LIST_DIR}/PassgenProgram.cmake" OPTIONAL)
endif()
find_program(PASSGEN_EXECUTABLE passgen REQUIRED DOC "The passgen program")
set(PASSGEN_TABLEGEN_EXE "${PASSGEN_EXECUTABLE}")

function(passgen_replace_mlir_tblgen)
  get_property(is_replaced GLOBAL PROPERTY PASSGEN_REPLACES_MLIR_TBLGEN)
  if(is_replaced)
    return()
  elseif(NOT COMMAND mlir_tablegen)
    message(FATAL_ERROR "Call passgen_replace_mlir_tblgen() after include(AddMLIR).")
  endif()
  set_property(GLOBAL PROPERTY PASSGEN_REPLACES_MLIR_TBLGEN "${PASSGEN_EXECUTABLE}")

  # Every rule ends in LLVM's tablegen(), which CMake keeps as _tablegen() once it is redefined.
  function(tablegen project output)
    if(project STREQUAL "MLIR" AND ";${ARGN}" MATCHES ";--?gen-pass-")
      get_property(PASSGEN_TABLEGEN_EXE GLOBAL PROPERTY PASSGEN_REPLACES_MLIR_TBLGEN)
      _tablegen(PASSGEN "${output}" -mlir-version=${LLVM_VERSION_MAJOR} ${ARGN})
    else()
      _tablegen(${project} "${output}" ${ARGN})
    endif()
    set(TABLEGEN_OUTPUT ${TABLEGEN_OUTPUT} PARENT_SCOPE)
  endfunction()
endfunction()

function(passgen_add_doc input name folder)
  set(LLVM_TARGET_DEFINITIONS "${input}")
  if(NOT input MATCHES "[.](toml|td)$")
    string(APPEND LLVM_TARGET_DEFINITIONS .td)
  endif()
  tablegen(PASSGEN ${name}.md -gen-pass-doc -mlir-version=${LLVM_VERSION_MAJOR} ${ARGN})
  set(built "${CMAKE_CURRENT_BINARY_DIR}/${name}.md")
  set(page "${MLIR_BINARY_DIR}/docs/${folder}${name}.md")
  add_custom_command(OUTPUT "${page}" DEPENDS "${built}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${built}" "${page}" VERBATIM)
  add_custom_target(${name}DocGen DEPENDS "${page}")
  add_dependencies(mlir-doc ${name}DocGen)
endfunction()

function(passgen_add_pass_library target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "PREFIX"
    "DEFINITIONS;SOURCES;KNOWN;INCLUDE_DIRS;DEFINES")
  if(NOT ARG_DEFINITIONS OR NOT ARG_SOURCES
     OR NOT "${ARG_UNPARSED_ARGUMENTS}" MATCHES "^(STATIC|SHARED|MODULE|OBJECT)?$")
    message(FATAL_ERROR "Usage: passgen_add_pass_library(<target> "
      "[STATIC | SHARED | MODULE | OBJECT] DEFINITIONS <input>... SOURCES <source>...)")
  endif()

  set(out "${CMAKE_CURRENT_BINARY_DIR}/${target}.passgen")
  set(folders ${ARG_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  list(TRANSFORM folders PREPEND -I)
  list(TRANSFORM ARG_DEFINES PREPEND -D)
  list(TRANSFORM ARG_KNOWN PREPEND --known=)
  list(TRANSFORM ARG_PREFIX PREPEND --prefix=)

  # This runs while configuring, because the definitions decide which files there are, and a build
  # rule must name its outputs beforehand. Files that did not change keep their times.
  execute_process(
    COMMAND "${PASSGEN_EXECUTABLE}" generate ${ARG_DEFINITIONS} ${folders} ${ARG_DEFINES}
      ${ARG_KNOWN} ${ARG_PREFIX} --emit cpp --split --print-inputs --out "${out}"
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
