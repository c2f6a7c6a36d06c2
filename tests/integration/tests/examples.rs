//! Copies each project of `generated-example/examples` out of the checkout, and follows its README.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use passgen_test_support::{
    Printed, Run, assert_lacks, code_blocks, mlir_prefix, passgen_path, repository, side_target,
};
use tempfile::TempDir;

struct Example {
    /// The folder around the copy, outside the workspace.
    home: TempDir,
    name: &'static str,
    /// The folder of the MLIR programs that it runs.
    programs: PathBuf,
}

impl Example {
    fn copied(name: &'static str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let original = repository().join("generated-example/examples").join(name);
        Command::new("cp").arg("-R").arg(original).arg(home.path()).succeeds();
        let example = Self { home, name, programs: mlir_prefix().join("bin") };
        // Someone may have followed the README in the checkout, and CMake's cache cannot move.
        example.run("rm -rf build");
        example
    }

    fn path(&self, file: &str) -> PathBuf {
        self.home.path().join(self.name).join(file)
    }

    /// Runs `script` in the copy, with passgen and MLIR's programs on the path.
    fn run(&self, script: &str) -> Printed {
        let first = [passgen_path().parent().unwrap().to_owned(), self.programs.clone()];
        let usual = env::var_os("PATH").unwrap();
        let path = env::join_paths(first.into_iter().chain(env::split_paths(&usual))).unwrap();
        let mut shell = Command::new("sh");
        shell.current_dir(self.path("")).args(["-ec", script]).env("PATH", path);
        shell.env("XDG_CACHE_HOME", self.home.path());
        shell.env_remove("MLIR_SYS_LINK_SHARED").succeeds()
    }

    /// Runs the `sh` blocks, and then the `console` block, which must print what it shows.
    fn follow_readme(&self) -> Printed {
        let readme = fs::read_to_string(self.path("README.md")).unwrap();
        for script in code_blocks(&readme, "sh") {
            self.run(script);
        }
        let [transcript] = code_blocks(&readme, "console")[..] else {
            panic!("expected one transcript")
        };
        let (command, shown) = transcript.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let printed = self.run(command);
        assert_eq!(printed.stdout.trim_end(), shown.trim_end());
        printed
    }
}

#[test]
fn the_cpp_tool_builds_and_runs_its_pipeline() {
    let example = Example::copied("cpp");
    example.run("CXXFLAGS='-Wall -Wextra -Werror' cmake -G Ninja -B build");
    example.follow_readme();
}

#[test]
fn the_rust_tool_builds_and_runs_its_pipeline() {
    let example = Example::copied("rust");
    let manifest = fs::read_to_string(example.path("Cargo.toml")).unwrap();
    let manifest = manifest.replace("../../..", repository().to_str().unwrap());
    fs::write(example.path("Cargo.toml"), manifest).unwrap();

    // The workspace's versions, profile and side build, so that melior is not compiled again.
    fs::copy(repository().join("Cargo.lock"), example.path("Cargo.lock")).unwrap();
    let settings = format!(
        "build.target-dir = '{}'\n\
         profile.dev = {{ debug = 'line-tables-only', package.'*'.debug = false }}\n",
        side_target().display()
    );
    fs::create_dir(example.home.path().join(".cargo")).unwrap();
    fs::write(example.home.path().join(".cargo/config.toml"), settings).unwrap();

    assert_lacks(&example.follow_readme().stderr, "warning: `trace-opt`");
}

#[test]
fn the_python_caller_runs_its_pipeline() {
    Example::copied("python").follow_readme();
}

#[test]
fn the_edited_gpu_pipeline_runs_in_the_bindings_of_mlir() {
    let programs = repository().join("target/tools/mlir-python/bin");
    Example { programs, ..Example::copied("python-gpu") }.follow_readme();
}
