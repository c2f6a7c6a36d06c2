//! Out-of-tree projects: one whose plugins load in `mlir-opt`, and one that replaces mlir-tblgen.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, code_blocks, mlir_prefix, passgen_path, repository, scratch, tool,
};

use crate::fixture;

const PASSES: usize = 20;

const SOURCE: &str = r#"#include "mlir/Pass/Pass.h"
#define GEN_PASS_DECL
#define GEN_PASS_DEF_STEP@
#include "StepsPasses.h.inc"
struct Step@ : impl::Step@Base<Step@> {
  using Base::Base;
  void runOnOperation() override { llvm::errs() << getDescription() << "\n"; }
};
"#;

struct Project(PathBuf);

impl Project {
    fn copied(source: &str, name: &str) -> Self {
        let project = Self(scratch(name));
        Command::new("cp").arg("-R").arg(fixture(source).join(".")).arg(&project.0).succeeds();
        project
    }

    fn with_plugins() -> Self {
        let project = Self::copied("project", "cpp-cmake");
        project.write(
            "defs/steps.toml",
            "format = 1\ninclude = [\"shared/all.toml\"]\ngroup.name = \"Steps\"\n",
        );
        let mut passes = "format = 1\n".to_owned();
        for n in 1..=PASSES {
            writeln!(passes, "[[pass]]\nflag = \"step{n}\"\nsummary = \"Summary {n}.\"").unwrap();
            project.write(&format!("passes/Step{n}.cpp"), &SOURCE.replace('@', &n.to_string()));
        }
        passes += "option = [{ flag = \"size\", type = \"u32\", help = \"Rows.\" }]\n";
        project.write("defs/shared/all.toml", &passes);

        for (name, language) in
            [("loops.toml", "toml"), ("Tile.cpp", "cpp"), ("CMakeLists.txt", "cmake")]
        {
            project.write(&format!("manual/{name}"), &first_block("cpp.md", language));
        }
        project.configure("Ninja");
        project
    }

    fn configure(&self, generator: &str) {
        let define = |name: &str, path: &Path| format!("-D{name}={}", path.display());
        let mut cmake = Command::new("cmake");
        cmake.current_dir(&self.0).args(["-G", generator, "-Bbuild"]);
        cmake.arg("-DCMAKE_CXX_FLAGS=-O0 -DNDEBUG -Wall -Wextra -Werror");
        cmake.arg(define("MLIR_DIR", &mlir_prefix().join("lib/cmake/mlir")));
        cmake.arg(define("PASSGEN_SOURCE", repository()));
        // A copy, because a rebuild of passgen by another test would count as an edit.
        fs::copy(passgen_path(), self.0.join("passgen")).unwrap();
        cmake.arg(define("PASSGEN_EXECUTABLE", &self.0.join("passgen"))).succeeds();
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.0.join(path)).unwrap();
        assert_contains(&text, old);
        self.write(path, &text.replace(old, new));
    }

    fn ninja(&self) -> Command {
        let mut ninja = Command::new("ninja");
        ninja.current_dir(self.0.join("build")).arg("-j2");
        ninja
    }

    /// Builds, checks that this was enough, and returns the names of the sources it compiled.
    fn build(&self) -> Vec<String> {
        let log = self.ninja().succeeds().stdout;
        assert_eq!(self.ninja().succeeds().stdout, "ninja: no work to do.\n");
        let objects = log.lines().filter_map(|line| line.strip_suffix(".cpp.o"));
        objects.map(|path| path.rsplit('/').next().unwrap().to_owned()).collect()
    }

    /// What `pass` says when it runs.
    fn run(&self, plugin: &str, pass: &str) -> String {
        let mut opt = tool("mlir-opt");
        opt.current_dir(&self.0).arg(format!("--load-pass-plugin=build/{plugin}"));
        opt.arg(format!("--pass-pipeline=builtin.module({pass})")).succeeds().stderr
    }
}

/// The first code in `language` on a page of the manual.
fn first_block(page: &str, language: &str) -> String {
    let text = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    code_blocks(&text, language)[0].to_owned()
}

#[test]
fn the_manual_shows_the_rules_of_the_switched_project() {
    let rules = include_str!("../../../fixtures/cpp/project/switched/CMakeLists.txt");
    let page = fs::read_to_string(repository().join("docs/mlir-tblgen.md")).unwrap();
    assert_contains(rules, code_blocks(&page, "cmake")[1]);
}

#[test]
fn one_ninja_follows_each_edit_and_compiles_one_source() {
    let project = Project::with_plugins();
    assert_eq!(project.build().len(), PASSES + 3);
    assert_eq!(project.run("manual/libLoops.so", "tile{size=4}"), "4 rows\n");
    assert_eq!(project.run("libSteps.so", "step7,step20{size=3}"), "Summary 7.\nSummary 20.\n");
    assert_eq!(project.run("switched/libSwitched.so", "greet"), "hello\n");
    assert_eq!(project.run("switched/libSwitched.so", "greet-twice{second=hi}"), "hello\nhi\n");

    let passes = "defs/shared/all.toml";
    project.edit(passes, "Summary 7.", "Edited.");
    assert_eq!(project.build(), ["Step7"]);
    assert_eq!(project.run("libSteps.so", "step7"), "Edited.\n");
    project.edit(passes, "Rows.", "Columns.");
    assert_eq!(project.build(), ["Step20"]);

    project.edit(passes, "\"u32\"", "\"u33\"");
    let failure = project.ninja().fails();
    assert_contains(&(failure.stdout + &failure.stderr), "unknown type `u33`");
    project.edit(passes, "\"u33\"", "\"u32\"");
    assert_eq!(project.build(), [""; 0]);

    project.edit("switched/Greeting.td", "hello", "welcome");
    assert_eq!(project.build(), ["Greet"]);
    assert_eq!(project.run("switched/libSwitched.so", "greet"), "welcome\n");
    project.edit("switched/Greeting.td", "defvar", "// A comment.\ndefvar");
    assert_eq!(project.build(), [""; 0]);

    project.write("other.toml", "format = 1\ngroup.name = 'Other'\n[[pass]]\nflag = 'other'\n");
    project.edit("CMakeLists.txt", "DEFINITIONS defs", "DEFINITIONS other.toml");
    project.ninja().arg("build.ninja").succeeds();
    let generated = |name| project.0.join("build/Steps.passgen").join(name).exists();
    assert!(generated("OtherPasses.h.inc") && !generated("StepsPasses.h.inc"));
}

#[test]
fn every_pass_rule_switches_and_follows_included_toml_under_each_generator() {
    for (generator, name) in [("Unix Makefiles", "cpp-cmake-make"), ("Ninja", "cpp-cmake-ninja")] {
        let project = Project::copied("replaced", name);
        project.configure(generator);
        let build = || Command::new("cmake").arg("--build").arg(project.0.join("build")).succeeds();
        let output = |file| fs::read_to_string(project.0.join("build").join(file)).unwrap();
        build();
        for file in ["Loops.h.inc", "again/Passes.h.inc", "again/OwnPasses.h.inc"] {
            assert_contains(output(file).lines().next().unwrap(), "passgen");
        }
        for file in ["again/Enums.h.inc", "again/OwnEnums.h.inc"] {
            assert_contains(&output(file), "Enum Utility Declarations");
        }
        project.edit("tile.toml", "Before.", "After.");
        build();
        for file in ["Single.h.inc", "Loops.h.inc"] {
            assert_contains(&output(file), "After.");
        }
    }
}
