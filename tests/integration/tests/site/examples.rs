//! Examples, run in mlir-opt.

use std::fs;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, code_blocks, passgen, repository, scratch, tool_path,
};

use crate::{gpu_site, read, site, visible};

#[test]
fn the_site_shows_what_mlir_made_of_each_example() {
    for (flag, made) in [
        ("nvvm-attach-target", "@kernels [#nvvm.target<"),
        ("rocdl-attach-target", "@kernels [#rocdl.target<"),
        ("spirv-attach-target", "@kernels [#spirv.target_env<"),
        ("xevm-attach-target", "@kernels [#xevm.target<"),
        ("convert-gpu-to-nvvm", "llvm.return"),
        ("convert-gpu-to-rocdl", "llvm.add"),
        ("convert-gpu-to-spirv", "spirv.Return"),
        ("convert-gpu-to-llvm-spv", "llvm.return"),
        ("gpu-kernel-outlining", "gpu.launch_func"),
        ("gpu-lower-to-nvvm-pipeline", "gpu.binary"),
    ] {
        let page = visible(&read(gpu_site().join(format!("passes/{flag}.html"))));
        let (before, after) = page.split_once("\nBefore").unwrap().1.split_once("\nAfter").unwrap();
        assert_lacks(before, made);
        assert_contains(after, made);
    }
}

#[test]
fn only_the_pass_makes_the_two_sides_differ() {
    let folder = scratch("site-reprinted");
    let (file, out) = (folder.join("passes.toml"), folder.join("site"));
    let example = |body| format!("{{ input = 'func.func @f( ) {{ {body} return }} // Why.' }}");
    let examples = ["%unused = arith.constant 1 : i32", ""].map(example).join(", ");
    let definition = format!("group.name = 'G'\n[[pass]]\nflag = 'cse'\nexample = [{examples}]");
    fs::write(&file, definition).unwrap();
    site(&out).arg(&file).arg("--opt").arg(tool_path("mlir-opt")).succeeds();
    let page = read(out.join("passes/cse.html"));
    assert_eq!([page.matches("<del ").count(), page.matches("<ins ").count()], [1, 0]);
    assert_eq!(page.matches("The output is the same.").count(), 1);
}

/// The definition in the manual.
fn definition() -> String {
    let manual = read(repository().join("docs/site.md"));
    code_blocks(&manual, "toml")[0].to_owned()
}

#[test]
fn a_failing_example_is_an_error_at_its_definition_and_writes_nothing() {
    let folder = scratch("site-examples");
    let (file, out) = (folder.join("passes.toml"), folder.join("site"));
    let opt = tool_path("mlir-opt");
    fs::write(&file, definition()).unwrap();
    passgen().arg("check").arg(&file).arg("--opt").arg(&opt).succeeds();

    for (old, new, place, reason) in [
        ("\"#rocdl.target", "\"#nvvm.target", "passes.toml:20:11", "lacks `#nvvm.target"),
        ("gpu.module @", "gpu.modul @", "passes.toml:16:9", "'gpu.modul' is unknown"),
        ("chip=", "chop=", "passes.toml:15:11", "did you mean `chip`"),
        ("rocdl-attach", "other-attach", "passes.toml:16:9", "a registered pass"),
    ] {
        fs::write(&file, definition().replace(old, new)).unwrap();
        let mut check = passgen();
        check.arg("check");
        for mut command in [check, site(&out)] {
            let printed = command.arg(&file).arg("--opt").arg(&opt).fails();
            assert_contains(&printed.stderr, place);
            assert_contains(&printed.stderr, reason);
        }
    }
    assert!(!out.exists());
}

#[test]
fn a_tool_that_hangs_floods_or_crashes_is_an_error_at_the_example() {
    let file = scratch("site-bad-tools").join("passes.toml");
    fs::write(&file, definition()).unwrap();
    for (script, seconds, reason) in [
        ("exec sleep 600", "10", "was stopped after 10 s"),
        ("exec yes", "600", "printed more than 16 MiB"),
        ("kill -TERM $$", "600", "SIGTERM"),
    ] {
        let opt = tool_path("mlir-opt");
        let opt = opt.display();
        let script = format!("case $1 in --pass-pipeline=*) {script};; esac; exec {opt} \"$@\"");
        let mut check = passgen();
        check.arg("check").arg(&file).args(["--opt", "sh", "--opt-timeout", seconds]);
        let printed =
            check.args(["-c", &script, "sh"].map(|word| format!("--opt-arg={word}"))).fails();
        assert_contains(&printed.stderr, "passes.toml:16:9");
        assert_contains(&printed.stderr, reason);
    }
}
