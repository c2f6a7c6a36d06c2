//! Passes that move to another group: what `diff` says, and what a former group keeps working.

use std::process::Command;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_include, mlir_libraries, passgen, repository,
    scratch, shared_library,
};

/// Each new group, with the name of the pass that moves there.
const MOVES: [(&str, &str); 4] = [
    ("GPUNVVM", "GpuNVVMAttachTarget"),
    ("GPUROCDL", "GpuROCDLAttachTarget"),
    ("GPUSPIRV", "GpuSPIRVAttachTarget"),
    ("GPUXeVM", "GpuXeVMAttachTarget"),
];

#[test]
fn diff_reports_the_c_renames_as_breaks_until_the_former_group_is_declared() {
    let upstream = mlir_include().join("mlir/Dialect/GPU/Transforms/Passes.td");
    let diff = |new: &str| {
        let mut diff = passgen();
        diff.args(["diff", &format!("GPU={}", upstream.display()), new, "-I"]).arg(mlir_include());
        diff.fails().stdout
    };
    let (undeclared, declared) = (diff("defs"), diff("defs/next"));
    for (group, name) in MOVES {
        let rename = format!("`mlirCreateGPU{name}` is now `mlirCreate{group}{name}`");
        assert_contains(&undeclared, &format!("Breaks C callers: {rename}."));
        assert_contains(&declared, &format!("For C callers, {rename}; the old name still works."));
    }
    assert_contains(&undeclared, r#"write `former-groups = ["GPU"]`"#);
}

#[test]
fn a_c_program_still_links_by_the_old_names() {
    let program = scratch("moved").join("old_program");
    let link = |library: Option<_>| {
        let mut compiler = compiler(Language::C99);
        compiler
            .arg(repository().join("tests/crates/moved-passes/tests/old_program.c"))
            .arg("-o")
            .arg(&program);
        compiler.args(library).args(mlir_libraries());
        compiler
    };
    // So the names below come from the generated library, not from MLIR.
    assert_contains(&link(None).fails().stderr, "mlirCreateGPUGpuNVVMAttachTarget");

    link(Some(shared_library("passgen_moved_passes"))).succeeds();
    let pipeline = Command::new(&program).succeeds().stdout;
    assert_contains(&pipeline, "xevm-attach-target{");
    assert_contains(&pipeline, "spirv-attach-target{");
}
