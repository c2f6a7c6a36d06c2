//! The recipe of `docs/mlir-tblgen.md`: a CMake project installs the wheel and switches to passgen,
//! on a path that has no Rust.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, code_blocks, mlir_prefix, repository, scratch, test_tools,
    tool,
};

/// Builds the wheel, and installs it in a new environment. Returns that environment's programs.
fn installed(root: &Path) -> PathBuf {
    let python = test_tools().join("maturin/bin/python");
    let pip = |arguments: &str| {
        let mut pip = Command::new(&python);
        pip.current_dir(root).args(["-m", "pip"]).args(arguments.split(' '));
        pip
    };
    let usual = env::var_os("PATH").unwrap();
    let path = [test_tools().join("maturin/bin")].into_iter().chain(env::split_paths(&usual));
    let mut wheel = pip("wheel --no-index --no-build-isolation");
    // The other tests have built the program with this profile already.
    wheel.env("MATURIN_PEP517_ARGS", "--profile dev").env("PATH", env::join_paths(path).unwrap());
    wheel.arg(repository()).succeeds();

    Command::new(&python).args(["-m", "venv", "--without-pip"]).arg(root.join("venv")).succeeds();
    pip("--python venv/bin/python install --no-index --find-links . mlir-passgen").succeeds();
    root.join("venv/bin")
}

#[test]
fn a_cmake_project_switches_without_rust_and_keeps_its_page() {
    let root = scratch("wheel");
    let usual = env::var_os("PATH").unwrap();
    let others = env::split_paths(&usual).filter(|folder| !folder.join("cargo").exists());
    let path = env::join_paths([installed(&root)].into_iter().chain(others)).unwrap();
    let run = |line: &str| {
        let mut shell = Command::new("/bin/sh");
        shell.current_dir(&root).env_clear().env("PATH", &path).env("HOME", &root);
        shell.env("MLIR_DIR", mlir_prefix().join("lib/cmake/mlir")).args(["-c", line]).succeeds()
    };
    let read = |file: &str| fs::read_to_string(root.join(file)).unwrap();
    let fixture = repository().join("tests/fixtures/cpp/switch/.");
    Command::new("cp").arg("-R").arg(fixture).arg(&root).succeeds();

    run("! command -v cargo && cmake -GNinja -Bbuild && ninja -Cbuild mlir-doc DemoPassesIncGen");
    let (before, enums) = (read("build/docs/Demo/KernelPasses.md"), read("build/Enums.h.inc"));
    assert_lacks(&before, "passgen");

    let manual = fs::read_to_string(repository().join("docs/mlir-tblgen.md")).unwrap();
    let recipe = code_blocks(&manual, "cmake")[0];
    let rules = read("CMakeLists.txt").replace("# MARKER", recipe)
        + "passgen_replace_mlir_tblgen()\n\
           passgen_add_doc(Kernels Again Demo/ -gen-pass-doc)\n\
           passgen_add_doc(loops.toml Loops Demo/)\n";
    fs::write(root.join("CMakeLists.txt"), rules).unwrap();
    fs::write(root.join("loops.toml"), "group.name = 'Loops'\n[[pass]]\nflag = 'tile'\n").unwrap();
    run("ninja -Cbuild mlir-doc Demo");

    for page in ["KernelPasses", "Again"] {
        let after = read(&format!("build/docs/Demo/{page}.md"));
        let (notice, text) = after.split_once('\n').unwrap();
        assert_contains(notice, "passgen");
        assert_eq!(text, before.split_once('\n').unwrap().1);
    }
    assert_contains(&read("build/docs/Demo/Loops.md"), "### `-tile`");
    assert_contains(read("build/Passes.h.inc").lines().next().unwrap(), "passgen");
    assert_eq!(read("build/Enums.h.inc"), enums);
    assert_contains(&run("passgen cmake-dir && ninja -Cbuild Demo").stdout, "no work to do");

    let mut opt = tool("mlir-opt");
    opt.current_dir(&root).arg("--load-pass-plugin=build/libDemo.so");
    assert_eq!(opt.arg("--pass-pipeline=builtin.module(greet)").succeeds().stderr, "hello\n");
}
