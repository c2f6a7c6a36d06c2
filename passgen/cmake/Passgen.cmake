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
#     From here on, passgen runs every pass rule of mlir_tablegen() and add_mlir_doc(), and every
#     one that runs MLIR_TABLEGEN_EXE itself.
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

# A function of LLVM's cannot be wrapped for good, since each include(AddMLIR) defines it anew. So
# this module watches the variables that name a rule's program. CMake calls the watcher just before
# the rule reads one, and the watcher's PARENT_SCOPE is then that of the rule.
function(_passgen_on_read variable access)
  if(NOT access MATCHES "READ_ACCESS")
    return()
  elseif(variable STREQUAL "MLIR_TABLEGEN_EXE")
    set(MLIR_TABLEGEN_EXE passgen-tblgen PARENT_SCOPE)
    if(NOT MLIR_TABLEGEN_TARGET)
      get_property(original GLOBAL PROPERTY PASSGEN_ORIGINAL_TBLGEN_DEPENDENCY)
      set(MLIR_TABLEGEN_TARGET ${original} PARENT_SCOPE)
    endif()
  endif()

  # Without a depfile, LLVM's tablegen() watches only *.td, and would miss an edit of what TOML
  # includes. It asks for one only from a recent Ninja. `ofn` is its name for the output.
  cmake_policy(GET CMP0116 policy)
  if(CMAKE_GENERATOR MATCHES "Ninja" AND policy STREQUAL "NEW" AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.23)
    return()
  elseif(DEFINED ofn AND NOT "${LLVM_TARGET_DEPENDS}" MATCHES "DEPFILE"
         AND (variable STREQUAL "PASSGEN_TABLEGEN_EXE" OR LLVM_TARGET_DEFINITIONS MATCHES "[.]toml$"))
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${ofn}.d")
    set(LLVM_TABLEGEN_FLAGS ${LLVM_TABLEGEN_FLAGS} -d "${depfile}" PARENT_SCOPE)
    set(LLVM_TARGET_DEPENDS ${LLVM_TARGET_DEPENDS} DEPFILE "${depfile}" PARENT_SCOPE)
  endif()
endfunction()
variable_watch(PASSGEN_TABLEGEN_EXE _passgen_on_read)

# The option that names MLIR's release. Under add_subdirectory(), only LLVM's own folders know it.
function(_passgen_version_option result)
  if(NOT LLVM_VERSION_MAJOR AND TARGET mlir-tblgen)
    get_target_property(folder mlir-tblgen SOURCE_DIR)
    get_directory_property(LLVM_VERSION_MAJOR DIRECTORY "${folder}" DEFINITION LLVM_VERSION_MAJOR)
  endif()
  set(${result} "" PARENT_SCOPE)
  if(LLVM_VERSION_MAJOR)
    set(${result} -mlir-version=${LLVM_VERSION_MAJOR} PARENT_SCOPE)
  endif()
endfunction()

# Puts the script passgen-tblgen in the place of mlir-tblgen. It runs passgen for the pass back ends,
# and mlir-tblgen for the others.
function(passgen_replace_mlir_tblgen)
  if(TARGET passgen-tblgen)
    return()
  endif()
  set(original "${MLIR_TABLEGEN_EXE}")
  if(original MATCHES "^(passgen-tblgen)?$")
    set(original mlir-tblgen)
  endif()
  add_executable(passgen-tblgen IMPORTED GLOBAL)
  if(TARGET "${original}")
    add_dependencies(passgen-tblgen "${original}")
    set(original "$<TARGET_FILE:${original}>")
  elseif(NOT IS_ABSOLUTE "${original}")
    find_program(PASSGEN_MLIR_TBLGEN "${original}" HINTS ${LLVM_TOOLS_BINARY_DIR})
    if(NOT PASSGEN_MLIR_TBLGEN)
      message(FATAL_ERROR "Call passgen_replace_mlir_tblgen() once MLIR has been found or added.")
    endif()
    set(original "${PASSGEN_MLIR_TBLGEN}")
  endif()
  set_property(GLOBAL PROPERTY PASSGEN_ORIGINAL_TBLGEN_DEPENDENCY "${original}")

  _passgen_version_option(version)
  # With the program's time in it, the script changes after an upgrade, and its rules run again.
  file(TIMESTAMP "${PASSGEN_EXECUTABLE}" time)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PASSGEN_EXECUTABLE}")
  if(CMAKE_HOST_WIN32)
    set(name passgen-tblgen.bat)
    set(script "@echo off
rem passgen of ${time}
echo %* | findstr /c:-gen-pass- >nul
if errorlevel 1 (\"${original}\" %*) else (\"${PASSGEN_EXECUTABLE}\" ${version} %*)
")
  else()
    set(name passgen-tblgen)
    set(script "#!/bin/sh
# passgen of ${time}
for argument do
  case $argument in -gen-pass-* | --gen-pass-*) exec \"${PASSGEN_EXECUTABLE}\" ${version} \"$@\"
  esac
done
exec \"${original}\" \"$@\"
")
  endif()

  # An mlir-tblgen that the project builds has another path in each configuration.
  set(folder "${CMAKE_BINARY_DIR}/passgen-scripts")
  file(GENERATE OUTPUT "${folder}/$<CONFIG>/${name}" CONTENT "${script}"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)
  set_property(TARGET passgen-tblgen PROPERTY IMPORTED_LOCATION "${folder}/${CMAKE_BUILD_TYPE}/${name}")
  foreach(configuration ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER "IMPORTED_LOCATION_${configuration}" property)
    set_property(TARGET passgen-tblgen PROPERTY ${property} "${folder}/${configuration}/${name}")
  endforeach()
  variable_watch(MLIR_TABLEGEN_EXE _passgen_on_read)
endfunction()

function(passgen_add_doc input name folder)
  set(LLVM_TARGET_DEFINITIONS "${input}")
  if(NOT input MATCHES "[.](toml|td)$")
    string(APPEND LLVM_TARGET_DEFINITIONS .td)
  endif()
  _passgen_version_option(version)
  tablegen(PASSGEN ${name}.md -gen-pass-doc ${version} ${ARGN})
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

  # passgen keeps the files of wholly other inputs, but this folder is the target's alone.
  set(added ${ARG_DEFINITIONS})
  list(REMOVE_ITEM added "" ${PASSGEN_DEFINITIONS_OF_${target}})
  if(added STREQUAL ARG_DEFINITIONS)
    file(REMOVE_RECURSE "${out}")
  endif()
  set(PASSGEN_DEFINITIONS_OF_${target} "${ARG_DEFINITIONS}" CACHE INTERNAL "")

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
