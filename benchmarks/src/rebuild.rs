//! How many sources Ninja compiles again after an edit to the help of one pass.

use std::fs;
use std::process::Command;

use passgen_test_support::{Run, mlir_prefix, repository, scratch};

use crate::PASSGEN;
use crate::definitions::TABLEGEN;
use crate::report::{table, target};

const PASSES: usize = 20;

/// Two libraries of the same sources and definitions.
const PROJECT: &str = "
cmake_minimum_required(VERSION 3.20)
project(Rebuild C CXX)
find_package(MLIR REQUIRED CONFIG)
include(${PASSGEN_SOURCE}/passgen/cmake/Passgen.cmake)
file(GLOB sources *.cpp)
# Preprocessing finds the same dependencies as compiling, in far less time.
add_compile_options(-E)

passgen_add_pass_library(passgen OBJECT DEFINITIONS Big.td SOURCES ${sources})

add_custom_command(OUTPUT BigPasses.h.inc DEPENDS Big.td
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen -gen-pass-decls ${CMAKE_SOURCE_DIR}/Big.td
    -I ${LLVM_INCLUDE_DIR} --write-if-changed -o BigPasses.h.inc)
add_library(mlir_tblgen OBJECT ${sources} BigPasses.h.inc)
target_include_directories(mlir_tblgen PRIVATE ${CMAKE_BINARY_DIR} ${MLIR_INCLUDE_DIRS})
";

const SOURCE: &str = r#"#include "mlir/Pass/Pass.h"
#define GEN_PASS_DECL
#define GEN_PASS_DEF_PASSNUMBER%
#include "BigPasses.h.inc"
"#;

pub fn run() {
    let folder = scratch("speed-rebuild");
    let definitions = folder.join("Big.td");
    TABLEGEN.write(&definitions, PASSES);
    fs::write(folder.join("CMakeLists.txt"), PROJECT).unwrap();
    for number in (0..PASSES).map(|number| number.to_string()) {
        fs::write(folder.join(format!("Pass{number}.cpp")), SOURCE.replace('%', &number)).unwrap();
    }
    let mut cmake = Command::new("cmake");
    cmake.current_dir(&folder).args(["-GNinja", "-Bbuild"]);
    cmake.arg(format!("-DMLIR_DIR={}/lib/cmake/mlir", mlir_prefix().display()));
    cmake.arg(format!("-DPASSGEN_SOURCE={}", repository().display()));
    cmake.arg(format!("-DPASSGEN_EXECUTABLE={}", PASSGEN.display())).succeeds();

    let build = || {
        let log = Command::new("ninja").current_dir(folder.join("build")).succeeds().stdout;
        ["passgen", "mlir_tblgen"]
            .map(|target| log.matches(&format!("CMakeFiles/{target}.dir/")).count())
    };
    assert_eq!(build(), [PASSES; 2]);
    let text = fs::read_to_string(&definitions).unwrap();
    fs::write(&definitions, text.replacen("What the option count means", "Rows", 1)).unwrap();
    let [ours, theirs] = build();
    table("Generator | Sources compiled again");
    println!("| passgen | {ours} |\n| mlir-tblgen | {theirs} |");
    target("1 source", ours == 1);
}
