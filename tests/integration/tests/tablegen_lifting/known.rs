//! The names of a project's operations and dialects, from ODS records that `--known` gives.

use std::fs;

use passgen_test_support::{Run, assert_contains, assert_lacks, mlir_include, scratch};

use crate::command;

const PASSES: &str = "tests/fixtures/tablegen/demo/Passes.td";
const KNOWN: [&str; 2] = ["--known", "tests/fixtures/tablegen/demo"];

#[test]
fn docs_show_the_name_if_it_is_known_and_else_the_class() {
    for (known, anchor, dialect) in [
        (&KNOWN[..], "dm_kernels.entry_point", "dm_kernels"),
        (&[], "demo::KernelOp", "::acme::demo::DemoDialect"),
    ] {
        let out = scratch("known-docs");
        command("generate").arg(PASSES).args(known).arg("--out").arg(&out).succeeds();
        let page = fs::read_to_string(out.join("Demo.md")).unwrap();
        assert_contains(&page, &format!("Runs on: `{anchor}`"));
        assert_contains(&page, &format!("may create: `{dialect}`"));
        assert_contains(&page, "Runs on: what its base class `::acme::KernelPass` decides");
        for file in ["Demo.md", "Demo.h", "demo_passes.rs"] {
            assert_lacks(&fs::read_to_string(out.join(file)).unwrap(), "any operation");
        }
    }
}

#[test]
fn a_file_and_its_import_do_not_differ_whatever_is_known() {
    for imported_with in [&KNOWN[..], &[]] {
        let out = scratch("known-import");
        let printed =
            command("import").arg(PASSES).args(imported_with).arg("--out").arg(&out).succeeds();
        let toml = fs::read_to_string(out.join("demo.toml")).unwrap();
        let is_named = !imported_with.is_empty();
        assert_eq!(toml.contains("anchor = \"dm_kernels.entry_point\""), is_named, "{toml}");
        assert_eq!(toml.contains("anchor ="), is_named, "{toml}");
        assert_eq!(printed.stderr.contains("unnamed-class"), !is_named);
        let unchanged = command("diff").args([PASSES, PASSES]).succeeds().stdout;
        for known in [&KNOWN[..], &[]] {
            assert_eq!(
                command("diff").arg(PASSES).arg(&out).args(known).succeeds().stdout,
                unchanged
            );
        }
        let moved = toml.replace("demo::KernelOp", "demo::LoopOp").replace("entry_point", "repeat");
        fs::write(out.join("demo.toml"), moved).unwrap();
        let report = command("diff").arg(PASSES).arg(&out).args(KNOWN).fails().stdout;
        assert_contains(&report, "from `dm_kernels.entry_point` to `dm_kernels.repeat`");
    }
}

#[test]
fn anchors_and_nesting_are_checked_against_the_records() {
    let folder = scratch("known-nesting");
    let (ops, passes) = (folder.join("Ops.td"), folder.join("own.toml"));
    let records = r#"include "DemoOps.td"
        def Isolated : TraitList<[IsolatedFromAbove]>;
        def Demo_TaskOp : Demo_Op<"task", [Isolated, HasParent<"KernelOp">]>;
        def StepOp : Demo_Op<"step", [Isolated, ParentOneOf<["demo::TaskOp"]>]>;"#;
    fs::write(&ops, records).unwrap();
    let pass = |name| format!("[[pass]]\nflag = 'on-{name}'\nanchor = 'dm_kernels.{name}'\n");
    let all = ["step", "repeat", "tsak"].map(pass).concat();
    fs::write(&passes, format!("[group]\nname = 'Own'\n{all}")).unwrap();
    let knowing = |name| {
        let mut command = command(name);
        command.args(KNOWN).arg("--known").arg(&ops);
        command
    };
    let pipeline = |steps: &str| {
        let mut command = knowing("pipeline");
        command
            .arg(format!("builtin.module({steps})"))
            .arg("--deny-warnings")
            .arg("--defs")
            .arg(&passes);
        command
    };

    let findings = knowing("check").arg(&passes).succeeds().stderr;
    assert_contains(&findings, "cannot run on `dm_kernels.repeat`: it is not isolated");
    assert_contains(&findings, "did you mean `dm_kernels.task`?");
    assert_lacks(&findings, "dm_kernels.step'");

    let path = "dm_kernels.entry_point(dm_kernels.task(dm_kernels.step(on-step)))";
    pipeline(&format!("{path},dm_kernels.entry_point(fuse{{depth=2}})")).succeeds();
    for (steps, finding) in [
        ("on-step", path),
        ("fuse", "`dm_kernels.entry_point(fuse)`"),
        ("dm_kernels.task(cse)", "does not stand directly in `builtin.module`"),
        ("dm_kernels.repeat(cse)", "is not isolated from above"),
    ] {
        assert_contains(&pipeline(steps).fails().stderr, finding);
    }
}

#[test]
fn the_whole_of_mlir_reads_as_a_known_folder() {
    let text = "builtin.module(func.func(affine-loop-tile{tile-size=4}),scf.forall(cse))";
    let mut pipeline = command("pipeline");
    let printed = pipeline.args([text, "--known"]).arg(mlir_include().join("mlir")).succeeds();
    assert_contains(&printed.stderr, "`scf.forall` is not isolated from above");
    assert_lacks(&printed.stderr, "unreadable-known");
}
